#include "core/diagrams/glossary.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/expr/label.hpp"
#include "core/expr/tokens.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

using model::NameKind;
using model::Tag;
using model::TypedAction;
using Place = expr::Context::Place;

constexpr std::size_t npos = std::string_view::npos;

bool isEventName(std::string_view name) {
    name.remove_suffix(name.ends_with(".*") ? 2 : 0);
    return name == "*" || (!name.empty() && isWordByte(name.front()) && isWordByte(name.back()) &&
                           std::ranges::all_of(name, expr::belongsInName));
}

/// The parser of actions takes `Send Buffer` for two calls.
bool readsAsCode(std::string_view statement, const std::vector<TypedAction>& actions) {
    const auto isBare = [statement](const TypedAction& action) {
        return action.tag == Tag::Call && statement.find(action.attributes.front().second + '(') == npos;
    };
    // `Retry (at once)` is no call either.
    const bool isList =
        expr::splitOutsideBrackets(statement, ",").size() == actions.size() && statement.find(" (") == npos;
    return !actions.empty() && (isList || std::ranges::none_of(actions, isBare));
}

/// The ways to write that an arrow has no action.
bool isNothing(std::string_view statement) {
    const std::string_view text = expr::withinBrackets(statement).value_or(statement);
    return text.find_first_not_of("-_. ") == npos || isAmong(text, "– — − … ε λ Λ ∅ Ø") ||
           isOneOf(text, "none nothing noop no-op n/a") || isOneOf(replaceAll(text, " ", "-"), "no-action do-nothing");
}

} // namespace

Glossary::Glossary(Sketch& sketch) : sketch_(&sketch), conventions_(conventionsOf(sketch)) {
    for (const Node& node : sketch.nodes) {
        if (node.kind != Node::Kind::Gone && !node.id.empty()) {
            states_.insert(node.id);
        }
    }
}

std::string Glossary::events(std::string_view trigger) {
    trigger = trigger.substr(0, trigger.find_last_not_of("; ") + 1);
    std::vector<std::string_view> names = expr::splitOutsideBrackets(trigger, ",");
    for (std::string_view& name : names) {
        name.remove_suffix(name.ends_with("()") ? 2 : 0);
        if (const auto signature = signatureIn(name); signature && conventions_.parameters.contains(signature->event)) {
            name = signature->event;
            parameters_.insert(signature->parameters.begin(), signature->parameters.end());
        }
    }
    const bool areNames = trigger.empty() || (!names.empty() && std::ranges::all_of(names, isEventName));
    return areNames ? join(names, " ") : nameFor(trigger, NameKind::Event);
}

std::string Glossary::condition(std::string_view guard) {
    const std::string code = spelledOut(guard);
    return admits(code, model::plainBool, Place::Condition) ? code : nameFor(guard, NameKind::Query) + "()";
}

bool Glossary::admitsNumber(std::string_view expression, Place place) {
    return admits(expression, model::plainNumber, place);
}

std::vector<TypedAction> Glossary::actions(std::string_view text) {
    if (text.starts_with('{') && expr::findOutsideBrackets(text.substr(1), "}") == text.size() - 2) {
        text = text.substr(1, text.size() - 2);
    }
    std::vector<TypedAction> all;
    for (const std::string_view statement : expr::splitOutsideBrackets(text, ";")) {
        if (isNothing(statement)) {
            continue;
        }
        const std::size_t known = declared_.size();
        Result<std::vector<TypedAction>> parsed = model::parseActions(blank_, statement);
        if (parsed) {
            spellOut(*parsed);
        }
        if (parsed && readsAsCode(statement, *parsed) &&
            std::ranges::all_of(*parsed, [this](const TypedAction& action) { return admits(action); })) {
            std::ranges::move(*parsed, std::back_inserter(all));
        } else {
            takeBack(known);
            all.push_back({Tag::Call, {{{"name"}, nameFor(statement, NameKind::Call)}}});
        }
    }
    return all;
}

std::string Glossary::spelledOut(std::string_view code) const {
    const std::vector<expr::Token> tokens = expr::tokenize(code);
    std::string spelled;
    std::size_t done = 0;
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        const auto& [kind, text, offset] = tokens[index];
        const bool isParameter = parameters_.contains(text);
        const bool isAlone = (index == 0 || tokens[index - 1].text != ".") && !isAmong(tokens[index + 1].text, "( .");
        if (isAlone && (isParameter || conventions_.enumerators.contains(text))) {
            spelled.append(code.substr(done, offset - done));
            spelled += isParameter ? fmt::format("_event.data.{}", text) : fmt::format("'{}'", text);
            done = offset + text.size();
        }
    }
    return spelled.append(code.substr(done));
}

void Glossary::spellOut(std::vector<TypedAction>& actions) const {
    for (TypedAction& action : actions) {
        for (auto& [name, value] : action.attributes) {
            value = holdsCode(name.local) ? spelledOut(value) : value;
        }
        spellOut(action.children);
    }
}

std::string Glossary::nameFor(std::string_view prose, NameKind kind) {
    prose_.emplace_back(prose);
    const auto [entry, isNew] = proseNames_.try_emplace({kind, join(splitWords(prose), " ")});
    std::string& name = entry->second;
    if (!isNew) {
        return name;
    }
    std::string stem = nameFromProse(prose);
    if (stem.empty() ||
        (kind != NameKind::Event && (!expr::isIdentifier(stem) || stem[0] == '_' || isOneOf(stem, "in dt elapsed")))) {
        stem = std::string(model::kindName(kind)) + (stem.empty() ? "" : "_") + stem;
    }
    do {
        name = taken_[kind].take(stem);
    } while (kind == NameKind::Query && placeOf_.contains(name));
    if (kind == NameKind::Query) {
        declare({name, kind, model::plainBool});
    }
    if (kind != NameKind::Event) {
        sketch_->warn(position_, fmt::format("{} does not run as it is written: the {} {}() stands in for it",
                                             excerpt(prose), model::kindName(kind), name));
    }
    return name;
}

} // namespace tickfsm::diagrams
