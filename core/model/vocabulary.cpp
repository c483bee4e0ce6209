#include "core/model/vocabulary.hpp"

#include "core/base/text.hpp"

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
    fsmName("invariant"),
    fsmName("note"),
    qtName("editorinfo"),
}};

} // namespace

Tag tagOf(const xml::Name& name, std::string_view rootSpace) {
    const auto isScxml = [&] { return name.space == rootSpace || name.space == scxmlSpace; };
    // Every edit asks this of every element, so most names are ruled out by their length and first letter.
    const auto found = std::ranges::find_if(tagNames, [&](const xml::NameView& known) {
        return known.local.size() == name.local.size() && known.local[0] == name.local[0] && known.local == name.local;
    });
    if (found != tagNames.end() && (found->space.empty() ? isScxml() : found->space == name.space)) {
        return static_cast<Tag>(found - tagNames.begin());
    }
    return isScxml() || name.space == fsmSpace ? Tag::Other : Tag::Foreign;
}

xml::NameView nameOf(Tag tag, std::string_view rootSpace) {
    const xml::NameView& name = tagNames.at(static_cast<std::size_t>(tag));
    return name.space.empty() ? xml::NameView{name.local, rootSpace, "scxml"} : name;
}

std::span<const std::string_view> stateAttributesOf(Tag tag) {
    static constexpr std::array<std::string_view, 4> names{"initial", "from", "to", "target"};
    switch (tag) {
    case Tag::Scxml:
    case Tag::State: return std::span(names).first(1);
    case Tag::Transition: return std::span(names).last(1);
    case Tag::Rule: return std::span(names).last(3);
    default: return {};
    }
}

bool holdsExpression(const xml::Name& attribute) {
    const std::string_view name = attribute.local;
    if (!attribute.space.empty()) {
        return attribute.space == fsmSpace && (name == "weight" || name == "afterexpr");
    }
    return name == "cond" || name.ends_with("expr") || name == "args" || name.ends_with("location") ||
           name == "namelist" || name == "array";
}

std::string_view conditionIn(const xml::Element& element) {
    return trimmed(element.value({"cond"}));
}

bool isDeepHistory(const xml::Element& history) {
    return trimmed(history.value({"type"})) == "deep";
}

bool isDottedPrefix(std::string_view prefix, std::string_view event) {
    return event.starts_with(prefix) && (event.size() == prefix.size() || event[prefix.size()] == '.');
}

std::vector<std::string_view> descriptorsIn(std::string_view events) {
    std::vector<std::string_view> descriptors = splitWords(events);
    for (std::string_view& descriptor : descriptors) {
        descriptor.remove_suffix(descriptor.ends_with(".*") ? 1 : 0);
        descriptor.remove_suffix(descriptor.ends_with('.') ? 1 : 0);
        descriptor = descriptor.empty() ? "*" : descriptor;
    }
    return descriptors;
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
