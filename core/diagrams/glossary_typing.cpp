// Whether a piece of a label is code that the compiler will take.
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/glossary.hpp"
#include "core/expr/tokens.hpp"

#include <algorithm>

namespace tickfsm::diagrams {
namespace {

using expr::Type;
using model::NameKind;
using model::Tag;
using Place = expr::Context::Place;

/// Stands for a type in a log, where `+` also joins text to values.
constexpr std::string_view anyParts = "log";

std::string_view plainOf(Type type) {
    const std::string_view other = type == Type::String ? model::plainString : model::plainNumber;
    return type == Type::Bool ? model::plainBool : other;
}

std::string_view valueOf(const model::TypedAction& action, std::string_view name) {
    const auto found = std::ranges::find(action.attributes, name, [](const auto& each) { return each.first.local; });
    return found != action.attributes.end() ? std::string_view(found->second) : "";
}

/// Text that is no expression is prose, but one that is past a limit is refused.
std::optional<std::vector<expr::Syntax>> parsed(std::string_view text, Position position) {
    expr::Parsed<std::vector<expr::Syntax>> list = expr::parseList(text);
    if (!list && list.error().isPastLimit) {
        refuse(position, list.error().message);
    }
    return list ? std::optional{std::move(*list)} : std::nullopt;
}

void addStringFields(const expr::Syntax& syntax, const Names& strings, expr::Symbols& symbols) {
    constexpr std::string_view prefix = "_event.data.";
    if (syntax.text.starts_with(prefix) && strings.contains(syntax.text.substr(prefix.size()))) {
        const std::uint32_t field = symbols.field(syntax.text.substr(prefix.size()));
        symbols.fields[field] = Type::String;
    }
    for (const expr::Syntax& operand : syntax.operands) {
        addStringFields(operand, strings, symbols);
    }
}

} // namespace

std::optional<std::string_view> Glossary::admit(const expr::Syntax& syntax, std::string_view wanted, Place place) {
    std::vector<model::NameUse> uses;
    model::addUses(syntax, wanted.empty() || wanted == anyParts ? model::plainNumber : wanted, uses);
    const std::size_t known = declared_.size();
    expr::Symbols symbols;
    addStringFields(syntax, conventions_.stringFields, symbols);
    for (model::NameUse& use : uses) {
        use.type =
            use.kind == NameKind::Variable && conventions_.strings.contains(use.name) ? model::plainString : use.type;
        declare(use);
        const model::NameUse& first = declared_[placeOf_.at(use.name)];
        if (symbols.variableNames.add(use.name) == symbols.variables.size()) {
            symbols.variables.push_back({model::typeOfPlain(first.type), first.kind == NameKind::Query});
        }
    }
    expr::Code code;
    expr::Typer typer(symbols, code, [this](std::string_view name) -> tl::expected<StateId, std::string> {
        return states_.contains(name) ? tl::expected<StateId, std::string>(StateId{0})
                                      : tl::make_unexpected(std::string());
    });
    typer.setSuggesting(false);
    if (wanted == anyParts && typer.logParts(syntax, {place})) {
        return wanted;
    }
    if (const expr::Parsed<expr::ExprId> value = typer.value(syntax, {place})) {
        return plainOf(typer.typeOf(*value));
    }
    takeBack(known);
    return std::nullopt;
}

bool Glossary::admits(std::string_view text, std::string_view wanted, Place place) {
    const auto list = parsed(text, position_);
    const std::size_t known = declared_.size();
    const auto type = list && list->size() == 1 ? admit(list->front(), wanted, place) : std::nullopt;
    // Any type will do as a condition.
    const bool fits = type && (*type == wanted || wanted.empty() || wanted == model::plainBool);
    takeBack(fits ? declared_.size() : known);
    return fits;
}

bool Glossary::admitsAssignment(std::string_view location, std::string_view value) {
    const auto list = parsed(value, position_);
    std::vector<model::NameUse> uses;
    if (const expr::Parsed<expr::Syntax> name = expr::parse(location); name && name->kind == expr::Syntax::Kind::Name) {
        model::addUses(*name, model::plainNumber, uses);
    }
    if (!list || list->size() != 1 || uses.size() != 1) {
        return false;
    }
    const auto known = placeOf_.find(uses.front().name);
    const auto type = admit(list->front(), known != placeOf_.end() ? declared_[known->second].type : "", Place::Action);
    if (!type) {
        return false;
    }
    declare({uses.front().name, NameKind::Variable, *type});
    const model::NameUse& variable = declared_[placeOf_.at(uses.front().name)];
    return variable.kind == NameKind::Variable && variable.type == *type;
}

bool Glossary::admits(const model::TypedAction& action) {
    const auto isEmptyOr = [&](std::string_view attribute, std::string_view wanted, Place place = Place::Action) {
        return valueOf(action, attribute).empty() || admits(valueOf(action, attribute), wanted, place);
    };
    const auto isNumber = [this](std::string_view name) { return admits(name, model::plainNumber, Place::Action); };
    const auto holds = [&] {
        switch (action.tag) {
        case Tag::Assign: return admitsAssignment(valueOf(action, "location"), valueOf(action, "expr"));
        case Tag::Call: {
            const auto isValue = [this](const expr::Syntax& each) {
                return admit(each, "", Place::Action).has_value();
            };
            const auto arguments = parsed(valueOf(action, "args"), position_);
            return arguments && std::ranges::all_of(*arguments, isValue);
        }
        case Tag::Log: return isEmptyOr("expr", anyParts, Place::Condition);
        case Tag::If:
        case Tag::ElseIf: return admits(valueOf(action, "cond"), model::plainBool, Place::Condition);
        // A field has one type in a chart, and one that is only read is a number.
        case Tag::Param: return isNumber(valueOf(action, "expr"));
        default: break;
        }
        const std::string_view delay = valueOf(action, "delay");
        const bool isDelayed = !delay.empty() || !valueOf(action, "delayexpr").empty();
        return (!isDelayed || valueOf(action, "target").empty()) && (delay.empty() || parseDuration(delay)) &&
               (isEmptyOr("delayexpr", model::plainNumber) || isEmptyOr("delayexpr", model::plainString)) &&
               isEmptyOr("eventexpr", model::plainString) && isEmptyOr("sendidexpr", model::plainString) &&
               std::ranges::all_of(splitWords(valueOf(action, "namelist")), isNumber);
    };
    return holds() &&
           std::ranges::all_of(action.children, [this](const model::TypedAction& child) { return admits(child); });
}

void Glossary::declare(const model::NameUse& use) {
    if (placeOf_.try_emplace(use.name, declared_.size()).second) {
        declared_.push_back(use);
    }
}

void Glossary::takeBack(std::size_t kept) {
    for (; declared_.size() > kept; declared_.pop_back()) {
        placeOf_.erase(declared_.back().name);
    }
}

} // namespace tickfsm::diagrams
