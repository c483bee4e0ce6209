#include "core/model/invariants.hpp"

#include "core/base/text.hpp"
#include "core/expr/label.hpp"

#include <algorithm>

namespace tickfsm::model {

std::string invariantsText(const Chart& chart) {
    std::vector<std::string_view> conditions;
    std::ranges::transform(chart.children(chart.root(), Tag::Invariant), std::back_inserter(conditions),
                           [](const xml::Element* invariant) { return conditionIn(*invariant); });
    return join(conditions, "; ");
}

Chart setInvariantsText(const Chart& chart, std::string_view text) {
    std::vector<const xml::Element*> spare = chart.children(chart.root(), Tag::Invariant);
    std::vector<std::string_view> fresh;
    for (const std::string_view condition : expr::splitOutsideBrackets(text, ";")) {
        const auto same =
            std::ranges::find(spare, condition, [](const xml::Element* each) { return conditionIn(*each); });
        if (same != spare.end()) {
            spare.erase(same);
        } else {
            fresh.push_back(condition);
        }
    }
    Chart changed = chart;
    for (std::size_t index = 0; index < std::max(spare.size(), fresh.size()); ++index) {
        if (index >= spare.size()) {
            changed =
                addChild(changed, chart.root().key, Tag::Invariant, {{{"cond"}, std::string(fresh[index])}}).chart;
        } else {
            changed = index < fresh.size() ? setAttribute(changed, spare[index]->key, {"cond"}, fresh[index])
                                           : changed.rewritten(spare[index]->key, &xml::Draft::remove);
        }
    }
    return changed;
}

} // namespace tickfsm::model
