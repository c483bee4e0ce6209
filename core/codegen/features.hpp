#pragma once

#include "core/compile/program.hpp"

#include <algorithm>

namespace tickfsm::codegen {

/// What a chart uses, and so what its header pays for.
struct Features {
    explicit Features(const compiler::Program& program) {
        const auto anyState = [&program](const auto& has) { return std::ranges::any_of(program.states, has); };
        using compiler::State;
        events = program.events.names().size() > 1;
        eventless = program.hasEventless;
        finals = anyState([](const State& state) { return state.isFinal(); });
        entryCalls = anyState([](const State& state) { return !state.onEntry.empty(); });
        tickCalls = program.hasTickActions;
        exitCalls = anyState([](const State& state) { return !state.onExit.empty(); });
    }

    /// Whether an input can have more to do after its first step.
    [[nodiscard]] bool settles() const { return events || eventless; }

    bool events;
    bool eventless;
    bool finals;
    bool entryCalls;
    bool tickCalls;
    bool exitCalls;
};

} // namespace tickfsm::codegen
