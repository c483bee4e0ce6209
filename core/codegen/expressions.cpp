#include "core/codegen/expressions.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickfsm::codegen {
namespace {

using expr::ExprId;
using expr::Node;
using expr::Op;
using expr::Type;

std::string_view symbolOf(Op op) {
    static const std::map<Op, std::string_view> symbols{
        {Op::Add, "+"},     {Op::Subtract, "-"},        {Op::Multiply, "*"}, {Op::Divide, "/"},
        {Op::Less, "<"},    {Op::LessOrEqual, "<="},    {Op::Equal, "=="},   {Op::NotEqual, "!="},
        {Op::Greater, ">"}, {Op::GreaterOrEqual, ">="}, {Op::BitAnd, "&"},   {Op::BitOr, "|"},
        {Op::BitXor, "^"},  {Op::Remainder, "%"}};
    return symbols.at(op);
}

std::string realText(double value, bool isFloat) {
    if (!std::isfinite(value)) {
        return fmt::format("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "", isFloat ? "float" : "double",
                           std::isnan(value) ? "quiet_NaN" : "infinity");
    }
    const std::string digits = isFloat ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + (isFloat ? "f" : "");
}

} // namespace

std::string allOf(const std::vector<std::string>& conjuncts) {
    const std::string text = join(conjuncts, " && ");
    int depth = 0;
    const auto outside = std::ranges::find_if(text, [&](char byte) {
        depth += static_cast<int>(byte == '(') - static_cast<int>(byte == ')');
        return depth == 0;
    });
    return text.starts_with('(') && outside + 1 == text.end() ? text : '(' + text + ')';
}

std::string timeText(Duration duration) {
    const Duration::rep count = duration.count();
    if (count == 0 || count % 1000 != 0) {
        return std::to_string(count);
    }
    return count % 1'000'000 == 0 ? fmt::format("{} * second", count / 1'000'000)
                                  : fmt::format("{} * millisecond", count / 1000);
}

std::string_view ExpressionWriter::typeName(Type type) {
    blueprint_->sheet.use("strings", type == Type::String);
    if (type == Type::Int || type == Type::String) {
        return type == Type::Int ? "std::int32_t" : "String";
    }
    return expr::typeName(type);
}

std::string ExpressionWriter::constant(expr::Value value, Type type) {
    switch (type) {
    case Type::Bool: return value != 0 ? "true" : "false";
    case Type::Int:
        return value == std::numeric_limits<std::int32_t>::min() ? "INT32_MIN"
                                                                 : std::to_string(static_cast<std::int32_t>(value));
    case Type::String:
        blueprint_->sheet.use("strings");
        return blueprint_->names.string(static_cast<expr::StringId>(value));
    default: blueprint_->sheet.use("limits", !std::isfinite(value)); return realText(value, type == Type::Float);
    }
}

std::string ExpressionWriter::milliseconds(ExprId id) {
    const ExprId count = beforeWidening(*code_, id);
    // A chart of ints should not bring floating point into firmware.
    return (*code_)[count].type == Type::Int ? helper("fromWholeMilliseconds", {value(count)}).text
                                             : helper("fromMilliseconds", {asDouble(id)}).text;
}

bool ExpressionWriter::draws(ExprId id) const {
    bool found = false;
    forEachNode(*code_, id, [&](const Node& node) { found = found || node.op == Op::Random; });
    return found;
}

ExpressionWriter::Text ExpressionWriter::write(ExprId id) {
    const Node& node = (*code_)[id];
    if (node.op <= Op::Random) {
        return node.op == Op::Constant ? literal(node.constant, node.type) : read(node);
    }
    if (node.op <= Op::Sqrt) {
        return unary(node);
    }
    return node.op <= Op::Choose ? logical(node) : binary(node);
}

ExpressionWriter::Text ExpressionWriter::truth(ExprId id) {
    const Node& node = (*code_)[id];
    const Text text = write(id);
    if (node.type == Type::Int || node.type == Type::String) {
        return {fmt::format("{} != {}", text.within(Binding::Sum), constant(0, node.type)), Binding::Comparison};
    }
    return node.type == Type::Bool ? text : helper("isTrue", {text.text});
}

ExpressionWriter::Text ExpressionWriter::converted(ExprId id, Type type) {
    const Node& node = (*code_)[id];
    if (node.type == type) {
        return write(id);
    }
    if (node.op == Op::Constant && type == Type::Double) {
        return literal(node.constant, type);
    }
    return {type == Type::Int ? fmt::format("toInt({})", value(id))
                              : fmt::format("static_cast<{}>({})", typeName(type), value(id))};
}

ExpressionWriter::Text ExpressionWriter::literal(expr::Value value, Type type) {
    return {constant(value, type), std::signbit(value) ? Binding::Unary : Binding::Primary};
}

ExpressionWriter::Text ExpressionWriter::read(const Node& node) {
    const Names& names = blueprint_->names;
    switch (node.op) {
    case Op::Field: return {"self.last.fields." + names.fields[node.first]};
    case Op::EventName: return {"self.last.eventName"};
    case Op::In:
        return {site_ == Site::Action ? names.function("in", node.first)
                                      : fmt::format("self.isActive({})", names.state(node.first))};
    case Op::Dt: blueprint_->sheet.use("dt"); return {"dt"};
    case Op::Random: blueprint_->sheet.use("random"); return {"double{self.nextRandom()}"};
    case Op::Elapsed:
        blueprint_->sheet.use("elapsed");
        return {node.first == none ? "toSeconds(self.now)"
                                   : fmt::format("toSeconds(self.timeIn({}))",
                                                 node.first == Node::oldState ? oldState_ : names.state(node.first))};
    default: break;
    }
    const std::string& name = names.variables[node.first];
    if (!blueprint_->program.symbols.variables[node.first].isQuery) {
        return {"vars." + name + (site_ == Site::Sieve ? "[agent]" : "")};
    }
    const std::string asked =
        site_ == Site::Sieve ? fmt::format("delegate.{}(agent)", name) : blueprint_->delegateCall(name);
    // The host may answer in any type that it likes.
    return {node.type == Type::Bool ? asked : fmt::format("static_cast<{}>({})", typeName(node.type), asked)};
}

ExpressionWriter::Text ExpressionWriter::unary(const Node& node) {
    const bool isInt = node.type == Type::Int;
    switch (node.op) {
    case Op::Convert: return converted(node.first, node.type);
    case Op::Not: return {'!' + truth(node.first).within(Binding::Unary), Binding::Unary};
    case Op::Complement: return {'~' + write(node.first).within(Binding::Unary), Binding::Unary};
    case Op::Negate:
        return isInt ? helper("minus", {"0", value(node.first)})
                     : Text{'-' + write(node.first).within(Binding::Primary), Binding::Unary};
    case Op::Abs: return helper(isInt ? "magnitude" : "std::fabs", {value(node.first)});
    case Op::Floor: return helper("std::floor", {asDouble(node.first)});
    case Op::Ceil: return helper("std::ceil", {asDouble(node.first)});
    case Op::Sqrt: return helper("std::sqrt", {asDouble(node.first)});
    default: return helper("nearest", {asDouble(node.first)});
    }
}

ExpressionWriter::Text ExpressionWriter::logical(const Node& node) {
    const Text first = truth(node.first);
    if (node.op == Op::Choose) {
        return {fmt::format("{} ? {} : {}", first.within(Binding::Or), write(node.second).within(Binding::Or),
                            write(node.third).within(Binding::Choice)),
                Binding::Choice};
    }
    const auto comparesWholes = [this](ExprId id) {
        const Node& side = (*code_)[id];
        const Type compared = side.op >= Op::Less && side.op <= Op::NotEqual ? (*code_)[side.first].type : side.type;
        return compared == Type::Int || compared == Type::String;
    };
    blueprint_->sheet.use("mayBeObvious", comparesWholes(node.first) && comparesWholes(node.second));
    // Compilers ask for brackets where && and || meet.
    const Binding own = node.op == Op::And ? Binding::And : Binding::Or;
    const auto operand = [own](const Text& text) {
        return text.within(text.binding == own ? own : Binding::Comparison);
    };
    return {fmt::format("{} {} {}", operand(first), node.op == Op::And ? "&&" : "||", operand(truth(node.second))),
            own};
}

ExpressionWriter::Text ExpressionWriter::binary(const Node& node) {
    const Type operands = node.type == Type::Bool ? (*code_)[node.first].type : node.type;
    const Text first = converted(node.first, operands);
    const Text right = converted(node.second, operands);
    // C++ leaves the order of operands open, so the left one is held where that would show.
    const bool isHeld = draws(node.first) && draws(node.second);
    const Text left = isHeld ? Text{fmt::format("left{}", ++heldOperands_)} : first;
    Text result;
    blueprint_->sheet.use("mayBeObvious", left.text == right.text || node.op >= Op::BitAnd);
    if (node.type == Type::Bool) {
        const Binding loosest = operands == Type::Bool ? Binding::Primary : Binding::Sum;
        // In a crowd the type of `vars` is open, and compilers take `vars.x <` for the start of a template.
        const bool looksLikeTemplate = node.op == Op::Less && blueprint_->sheet.uses("crowd") && site_ != Site::Sieve &&
                                       left.text.find("vars.") != std::string::npos && !left.text.ends_with(')');
        result = {fmt::format("{} {} {}", looksLikeTemplate ? '(' + left.text + ')' : left.within(loosest),
                              symbolOf(node.op), right.within(loosest)),
                  Binding::Comparison};
    } else {
        result = node.type == Type::Int ? onInts(node, left, right) : onReals(node, left, right);
    }
    return isHeld ? Text{fmt::format("[&] {{ const auto {} = {}; return {}; }}()", left.text, first.text, result.text)}
                  : result;
}

ExpressionWriter::Text ExpressionWriter::onInts(const Node& node, const Text& left, const Text& right) {
    static const std::map<Op, std::string_view> helpers{
        {Op::Add, "plus"},      {Op::Subtract, "minus"}, {Op::Multiply, "times"},      {Op::Remainder, "modulo"},
        {Op::Min, "lesserInt"}, {Op::Max, "greaterInt"}, {Op::ShiftLeft, "shiftLeft"}, {Op::ShiftRight, "shiftRight"}};
    const Node& divisor = (*code_)[node.second];
    const bool isPlainRemainder = node.op == Op::Remainder && divisor.op == Op::Constant && divisor.constant > 0;
    if (helpers.contains(node.op) && !isPlainRemainder) {
        return helper(helpers.at(node.op), {left.text, right.text});
    }
    return {fmt::format("{} {} {}", left.within(Binding::Unary), symbolOf(node.op), right.within(Binding::Unary)),
            isPlainRemainder ? Binding::Product : Binding::Choice};
}

ExpressionWriter::Text ExpressionWriter::onReals(const Node& node, const Text& left, const Text& right) {
    switch (node.op) {
    case Op::Min: return helper("lesser", {left.text, right.text});
    case Op::Max: return helper("greater", {left.text, right.text});
    case Op::Pow: return helper("power", {left.text, right.text});
    case Op::Remainder: return helper("std::fmod", {left.text, right.text});
    case Op::Multiply:
    case Op::Divide: // By a power of two, that too may become a product.
        return {fmt::format("rounded({} {} {})", left.within(Binding::Product), symbolOf(node.op),
                            right.within(Binding::Unary))};
    default:
        return {fmt::format("{} {} {}", left.within(Binding::Sum), symbolOf(node.op), right.within(Binding::Product)),
                Binding::Sum};
    }
}

ExpressionWriter::Text ExpressionWriter::helper(std::string_view name,
                                                std::initializer_list<std::string_view> arguments) {
    blueprint_->sheet.use(name.starts_with("std::") ? "cmath" : name);
    return {fmt::format("{}({})", name, join(arguments, ", "))};
}

} // namespace tickfsm::codegen
