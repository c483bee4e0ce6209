// Expressions once they have been typed, and the names that they can use.
#pragma once

#include "core/base/ids.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::expr {

/// The numbers are in order of width.
enum class Type : std::uint8_t { Int, Float, Double, Bool, String };

constexpr bool isNumber(Type type) {
    return type <= Type::Double;
}
std::string_view typeName(Type type);
std::optional<Type> parseType(std::string_view name);

/// A value of any type. A double holds each exactly: a bool is 0 or 1, and a string is its place in `Symbols::strings`.
/// So 0 is every type's default, and false as a condition.
using Value = double;

using ExprId = std::uint32_t;
using StringId = std::uint32_t;

// clang-format off
enum class Op : std::uint8_t {
    Constant, Variable, Field, EventName, In, Elapsed, Dt, Random,
    Convert, Not, Negate, Complement, Abs, Floor, Ceil, Round, Sqrt,
    And, Or, Choose,
    Add, Subtract, Multiply, Divide, Remainder, Min, Max, Pow,
    Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual,
    BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight,
};
// clang-format on

struct Node {
    /// For `Elapsed` in a rule: the state is the proposal's old one.
    static constexpr StateId oldState = none - 1;

    Op op = Op::Constant;
    Type type = Type::Double;
    /// Operands. For `Variable`, `Field`, `In` and `Elapsed`, `first` is what is read.
    std::uint32_t first = none;
    ExprId second = none;
    ExprId third = none;
    Value constant = 0;
};

using Code = std::vector<Node>;

/// Visits each node of an expression, which may be `none`.
void forEachNode(const Code& code, ExprId id, const auto& visit) {
    if (id == none) {
        return;
    }
    const Node& node = code[id];
    visit(node);
    if (node.op > Op::Random) {
        for (const ExprId operand : {node.first, node.second, node.third}) {
            forEachNode(code, operand, visit);
        }
    }
}

/// What an expression was before it was widened to a double, which loses nothing.
inline ExprId beforeWidening(const Code& code, ExprId id) {
    return code[id].op == Op::Convert && code[id].type == Type::Double ? code[id].first : id;
}

/// Names in the order in which they were added.
class NameTable {
public:
    std::uint32_t add(std::string_view name);
    /// `none` if it is not there.
    [[nodiscard]] std::uint32_t find(std::string_view name) const;
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] std::vector<std::string_view> views() const { return {names_.begin(), names_.end()}; }
    [[nodiscard]] const std::map<std::string, std::uint32_t, std::less<>>& sorted() const { return ids_; }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::uint32_t, std::less<>> ids_;
};

struct Symbols {
    struct Variable {
        Type type = Type::Double;
        /// The host answers it, and the chart cannot assign it.
        bool isQuery = false;
        /// None for a stub.
        Key declaration = Key::None;
    };

    Symbols() { strings.add(""); }

    NameTable variableNames;
    std::vector<Variable> variables;
    NameTable fieldNames;
    std::vector<Type> fields;
    NameTable strings;

    /// Adds the field, as a double, if it is new.
    std::uint32_t field(std::string_view name);
    /// As it would be written in an expression. Without `quoted`, a string is bare.
    [[nodiscard]] std::string print(Value value, Type type, bool quoted = true) const;
};

} // namespace tickfsm::expr
