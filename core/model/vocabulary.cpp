#include "core/model/vocabulary.hpp"

#include <algorithm>
#include <array>

namespace tickfsm::model {
namespace {

// In the order of Tag. SCXML's own have no namespace here.
constexpr std::array<xml::NameView, static_cast<std::size_t>(Tag::Other)> tagNames{{
    {"scxml"},
    {"state"},
    {"parallel"},
    {"final"},
    {"history"},
    {"initial"},
    {"transition"},
    {"onentry"},
    {"onexit"},
    {"datamodel"},
    {"data"},
    {"assign"},
    {"raise"},
    {"send"},
    {"param"},
    {"cancel"},
    {"if"},
    {"elseif"},
    {"else"},
    {"log"},
    fsmName("ontick"),
    fsmName("delegate"),
    fsmName("rule"),
    fsmName("call"),
    fsmName("event"),
    fsmName("field"),
    fsmName("query"),
    qtName("editorinfo"),
}};

} // namespace

Tag tagOf(const xml::Name& name, std::string_view rootSpace) {
    const bool isScxml = name.space == rootSpace || name.space == scxmlSpace;
    const auto found = std::ranges::find_if(tagNames, [&](const xml::NameView& known) {
        return known.local == name.local && (known.space.empty() ? isScxml : known.space == name.space);
    });
    if (found != tagNames.end()) {
        return static_cast<Tag>(found - tagNames.begin());
    }
    return isScxml || name.space == fsmSpace ? Tag::Other : Tag::Foreign;
}

xml::NameView nameOf(Tag tag, std::string_view rootSpace) {
    const xml::NameView& name = tagNames.at(static_cast<std::size_t>(tag));
    return name.space.empty() ? xml::NameView{name.local, rootSpace, "scxml"} : name;
}

std::vector<std::string_view> stateAttributesOf(Tag tag) {
    switch (tag) {
    case Tag::Scxml:
    case Tag::State: return {"initial"};
    case Tag::Transition: return {"target"};
    case Tag::Rule: return {"from", "to", "target"};
    default: return {};
    }
}

std::string_view verdictName(Verdict verdict) {
    constexpr std::array names{"unchanged", "accept", "reject", "redirect"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parseVerdict(std::string_view name) {
    for (const Verdict verdict : {Verdict::Accept, Verdict::Reject, Verdict::Redirect}) {
        if (verdictName(verdict) == name) {
            return verdict;
        }
    }
    return std::nullopt;
}

} // namespace tickfsm::model
