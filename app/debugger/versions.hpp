#pragma once

#include "app/debugger/history.hpp"

namespace tickfsm::app {

/// What is the same in an earlier and a later version of a chart, whatever has been renamed or moved.
class Versions {
public:
    Versions(const compiler::Program& earlier, const compiler::Program& later);

    /// Nothing if it names what is gone.
    [[nodiscard]] std::optional<Step> translate(const Step& step) const;
    /// Whether the proposals, verdicts, calls, states and variables are the same.
    [[nodiscard]] bool agree(const sim::Record& earlier, const sim::Record& later) const;

private:
    [[nodiscard]] StateId stateFor(StateId state) const;
    /// Nothing for a string that the later version does not have.
    [[nodiscard]] std::optional<sim::Value> valueFor(sim::Value value, expr::Type type) const;
    // Each is false if what it is given has no place in the later version.
    bool carry(sim::Value value, expr::Type from, expr::Type to, sim::Value& carried) const;
    bool translateSend(const Step& step, Step& same) const;

    [[nodiscard]] bool isSame(sim::Value earlier, expr::Type type, sim::Value later) const;
    [[nodiscard]] bool agreeOnCalls(const sim::Record& earlier, const sim::Record& later) const;

    const compiler::Program* earlier_;
    const compiler::Program* later_;
    std::vector<std::uint32_t> variables_;
};

/// "tick 3: “A → B accepted” before, and “A → B rejected” now".
std::string describeDifference(const Moment& earlier, const Moment& later);

} // namespace tickfsm::app
