#include "core/model/renaming.hpp"

#include "core/base/text.hpp"
#include "core/expr/syntax.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/edits.hpp"

#include <algorithm>
#include <unordered_map>

namespace tickfsm::model {
namespace {

using expr::Token;
using Tokens = std::vector<Token>;

/// A part of an attribute's value, as a view into it, and what takes its place. An empty part stands for no change.
struct Change {
    std::string_view part{};
    std::string with{};
};

/// `split` gives the pieces of the attribute's value, in order, and `change(pieces, index)` what becomes of one.
void replaceIn(xml::Draft& element, const xml::NameView& attribute, const auto& split, const auto& change) {
    std::string_view rest = element->value(attribute);
    const std::size_t length = rest.size();
    const auto pieces = split(rest);
    std::string replaced;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (const Change made = change(pieces, index); !made.part.empty()) {
            const auto gap = static_cast<std::size_t>(made.part.data() - rest.data());
            replaced.append(rest.substr(0, gap)).append(made.with);
            rest.remove_prefix(gap + made.part.size());
        }
    }
    if (rest.size() < length) {
        element.set(attribute, replaced.append(rest));
    }
}

void replaceWord(xml::Draft& element, std::string_view attribute, std::string_view old, std::string_view name) {
    if (trimmed(element->value({attribute})) == old) {
        element.set({attribute}, replaceAll(element->value({attribute}), old, name));
    }
}

/// `change(tokens, index, attribute)` says what becomes of a token.
void replaceInExpressions(xml::Draft& element, const auto& change) {
    for (std::size_t place = 0; place < element->attributes.size(); ++place) {
        if (const std::shared_ptr<const xml::Name> name = element->attributes[place].name; holdsExpression(*name)) {
            replaceIn(element, {name->local, name->space}, expr::tokenize,
                      [&](const Tokens& tokens, std::size_t index) { return change(tokens, index, name->local); });
        }
    }
}

std::string_view textBefore(const Tokens& tokens, std::size_t index, std::size_t back) {
    return index >= back ? tokens[index - back].text : "";
}

std::string_view unquoted(const Token& token) {
    return token.kind == Token::Kind::String ? token.text.substr(1, token.text.size() - 2) : "";
}

/// Half-typed text has no structure to go by, only the place of a word in it.
void replaceInDraft(xml::Draft& element, Tag tag, std::string_view old, std::string_view name, bool isEvent) {
    const std::size_t eventsEnd = tag == Tag::Transition ? element->value(draftText).find_first_of("[/(") : 0;
    replaceIn(element, draftText, expr::tokenize, [&](const Tokens& tokens, std::size_t index) {
        const std::string_view before = textBefore(tokens, index, 1);
        const bool namesEvent = tokens[index].offset < eventsEnd || before == "send" || before == "raise";
        return namesEvent == isEvent && before != "." && tokens[index].text == old
                   ? Change{tokens[index].text, std::string(name)}
                   : Change{};
    });
}

/// `change` says what becomes of an event's name.
void replaceEvents(xml::Draft& element, Tag tag, const auto& change) {
    replaceIn(element, {tag == Tag::Event ? "name" : "event"}, descriptorsIn,
              [&](const auto& events, std::size_t index) { return change(events[index]); });
    replaceInExpressions(element, [&](const Tokens& tokens, std::size_t index, std::string_view attribute) {
        const bool followsName = textBefore(tokens, index, 2) == "name" && textBefore(tokens, index, 4) == "_event";
        const bool precedesName =
            index + 4 < tokens.size() && tokens[index + 2].text == "_event" && tokens[index + 4].text == "name";
        return attribute == "eventexpr" || followsName || precedesName ? change(unquoted(tokens[index])) : Change{};
    });
}

/// Changes the elements that may mention `old`, unless they belong to another tool or to a machine that this one
/// invokes.
Chart rewriteMentions(const Chart& chart, std::string_view old, const auto& change) {
    const auto mayMention = [old](const xml::Attribute& attribute) {
        return attribute.value.find(old) != std::string::npos || attribute.value.find('\\') != std::string::npos;
    };
    // For each element that has a mention in it, the places of the children that do.
    std::unordered_map<Key, std::vector<std::size_t>> ways;
    const auto search = [&](const auto& self, const xml::Element& element) -> bool {
        std::vector<std::size_t> children;
        std::size_t index = 0;
        for (const xml::ElementPtr& child : element.children) {
            const Tag tag = chart.tagOf(*child);
            if (tag != Tag::Foreign && tag != Tag::Scxml && tag != Tag::EditorInfo && self(self, *child)) {
                children.push_back(index);
            }
            ++index;
        }
        return (!children.empty() || std::ranges::any_of(element.attributes, mayMention)) &&
               ways.emplace(element.key, std::move(children)).second;
    };
    const auto follow = [&](const auto& self, xml::Draft& element) -> void {
        for (const std::size_t index : ways.at(element->key)) {
            element.changeChild(index, [&](xml::Draft& child) { self(self, child); });
        }
        change(element, chart.tagOf(*element));
    };
    return search(search, chart.root())
               ? chart.rewritten(chart.root().key, [&](xml::Draft& root) { follow(follow, root); })
               : chart;
}

} // namespace

Chart renameState(const Structure& structure, StateId state, std::string_view name) {
    if (structure.stateNamed(structure.nameOf(state)) != state) {
        // The second state with an id: references mean the first.
        return setAttribute(structure.chart(), structure.keyOf(state), {"id"}, name);
    }
    return renameStates(structure, {{structure.nameOf(state), std::string(name)}});
}

Chart renameStates(const Structure& structure, const NewNames& names) {
    const auto changeOf = [&names](std::string_view part, std::string_view old) {
        const auto found = names.find(old);
        return found != names.end() ? Change{part, found->second} : Change{};
    };
    const auto inQuotes = [&](const Tokens& tokens, std::size_t index, std::string_view /*attribute*/) {
        const auto parsed = expr::parse(textBefore(tokens, index, 2) == "In" ? tokens[index].text : "");
        Change change = parsed && parsed->string() ? changeOf(unquoted(tokens[index]), *parsed->string()) : Change{};
        change.with = replaceAll(replaceAll(replaceAll(change.with, "\\", "\\\\"), "'", "\\'"), "\"", "\\\"");
        return change;
    };
    std::vector<StateId> states;
    for (const auto& [old, name] : names) {
        states.push_back(structure.stateNamed(old));
    }
    return rewriteMentions(
        withIds(structure, states), names.size() == 1 ? names.begin()->first : "", [&](xml::Draft& element, Tag tag) {
            if (const StateId state = structure.stateOf(element->key);
                state != none && structure.stateNamed(structure.nameOf(state)) == state &&
                names.contains(structure.nameOf(state))) {
                element.set({"id"}, names.find(structure.nameOf(state))->second);
            }
            for (const std::string_view attribute : stateAttributesOf(tag)) {
                replaceIn(
                    element, {attribute}, [&](std::string_view list) { return structure.namesIn(list); },
                    [&](const auto& list, std::size_t index) { return changeOf(list[index], list[index]); });
            }
            replaceEvents(element, tag, [&](std::string_view event) {
                const std::string_view state =
                    event.substr(event.starts_with(doneEvents) ? doneEvents.size() : event.size());
                return changeOf(state, state);
            });
            replaceInExpressions(element, inQuotes);
            replaceIn(element, draftText, expr::tokenize,
                      [&](const Tokens& tokens, std::size_t index) { return inQuotes(tokens, index, {}); });
        });
}

Chart renameVariable(const Chart& chart, std::string_view old, std::string_view name) {
    // A variable in a namelist gives its name to a field, so that field has to follow.
    const bool isField = std::ranges::any_of(chart.all({Tag::Send}), [&](const xml::Element* send) {
        return std::ranges::count(splitWords(send->value({"namelist"})), old) > 0;
    });
    return rewriteMentions(chart, old, [&](xml::Draft& element, Tag tag) {
        if (tag == Tag::Data || tag == Tag::Query || (isField && (tag == Tag::Param || tag == Tag::Field))) {
            replaceWord(element, tag == Tag::Data ? "id" : "name", old, name);
        }
        replaceInDraft(element, tag, old, name, false);
        replaceInExpressions(element, [&](const Tokens& tokens, std::size_t index, std::string_view /*attribute*/) {
            const bool readsField = textBefore(tokens, index, 2) == "data" && textBefore(tokens, index, 4) == "_event";
            const bool refers = textBefore(tokens, index, 1) != "." || (isField && readsField);
            return refers && tokens[index].text == old ? Change{tokens[index].text, std::string(name)} : Change{};
        });
    });
}

Chart renameEvent(const Chart& chart, std::string_view old, std::string_view name) {
    return rewriteMentions(chart, old, [&](xml::Draft& element, Tag tag) {
        replaceInDraft(element, tag, old, name, true);
        replaceEvents(element, tag, [&](std::string_view event) {
            return isDottedPrefix(old, event) ? Change{event.substr(0, old.size()), std::string(name)} : Change{};
        });
    });
}

Chart renameCall(const Chart& chart, std::string_view old, std::string_view name) {
    return rewriteMentions(chart, old, [&](xml::Draft& element, Tag tag) {
        replaceInDraft(element, tag, old, name, false);
        if (tag == Tag::Call) {
            replaceWord(element, "name", old, name);
        }
    });
}

} // namespace tickfsm::model
