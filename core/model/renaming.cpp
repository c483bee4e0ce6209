#include "core/model/renaming.hpp"

#include "core/base/text.hpp"
#include "core/expr/syntax.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/edits.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace tickfsm::model {
namespace {

using expr::Token;
using Tokens = std::vector<Token>;

/// `parts` are views into `text`, in order. Whatever lies between them stays.
std::string replaceParts(std::string_view text, const std::vector<std::string_view>& parts, std::string_view with) {
    std::string replaced;
    for (const std::string_view part : parts) {
        const auto gap = static_cast<std::size_t>(part.data() - text.data());
        replaced.append(text.substr(0, gap)).append(with);
        text.remove_prefix(gap + part.size());
    }
    return replaced.append(text);
}

/// `find` gives the parts of the attribute's value that are the old name.
void replaceIn(xml::Draft& element, const xml::NameView& attribute, std::string_view name, const auto& find) {
    const std::string_view value = element->value(attribute);
    if (const std::vector<std::string_view> parts = find(value); !parts.empty()) {
        element.set(attribute, replaceParts(value, parts, name));
    }
}

auto wordsEqualTo(std::string_view old) {
    return [old](std::string_view list) {
        std::vector<std::string_view> words = splitWords(list);
        std::erase_if(words, [old](std::string_view word) { return word != old; });
        return words;
    };
}

/// The start of an event's name, if that is `old`, else nothing.
std::string_view dottedPrefix(std::string_view event, std::string_view old) {
    const bool matches = event.starts_with(old) && (event.size() == old.size() || event[old.size()] == '.');
    return event.substr(0, matches ? old.size() : 0);
}

/// `pick(tokens, index, attribute)` gives the part of a token that is the old name, or nothing.
void replaceInExpressions(xml::Draft& element, std::string_view name, const auto& pick) {
    static constexpr std::array attributes{
        xml::NameView{"cond"},      xml::NameView{"expr"},       xml::NameView{"args"},
        xml::NameView{"location"},  xml::NameView{"namelist"},   xml::NameView{"eventexpr"},
        xml::NameView{"delayexpr"}, xml::NameView{"sendidexpr"}, xml::NameView{"targetexpr"},
        xml::NameView{"typeexpr"},  xml::NameView{"srcexpr"},    xml::NameView{"idlocation"},
        xml::NameView{"array"},     fsmName("weight"),           fsmName("afterexpr")};
    for (const xml::NameView& attribute : attributes) {
        if (element->find(attribute) == nullptr) {
            continue;
        }
        replaceIn(element, attribute, name, [&](std::string_view value) {
            const Tokens tokens = expr::tokenize(value);
            std::vector<std::string_view> parts(tokens.size());
            for (std::size_t index = 0; index < tokens.size(); ++index) {
                parts[index] = pick(tokens, index, attribute.local);
            }
            std::erase(parts, "");
            return parts;
        });
    }
}

std::string_view textBefore(const Tokens& tokens, std::size_t index, std::size_t back) {
    return index >= back ? tokens[index - back].text : "";
}

std::string_view unquoted(const Token& token) {
    return token.kind == Token::Kind::String ? token.text.substr(1, token.text.size() - 2) : "";
}

/// Of this chart, and not of a machine that it invokes or of another tool.
Chart rewriteOwn(const Chart& chart, const auto& change) {
    std::set<Key> others;
    const auto markInside = [&](const auto& self, const xml::Element& element, bool isOthers) -> void {
        for (const xml::ElementPtr& child : element.children) {
            const bool childIsOthers =
                isOthers || chart.tagOf(*child) == Tag::Foreign || chart.tagOf(*child) == Tag::Scxml;
            if (childIsOthers) {
                others.insert(child->key);
            }
            self(self, *child, childIsOthers);
        }
    };
    markInside(markInside, chart.root(), false);
    return chart.rewritten([&](xml::Draft& element) {
        if (!others.contains(element->key)) {
            change(element, chart.tagOf(*element));
        }
    });
}

/// With `exactly`, longer dotted names stay.
void renameEventIn(xml::Draft& element, Tag tag, std::string_view old, std::string_view name, bool exactly) {
    const auto partOf = [&](std::string_view event) { return exactly && event != old ? "" : dottedPrefix(event, old); };
    replaceIn(element, {tag == Tag::Event ? "name" : "event"}, name, [&](std::string_view list) {
        std::vector<std::string_view> parts = descriptorsIn(list);
        std::ranges::transform(parts, parts.begin(), partOf);
        std::erase(parts, "");
        return parts;
    });
    replaceInExpressions(element, name, [&](const Tokens& tokens, std::size_t index, std::string_view attribute) {
        const bool followsName = textBefore(tokens, index, 2) == "name" && textBefore(tokens, index, 4) == "_event";
        const bool precedesName =
            index + 4 < tokens.size() && tokens[index + 2].text == "_event" && tokens[index + 4].text == "name";
        return attribute == "eventexpr" || followsName || precedesName ? partOf(unquoted(tokens[index])) : "";
    });
}

} // namespace

Chart renameState(const Structure& structure, StateId state, std::string_view name) {
    const std::string& old = structure.nameOf(state);
    Chart renamed = setAttribute(structure.chart(), structure.keyOf(state), {"id"}, name);
    if (structure.stateNamed(old) != state) {
        return renamed; // The second state with an id: references mean the first.
    }
    const std::string oldDone = "done.state." + old;
    const std::string newDone = "done.state." + std::string(name);
    const std::string inQuotes = replaceAll(replaceAll(replaceAll(name, "\\", "\\\\"), "'", "\\'"), "\"", "\\\"");
    return rewriteOwn(renamed, [&](xml::Draft& element, Tag tag) {
        for (const std::string_view attribute : stateAttributesOf(tag)) {
            replaceIn(element, {attribute}, name, [&](std::string_view list) {
                std::vector<std::string_view> names = structure.namesIn(list);
                std::erase_if(names, [&](std::string_view each) { return each != old; });
                return names;
            });
        }
        renameEventIn(element, tag, oldDone, newDone, true);
        replaceInExpressions(
            element, inQuotes, [&](const Tokens& tokens, std::size_t index, std::string_view /*attribute*/) {
                const std::string_view written = textBefore(tokens, index, 2) == "In" ? unquoted(tokens[index]) : "";
                const auto parsed = expr::parse(written.empty() ? "" : tokens[index].text);
                return parsed && *parsed->string() == old ? written : "";
            });
    });
}

Chart renameVariable(const Chart& chart, std::string_view old, std::string_view name) {
    // A variable in a namelist gives its name to a field, so that field has to follow.
    const bool isField = std::ranges::any_of(chart.all({Tag::Send}), [&](const xml::Element* send) {
        return !wordsEqualTo(old)(send->value({"namelist"})).empty();
    });
    return rewriteOwn(chart, [&](xml::Draft& element, Tag tag) {
        if (tag == Tag::Data || tag == Tag::Query || (isField && (tag == Tag::Param || tag == Tag::Field))) {
            replaceIn(element, {tag == Tag::Data ? "id" : "name"}, name, wordsEqualTo(old));
        }
        replaceInExpressions(element, name,
                             [&](const Tokens& tokens, std::size_t index, std::string_view /*attribute*/) {
                                 const bool readsField =
                                     textBefore(tokens, index, 2) == "data" && textBefore(tokens, index, 4) == "_event";
                                 const bool refers = textBefore(tokens, index, 1) != "." || (isField && readsField);
                                 return refers && tokens[index].text == old ? tokens[index].text : "";
                             });
    });
}

Chart renameEvent(const Chart& chart, std::string_view old, std::string_view name) {
    return rewriteOwn(chart, [&](xml::Draft& element, Tag tag) { renameEventIn(element, tag, old, name, false); });
}

std::vector<std::string_view> variableNames(const Chart& chart) {
    std::vector<std::string_view> names;
    for (const xml::Element* element : chart.all({Tag::Data, Tag::Query})) {
        names.push_back(trimmed(element->value({chart.tagOf(*element) == Tag::Data ? "id" : "name"})));
    }
    return names;
}

std::vector<std::string_view> eventNames(const Chart& chart) {
    std::set<std::string_view> names;
    for (const xml::Element* element : chart.all({Tag::Transition, Tag::Raise, Tag::Send, Tag::Event})) {
        const std::vector<std::string_view> own =
            descriptorsIn(element->value({chart.tagOf(*element) == Tag::Event ? "name" : "event"}));
        names.insert(own.begin(), own.end());
    }
    std::erase_if(names, [](std::string_view name) {
        return name == "*" || name == tickEvent || !dottedPrefix(name, "done.state").empty();
    });
    return {names.begin(), names.end()};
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

} // namespace tickfsm::model
