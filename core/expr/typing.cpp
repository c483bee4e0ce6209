#include "core/expr/typing.hpp"

#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickfsm::expr {
namespace {

using Operators = std::map<std::string_view, Op>;
using Place = Context::Place;
constexpr auto unsupported = Diagnostic::Kind::Unsupported;

std::string withArticle(Type type) {
    return fmt::format("{} {}", type == Type::Int ? "an" : "a", typeName(type));
}

/// The type that a number literal has beside an operand of type `other`.
Type literalTypeBeside(const Syntax& literal, Type other) {
    using Limits = std::numeric_limits<std::int32_t>;
    const double value = *literal.number();
    const bool isInt = isWrittenWhole(literal.literal) && value >= Limits::min() && value <= Limits::max();
    return other == Type::Float || (other == Type::Int && isInt) ? other : Type::Double;
}

} // namespace

Typer::Typer(Symbols& symbols, Code& code, FindState findState)
    : symbols_(&symbols), code_(&code), findState_(std::move(findState)) {}

template <class T>
Parsed<T> Typer::finish(T result) {
    const std::optional<Error> error = std::exchange(error_, std::nullopt);
    return error ? Parsed<T>(tl::make_unexpected(*error)) : Parsed<T>(std::move(result));
}

Parsed<ExprId> Typer::value(const Syntax& syntax, Context context) {
    context_ = context;
    return finish(type(syntax));
}

Parsed<ExprId> Typer::valueAs(Type wanted, const Syntax& syntax, Context context) {
    context_ = context;
    const ExprId id = type(syntax);
    if (typeOf(id) != wanted && !(isNumber(typeOf(id)) && isNumber(wanted))) {
        fail(syntax, fmt::format("this is {}, and {} is needed here", withArticle(typeOf(id)), withArticle(wanted)));
    }
    return finish(convert(id, wanted));
}

Parsed<std::vector<ExprId>> Typer::logParts(const Syntax& syntax, Context context) {
    context_ = context;
    std::vector<ExprId> parts;
    collectParts(syntax, parts);
    return finish(std::move(parts));
}

ExprId Typer::add(const Node& node) {
    code_->push_back(node);
    return nextId(*code_) - 1;
}

std::string Typer::noSuchVariable(std::string_view name) const {
    return noSuch("variable", name, suggesting_ ? symbols_->variableNames.views() : std::vector<std::string_view>{},
                  fmt::format("declare it with <data id=\"{}\"/>", name));
}

ExprId Typer::type(const Syntax& syntax) {
    switch (syntax.kind) {
    case Syntax::Kind::Literal: return literal(syntax.literal);
    case Syntax::Kind::Name: return name(syntax);
    case Syntax::Kind::Call: return call(syntax);
    case Syntax::Kind::Operator: break;
    }
    if (syntax.operands.size() == 3) {
        const ExprId condition = type(syntax.operands[0]);
        const auto [chosen, otherwise] = unify(syntax, syntax.operands[1], syntax.operands[2]);
        return add({Op::Choose, typeOf(chosen), condition, chosen, otherwise});
    }
    return syntax.operands.size() == 1 ? unary(syntax) : binary(syntax);
}

ExprId Typer::literal(const Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal.value)) {
        return add({.type = Type::String, .constant = static_cast<Value>(symbols_->strings.add(*text))});
    }
    if (const bool* truth = std::get_if<bool>(&literal.value)) {
        return add({.type = Type::Bool, .constant = *truth ? 1.0 : 0.0});
    }
    return add({.constant = std::get<double>(literal.value)});
}

ExprId Typer::name(const Syntax& syntax) {
    constexpr std::string_view fieldPrefix = "_event.data.";
    const std::string_view text = syntax.text;
    if (const std::uint32_t id = symbols_->variableNames.find(text); id != none) {
        const auto [type, isQuery, declaration] = symbols_->variables[id];
        return isQuery ? fail(syntax, fmt::format("{0} is a query: write {0}()", text)) : add({Op::Variable, type, id});
    }
    if (text == "_event.name") {
        requireRunning(syntax);
        return add({Op::EventName, Type::String});
    }
    if (text.starts_with(fieldPrefix) && text.rfind('.') < fieldPrefix.size()) {
        requireRunning(syntax);
        const std::string_view field = text.substr(fieldPrefix.size());
        if (context_.place == Place::Assertion && symbols_->fieldNames.find(field) == none) {
            return fail(syntax, noSuch("field", field, symbols_->fieldNames.views(), "the chart never mentions it"));
        }
        const std::uint32_t id = symbols_->field(field);
        return add({Op::Field, symbols_->fields[id], id});
    }
    if (text.find('.') != std::string_view::npos ||
        isAmong(text, "_event _sessionid _name _ioprocessors _x NaN Infinity")) {
        return fail(syntax,
                    fmt::format("'{}' does not run: there are only variables, _event.name and _event.data.FIELD", text),
                    unsupported);
    }
    return fail(syntax, noSuchVariable(text));
}

ExprId Typer::call(const Syntax& syntax) {
    const std::string& function = syntax.text;
    if (function.find('.') != std::string::npos) {
        return mathCall(syntax);
    }
    requireRunning(syntax);
    if (const std::uint32_t id = symbols_->variableNames.find(function);
        id != none && symbols_->variables[id].isQuery) {
        takes(syntax, 0);
        return add({Op::Variable, symbols_->variables[id].type, id});
    }
    if (function == "In") {
        if (!takes(syntax, 1) || syntax.operands[0].string() == nullptr) {
            return fail(syntax, "In takes a state's name in quotes: In('Idle')", unsupported);
        }
        const auto state = findState_(*syntax.operands[0].string());
        return state ? add({Op::In, Type::Bool, *state}) : fail(syntax.operands[0], state.error());
    }
    if (function == "dt" && takes(syntax, 0)) {
        return add({Op::Dt, Type::Float});
    }
    if (function == "elapsed" && takes(syntax, 0)) {
        return add({Op::Elapsed, Type::Double, context_.holder});
    }
    if (!syntax.operands.empty() && isAmong(function, "not NOT")) {
        return fail(syntax, fmt::format("'{}' is not an operator: write !", function), unsupported);
    }
    if (!syntax.operands.empty() && closestName(function, {"In"}).empty()) {
        return fail(
            syntax,
            fmt::format("the function {} does not run: let the host work it out, and ask with a query", function),
            unsupported);
    }
    std::vector<std::string_view> known{"In", "elapsed", "dt"};
    for (std::uint32_t id = 0; suggesting_ && id < symbols_->variables.size(); ++id) {
        if (symbols_->variables[id].isQuery) {
            known.emplace_back(symbols_->variableNames.names()[id]);
        }
    }
    return fail(syntax, noSuch("query", function, known,
                               fmt::format(R"(declare it with <fsm:query name="{}" type="bool"/>)", function)));
}

ExprId Typer::mathCall(const Syntax& syntax) {
    static const Operators functions{{"Math.abs", Op::Abs},     {"Math.min", Op::Min},   {"Math.max", Op::Max},
                                     {"Math.floor", Op::Floor}, {"Math.ceil", Op::Ceil}, {"Math.round", Op::Round},
                                     {"Math.sqrt", Op::Sqrt},   {"Math.pow", Op::Pow},   {"Math.random", Op::Random}};
    const auto found = functions.find(syntax.text);
    if (found == functions.end()) {
        return fail(syntax,
                    syntax.text + " does not run: Math has abs, min, max, floor, ceil, round, sqrt, pow and random",
                    unsupported);
    }
    const Op op = found->second;
    const std::vector<Syntax>& operands = syntax.operands;
    if (op == Op::Random) {
        const bool isAllowed = takes(syntax, 0) && context_.place == Place::Action;
        return isAllowed ? add({op})
                         : fail(syntax, "Math.random() runs only in fsm:afterexpr and in actions other than <log>: use "
                                        "fsm:weight to choose at random");
    }
    if ((op == Op::Min || op == Op::Max) && operands.size() > 2) {
        Syntax rest = syntax; // Right to left gives the same value, and keeps the order of evaluation.
        rest.operands.erase(rest.operands.begin());
        return operands.size() <= 8 ? mathCall({syntax.kind, syntax.text, {}, {operands[0], rest}, syntax.offset})
                                    : fail(syntax, syntax.text + " takes at most 8 arguments", unsupported);
    }
    const bool isBinary = op == Op::Min || op == Op::Max || op == Op::Pow;
    if (!takes(syntax, isBinary ? 2 : 1)) {
        return add({});
    }
    if (op == Op::Min || op == Op::Max) {
        const auto [left, right] = unify(syntax, operands[0], operands[1]);
        return isNumber(typeOf(left)) ? add({op, typeOf(left), left, right})
                                      : fail(syntax, syntax.text + " takes numbers");
    }
    const ExprId first = number(operands[0]);
    return add({op, op == Op::Abs ? typeOf(first) : Type::Double, first, isBinary ? number(operands[1]) : none});
}

ExprId Typer::unary(const Syntax& syntax) {
    const Syntax& operand = syntax.operands[0];
    if (syntax.text == "!") {
        return add({Op::Not, Type::Bool, type(operand)});
    }
    if (syntax.text == "~") {
        return add({Op::Complement, Type::Int, whole(operand)});
    }
    const ExprId value = number(operand);
    return syntax.text == "-" ? add({Op::Negate, typeOf(value), value}) : value;
}

ExprId Typer::binary(const Syntax& syntax) {
    static const Operators operators{{"&&", Op::And},         {"||", Op::Or},
                                     {"+", Op::Add},          {"-", Op::Subtract},
                                     {"*", Op::Multiply},     {"/", Op::Divide},
                                     {"%", Op::Remainder},    {"<", Op::Less},
                                     {"<=", Op::LessOrEqual}, {">", Op::Greater},
                                     {"==", Op::Equal},       {"===", Op::Equal},
                                     {"!=", Op::NotEqual},    {">=", Op::GreaterOrEqual},
                                     {"!==", Op::NotEqual},   {"&", Op::BitAnd},
                                     {"|", Op::BitOr},        {"^", Op::BitXor},
                                     {"<<", Op::ShiftLeft},   {">>", Op::ShiftRight}};
    const Op op = operators.at(syntax.text);
    if (op == Op::And || op == Op::Or) {
        return add({op, Type::Bool, type(syntax.operands[0]), type(syntax.operands[1])});
    }
    if (op >= Op::BitAnd) {
        return add({op, Type::Int, whole(syntax.operands[0]), whole(syntax.operands[1])});
    }
    const auto [left, right] = unify(syntax, syntax.operands[0], syntax.operands[1]);
    const Type common = typeOf(left);
    if (op == Op::Add && common == Type::String) {
        return fail(syntax, "+ joins strings only inside <log>", unsupported);
    }
    if (!isNumber(common) && op != Op::Equal && op != Op::NotEqual) {
        return fail(syntax, fmt::format("'{}' takes numbers, and these are {}s", syntax.text, typeName(common)));
    }
    const Type result = op == Op::Divide && common == Type::Int ? Type::Double : common;
    return add({op, op >= Op::Less ? Type::Bool : result, left, right});
}

ExprId Typer::number(const Syntax& syntax) {
    const ExprId id = type(syntax);
    return isNumber(typeOf(id))
               ? id
               : fail(syntax, fmt::format("this is {}, and a number is needed here", withArticle(typeOf(id))));
}

ExprId Typer::whole(const Syntax& syntax) {
    if (const double* value = syntax.number(); value != nullptr && isWrittenWhole(syntax.literal)) {
        return add({.type = Type::Int, .constant = wrapped(static_cast<std::int64_t>(std::fmod(*value, 0x1p32)))});
    }
    const ExprId id = type(syntax);
    return typeOf(id) == Type::Int
               ? id
               : fail(syntax, fmt::format("this is {}, and bit operators take ints: declare it with fsm:type=\"int\"",
                                          withArticle(typeOf(id))));
}

std::pair<ExprId, ExprId> Typer::unify(const Syntax& at, const Syntax& left, const Syntax& right) {
    const ExprId first = type(left);
    const ExprId second = type(right);
    Type one = typeOf(first);
    Type other = typeOf(second);
    if (!isNumber(one) || !isNumber(other)) {
        if (one != other) {
            const bool joins = at.text == "+" && (one == Type::String || other == Type::String);
            fail(at,
                 joins ? "+ joins strings only inside <log>"
                       : fmt::format("{} and {} do not mix", withArticle(one), withArticle(other)),
                 joins ? unsupported : Diagnostic::Kind::Mistake);
        }
        return {first, second};
    }
    if (left.number() != nullptr && right.number() == nullptr) {
        one = literalTypeBeside(left, other);
    } else if (right.number() != nullptr && left.number() == nullptr) {
        other = literalTypeBeside(right, one);
    }
    return {convert(first, std::max(one, other)), convert(second, std::max(one, other))};
}

ExprId Typer::convert(ExprId id, Type to) {
    Node& node = (*code_)[id];
    if (node.op == Op::Constant && isNumber(node.type)) {
        node = {.type = to, .constant = narrowed(node.constant, to)};
    }
    return node.type == to ? id : add({Op::Convert, to, id});
}

/// `1 + 2 + 'a'` has the parts 3 and a, so a sum is split only if some part of it is a string.
void Typer::collectParts(const Syntax& syntax, std::vector<ExprId>& parts) {
    if (syntax.kind != Syntax::Kind::Operator || syntax.text != "+" || syntax.operands.size() != 2) {
        parts.push_back(type(syntax));
        return;
    }
    const std::size_t begin = parts.size();
    collectParts(syntax.operands[0], parts);
    collectParts(syntax.operands[1], parts);
    if (parts.size() == begin + 2 && typeOf(parts[begin]) != Type::String && typeOf(parts.back()) != Type::String) {
        parts.resize(begin);
        parts.push_back(type(syntax));
    }
}

bool Typer::takes(const Syntax& call, std::size_t count) {
    if (call.operands.size() != count) {
        fail(call, fmt::format("{} takes {}", call.text, countOf(count, "argument")));
    }
    return call.operands.size() == count;
}

void Typer::requireRunning(const Syntax& syntax) {
    if (context_.place == Place::InitialValue) {
        fail(syntax,
             fmt::format("an initial value can use literals, earlier variables and Math, but not {}", syntax.text));
    }
}

ExprId Typer::fail(const Syntax& at, std::string message, Diagnostic::Kind kind) {
    if (!error_) {
        error_ = Error{std::move(message), at.offset, kind};
    }
    return add({});
}

} // namespace tickfsm::expr
