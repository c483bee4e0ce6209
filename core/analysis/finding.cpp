#include "core/analysis/finding.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace tickfsm::analysis {
namespace {

bool allows(const xml::Element& element, std::string_view code) {
    const std::string_view codes = element.value(model::allowedCodes);
    return !codes.empty() && std::ranges::count(splitWords(replaceAll(codes, ",", " ")), code) > 0;
}

bool allowsFrom(const model::Structure& structure, StateId state, std::string_view code) {
    return allows(structure.elementOf(state), code) ||
           (state != none && allowsFrom(structure, structure.states()[state].parent, code));
}

} // namespace

Finding* Findings::add(const model::Structure& structure, std::string_view code, const xml::Element& element,
                       StateId state) {
    if (allows(element, code) || allowsFrom(structure, state, code)) {
        return nullptr;
    }
    ++count_;
    return ++countOfCode_[code] <= limits::diagnostics ? &listed_.emplace_back(Finding{code, element.key, state})
                                                       : nullptr;
}

void Findings::sort() {
    std::ranges::stable_sort(listed_, {},
                             [](const Finding& finding) { return std::pair{!finding.isError, finding.state}; });
}

std::vector<Position> Findings::positionsIn(const model::Chart& chart) const {
    std::vector<xml::Place> places;
    places.reserve(listed_.size());
    for (const Finding& finding : listed_) {
        places.push_back({finding.element, {}});
    }
    return places.empty() ? std::vector<Position>{} : xml::locate(chart.document(), places);
}

model::Chart allow(const model::Structure& structure, const Finding& finding) {
    return structure.chart().rewritten(finding.element, [&](xml::Draft& element) {
        const std::string codes = std::string(element->value(model::allowedCodes)).append(" ").append(finding.code);
        element.set(model::allowedCodes, trimmed(codes));
    });
}

} // namespace tickfsm::analysis
