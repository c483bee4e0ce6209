#include "core/diagrams/conventions.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/expr/label.hpp"
#include "core/expr/syntax.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/action_text.hpp"

#include <algorithm>
#include <span>

namespace tickfsm::diagrams {
namespace {

using expr::Syntax;
using model::Tag;

bool isPlainName(const Syntax& syntax) {
    return syntax.kind == Syntax::Kind::Name && expr::isIdentifier(syntax.text) && !syntax.text.starts_with('_') &&
           !isAmong(syntax.text, "Math NaN Infinity");
}

/// `AUTO` beside `mode` or `Mode`, and `Auto` beside `mode`.
bool looksConstant(std::string_view name, std::string_view variable) {
    const bool isInCapitals = std::ranges::none_of(name, isLower) && std::ranges::any_of(variable, isLower);
    return isUpper(name.front()) && (isInCapitals || !isUpper(variable.front()));
}

/// Finds the groups of names that are compared with and assigned to each other, and are never used as anything else.
class Survey {
public:
    void addLabel(std::string_view label) {
        const LabelParts parts = splitLabel(label);
        for (const std::string_view trigger : expr::splitOutsideBrackets(parts.trigger, ",")) {
            if (const std::optional<Signature> signature = signatureIn(trigger)) {
                signatures_[std::string(signature->event)].insert(signature->parameters);
            } else {
                addCode(conditionIn(trigger).value_or(trigger), true);
            }
        }
        addCode(parts.guard, false);
        addCode(parts.weight, false);
        addActions(parts.actions);
    }

    void addBehaviour(std::string_view text) { text.starts_with('[') ? addLabel(text) : addActions(text); }

    Conventions conclude() {
        Conventions found;
        for (const auto& [event, lists] : signatures_) {
            if (lists.size() == 1) {
                found.parameters.emplace(event, *lists.begin());
                std::ranges::for_each(*lists.begin(),
                                      [this](const std::string& name) { uses_[name].isVariable = true; });
            }
        }
        for (const auto& [name, uses] : uses_) {
            markConstants(name, uses);
        }
        Names seen;
        for (const auto& entry : uses_) {
            if (seen.insert(entry.first).second) {
                addGroup(groupOf(entry.first, seen), found);
            }
        }
        for (const auto& [event, names] : found.parameters) {
            std::ranges::copy_if(names, std::inserter(found.stringFields, found.stringFields.end()),
                                 [&](const std::string& name) { return found.strings.contains(name); });
        }
        return found;
    }

private:
    struct Uses {
        Names partners;
        /// Those of them that it is on the left of, in a comparison.
        Names comparedWith;
        bool isVariable = false;
        bool isConstant = false;
        bool meetsString = false;
        bool hasOther = false;
    };

    void addActions(std::string_view text) {
        text = text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2) : text;
        for (const std::string_view statement : expr::splitOutsideBrackets(text, ";")) {
            if (const auto actions = model::parseActions(blank_, statement)) {
                std::ranges::for_each(*actions, [this](const model::TypedAction& action) { addAction(action); });
            }
        }
    }

    void addAction(const model::TypedAction& action) {
        if (action.tag == Tag::Assign) {
            const expr::Parsed<Syntax> location = expr::parse(action.attributes.front().second);
            if (const expr::Parsed<Syntax> value = expr::parse(action.attributes.back().second); location && value) {
                addPair(*location, *value, false);
            }
            return;
        }
        for (const auto& [name, value] : action.attributes) {
            if (action.tag == Tag::Param ? name.local == "name" : name.local == "namelist") {
                std::ranges::for_each(splitWords(value), [this](std::string_view field) { addCode(field, false); });
            } else if (holdsCode(name.local)) {
                addCode(value, action.tag == Tag::Call || action.tag == Tag::Log);
            }
        }
        std::ranges::for_each(action.children, [this](const model::TypedAction& child) { addAction(child); });
    }

    void addCode(std::string_view text, bool takesAnyType) {
        if (const auto list = expr::parseList(text)) {
            for (const Syntax& syntax : *list) {
                if (!takesAnyType || !isPlainName(syntax)) {
                    addOther(syntax);
                }
            }
        }
    }

    void addOther(const Syntax& syntax) {
        if (isPlainName(syntax)) {
            uses_[syntax.text].hasOther = true;
        } else if (syntax.kind == Syntax::Kind::Operator && isAmong(syntax.text, "== != === !==")) {
            const Syntax& left = syntax.operands.front();
            const Syntax& right = syntax.operands.back();
            const bool isTurned = isPlainName(right) && (!isPlainName(left) || looksConstant(left.text, right.text));
            addPair(isTurned ? right : left, isTurned ? left : right, true);
        } else {
            std::ranges::for_each(syntax.operands, [this](const Syntax& operand) { addOther(operand); });
        }
    }

    void addPair(const Syntax& variable, const Syntax& value, bool isComparison) {
        if (!isPlainName(variable) || (!isPlainName(value) && value.string() == nullptr)) {
            addOther(variable);
            addOther(value);
            return;
        }
        Uses& uses = uses_[variable.text];
        uses.isVariable = true;
        if (value.string() != nullptr) {
            uses.meetsString = true;
            return;
        }
        uses.partners.insert(value.text);
        uses_[value.text].partners.insert(variable.text);
        if (isComparison) {
            uses.comparedWith.insert(value.text);
        }
    }

    std::vector<std::string> groupOf(const std::string& first, Names& seen) const {
        std::vector<std::string> group{first};
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const std::string& partner : uses_.at(group[next]).partners) {
                if (seen.insert(partner).second) {
                    group.push_back(partner);
                }
            }
        }
        return group;
    }

    /// One plain word may well be another variable, as in `count == limit`, so it takes a second.
    void markConstants(const std::string& variable, const Uses& uses) {
        const auto isWord = [this](const std::string& name) {
            return std::ranges::all_of(name, isLower) && !uses_.at(name).isVariable;
        };
        const bool takesWords = std::ranges::count_if(uses.comparedWith, isWord) > 1;
        for (const std::string& name : uses.partners) {
            if (Uses& other = uses_.at(name); !other.isVariable) {
                other.isConstant = other.isConstant || looksConstant(name, variable) || (takesWords && isWord(name));
            }
        }
    }

    void addGroup(const std::vector<std::string>& group, Conventions& found) const {
        const auto any = [&](const auto& holds) { return std::ranges::any_of(group, holds); };
        const auto isConstant = [this](const std::string& name) { return uses_.at(name).isConstant; };
        if (!any([this](const std::string& name) { return uses_.at(name).hasOther; }) &&
            any([&](const std::string& name) { return uses_.at(name).meetsString || isConstant(name); })) {
            for (const std::string& name : group) {
                (isConstant(name) ? found.enumerators : found.strings).insert(name);
            }
        }
    }

    model::Chart blank_ = model::Chart::blank();
    std::map<std::string, Uses> uses_;
    std::map<std::string, std::set<Names>> signatures_;
};

/// The `Cancel/Timeout` that a label starts with, if nothing but a guard and actions follows it.
std::string_view alternativesIn(std::string_view label) {
    const std::string_view head = label.substr(0, label.find_first_of(" ["));
    const std::string_view rest = trimmed(label.substr(head.size()));
    const std::vector<std::string_view> words = expr::splitOutsideBrackets(head, "/");
    const auto isCapitalised = [](std::string_view word) {
        return isUpper(word.front()) && std::ranges::any_of(word, isLower) && std::ranges::all_of(word, isWordByte);
    };
    const bool fits = words.size() > 1 && !head.ends_with('/') && std::ranges::all_of(words, isCapitalised) &&
                      (rest.empty() || rest.starts_with('[') || rest.starts_with('/'));
    return fits ? head : "";
}

} // namespace

std::optional<Signature> signatureIn(std::string_view trigger) {
    const std::size_t bracket = std::min(trigger.find('('), trigger.size());
    Signature signature{trigger.substr(0, bracket), {}};
    const std::optional<std::string_view> inside = expr::withinBrackets(trigger.substr(bracket));
    if (!inside || inside->empty() || !expr::isIdentifier(signature.event) ||
        isOneOf(signature.event, "after updatefsm")) {
        return std::nullopt;
    }
    for (const std::string_view parameter : expr::splitOutsideBrackets(*inside, ",")) {
        const std::string_view name = trimmed(parameter.substr(0, parameter.find(':')));
        if (!expr::isIdentifier(name) || !isLower(name.front()) || parameter.find("::") != std::string_view::npos) {
            return std::nullopt;
        }
        signature.parameters.emplace(name);
    }
    return signature;
}

Conventions conventionsOf(const Sketch& sketch) {
    Survey survey;
    for (const Arrow& arrow : sketch.arrows) {
        survey.addLabel(arrow.label);
    }
    for (const Node& node : sketch.nodes) {
        for (const Behaviour& behaviour : node.behaviours) {
            survey.addBehaviour(behaviour.actions.text);
        }
    }
    return survey.conclude();
}

void separateAlternatives(Sketch& sketch) {
    Names candidates;
    bool spacesActions = false;
    for (const Arrow& arrow : sketch.arrows) {
        if (const std::string_view head = alternativesIn(arrow.label); !head.empty()) {
            candidates.emplace(head);
        }
        spacesActions = spacesActions || arrow.label.find(" / ") != std::string::npos;
    }
    for (Arrow& arrow : spacesActions || candidates.size() == 1 ? std::span(sketch.arrows) : std::span<Arrow>()) {
        const std::string_view head = alternativesIn(arrow.label);
        arrow.label.replace(0, head.size(), replaceAll(head, "/", ", "));
    }
}

} // namespace tickfsm::diagrams
