#pragma once

#include "core/expr/code.hpp"

#include <cstdint>

namespace tickfsm::expr {

/// As an `int` holds it: the low 32 bits.
constexpr Value wrapped(std::int64_t whole) {
    return static_cast<std::int32_t>(whole);
}

/// As a variable of this type stores it.
Value narrowed(Value value, Type type);

/// 0, NaN and '' are false.
constexpr bool isTrue(Value value) {
    return value > 0 || value < 0;
}

/// An operator that needs nothing but its operands. `right` is not used by one that has a single operand.
Value operate(Op op, Type type, Value left, Value right);

/// `read(node)` gives what only a machine knows: variables, fields, states, time and random numbers.
template <class Read>
Value evaluate(const Code& code, ExprId id, Read& read) {
    const Node& node = code[id];
    if (node.op <= Op::Random) {
        return node.op == Op::Constant ? node.constant : read(node);
    }
    const Value left = evaluate(code, node.first, read);
    switch (node.op) {
    case Op::And: return isTrue(left) && isTrue(evaluate(code, node.second, read)) ? 1 : 0;
    case Op::Or: return isTrue(left) || isTrue(evaluate(code, node.second, read)) ? 1 : 0;
    case Op::Choose: return evaluate(code, isTrue(left) ? node.second : node.third, read);
    default: return operate(node.op, node.type, left, node.second != none ? evaluate(code, node.second, read) : 0);
    }
}

/// Its value, if that depends on nothing but the variables for which `known(variable)` gives one.
template <class Known>
std::optional<Value> constantOf(const Code& code, ExprId id, const Known& known) {
    bool isKnown = true;
    const auto read = [&](const Node& node) {
        const std::optional<Value> value = node.op == Op::Variable ? known(node.first) : std::nullopt;
        isKnown = isKnown && value;
        return value.value_or(0);
    };
    const Value value = evaluate(code, id, read);
    return isKnown ? std::optional{value} : std::nullopt;
}

inline std::optional<Value> constantOf(const Code& code, ExprId id) {
    return constantOf(code, id, [](std::uint32_t /*variable*/) { return std::optional<Value>(); });
}

} // namespace tickfsm::expr
