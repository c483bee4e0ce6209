#pragma once

#include "core/codegen/behaviour.hpp"

namespace tickfsm::codegen {

/// The size and the name of the smallest unsigned type that holds `largest`.
std::size_t unsignedBytesFor(std::size_t largest);
std::string unsignedTypeFor(std::size_t largest);

/// Writes the members that every machine has, each only as far as this chart needs it: inputs, verdicts, settling.
class MachineryWriter {
public:
    /// `behaviour` has written its members.
    MachineryWriter(const compiler::Program& program, const Names& names, const BehaviourWriter& behaviour);

    void writeInputs(Code& out) const;
    void writePrivateTypes(Code& out) const;
    void writePrivateMembers(Code& out) const;

private:
    /// `check` returns early, and `steps` are what the input does before it settles.
    void writeInput(Code& out, std::string_view head, std::string_view check, std::string_view steps) const;
    [[nodiscard]] std::string tickSteps() const;
    /// Statements that run only if the input has not ended.
    [[nodiscard]] std::string unlessEnded(std::string_view statements) const;
    /// The same for statements that select a transition.
    [[nodiscard]] std::string selecting(std::string_view statements) const;

    void writeDeciding(Code& out) const;
    void writeSettling(Code& out) const;
    void writeData(Code& out) const;

    const compiler::Program* program_;
    const Names* names_;
    const BehaviourWriter* behaviour_;
    Features features_;
};

} // namespace tickfsm::codegen
