#pragma once

#include "core/codegen/blueprint.hpp"

namespace tickfsm::codegen {

/// The chart's expressions as C++ that gives the interpreter's results to the last bit.
class ExpressionWriter {
public:
    /// Where the text will stand.
    enum class Site : std::uint8_t { Guard, Action, Sieve };

    /// `oldState` is the state whose time `elapsed()` gives in a rule.
    explicit ExpressionWriter(Blueprint& blueprint, Site site = Site::Guard, std::string oldState = "from")
        : blueprint_(&blueprint), code_(&blueprint.program.code), site_(site), oldState_(std::move(oldState)) {}

    std::string value(expr::ExprId id) { return write(id).text; }
    std::string asDouble(expr::ExprId id) { return converted(id, expr::Type::Double).text; }
    std::string condition(expr::ExprId id) { return truth(id).text; }
    /// A number of milliseconds as a `Time`.
    std::string milliseconds(expr::ExprId id);
    /// A condition that can stand beside others, joined by `&&`.
    std::string conjunct(expr::ExprId id) { return truth(id).within(Binding::And); }

    std::string constant(expr::Value value, expr::Type type);
    std::string_view typeName(expr::Type type);
    /// Whether it draws a number, so that it matters when it is worked out.
    [[nodiscard]] bool draws(expr::ExprId id) const;

private:
    /// From the tightest. C++'s bit operators bind in ways that surprise, so they count as looser than all.
    enum class Binding : std::uint8_t { Primary, Unary, Product, Sum, Comparison, And, Or, Choice };

    struct Text {
        std::string text;
        Binding binding = Binding::Primary;

        [[nodiscard]] std::string within(Binding loosest) const { return binding <= loosest ? text : '(' + text + ')'; }
    };

    Text write(expr::ExprId id);
    Text truth(expr::ExprId id);
    Text converted(expr::ExprId id, expr::Type type);
    Text literal(expr::Value value, expr::Type type);
    Text read(const expr::Node& node);
    Text unary(const expr::Node& node);
    Text logical(const expr::Node& node);
    Text binary(const expr::Node& node);
    Text onInts(const expr::Node& node, const Text& left, const Text& right);
    Text onReals(const expr::Node& node, const Text& left, const Text& right);
    /// A call of one of the header's own functions, which is thereby used.
    Text helper(std::string_view name, std::initializer_list<std::string_view> arguments);

    Blueprint* blueprint_;
    const expr::Code* code_;
    Site site_;
    std::string oldState_;
    int heldOperands_ = 0;
};

/// Conjuncts as the condition of an `if`, with its brackets.
std::string allOf(const std::vector<std::string>& conjuncts);

/// `2 * second`.
std::string timeText(Duration duration);

} // namespace tickfsm::codegen
