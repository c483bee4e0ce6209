// Builds exported headers into a program, and holds what that does against the interpreter.
#pragma once

#include "core/sim/interpreter.hpp"

#include <string>
#include <vector>

namespace tickfsm::test {

/// One chart with its inputs and the host's answers, and what its header has to make of them.
class Trial {
public:
    /// A host that does not redirect has a `switchState` that returns `bool`.
    Trial(std::string name, compiler::Program program, std::uint32_t seed, bool redirects);

    /// With the inputs and the answers of a scenario, up to where it ends or fails.
    static Trial ofScenario(std::string name, const std::string& chart, std::string_view scenario);

    sim::Fault give(const sim::Input& input, const sim::Host& host);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const compiler::Program& program() const { return *program_; }
    [[nodiscard]] bool redirects() const { return redirects_; }
    [[nodiscard]] std::string script() const { return script_ + "-1\n"; }
    [[nodiscard]] const std::string& expected() const { return expected_; }

    /// Whether its crowd is compared with single machines too.
    bool withCrowd = false;
    /// Whether it is also recorded with a host that meddles, and that recording replayed.
    bool withRecording = false;

private:
    void describeSteps(const sim::Record& record);
    void describeMachine(const sim::Record& record);
    [[nodiscard]] std::string valueText(expr::Value value, expr::Type type) const;

    std::string name_;
    std::shared_ptr<const compiler::Program> program_;
    sim::Interpreter interpreter_;
    bool redirects_;
    std::string script_;
    std::string expected_;
};

struct Toolchain {
    /// With its options, other than the warnings.
    std::string compiler;
    /// What goes before the program's name. With "true" it is only built.
    std::string runner{};
    /// What the program includes first.
    std::string prelude{};
};

/// Empty if the headers and their stubs build without a warning, and do as the interpreter did.
std::string differences(const std::vector<Trial>& trials, const Toolchain& toolchain);

} // namespace tickfsm::test
