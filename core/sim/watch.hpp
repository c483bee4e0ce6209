#pragma once

#include "core/sim/interpreter.hpp"

namespace tickfsm::sim {

/// An expression of the user's own about a running machine: a watch, or a breakpoint's condition. It changes nothing.
class Watch {
public:
    static Result<Watch> compile(const compiler::Program& program, std::string_view text);

    [[nodiscard]] Value valueIn(Interpreter& machine) const { return machine.evaluate(code_, id_); }
    [[nodiscard]] std::string print(Value value) const { return symbols_.print(value, code_[id_].type); }

private:
    /// The program's, and any strings that only this has.
    expr::Symbols symbols_;
    expr::Code code_;
    expr::ExprId id_ = none;
};

} // namespace tickfsm::sim
