// Why a transition fired or did not, in one sentence. It only puts into words what the interpreter has found.
#pragma once

#include "core/sim/inquiry.hpp"
#include "core/sim/record.hpp"

#include <string>

namespace tickfsm::sim {

struct Why {
    TransitionId transition = none;
    /// Whether it was taken as drawn, or ran its actions.
    bool fired = false;
    std::string text{};

    // Where to look.
    bool isAboutGuard = false;
    RuleId rule = none;
    TransitionId rival = none;
};

/// About the input up to and including this microstep, or with `none` about all of it.
Why explain(const compiler::Program& program, const Record& record, const Inquiry& inquiry, TransitionId transition,
            std::uint32_t microstep = none);

/// For each proposal, and each transition of an active state that was waiting for the event or for none, in order.
std::vector<Why> explainAll(const compiler::Program& program, const Record& record, const Inquiry& inquiry);

/// "Idle → Aim on alarm". Where several join the same two states, its timeout and its guard follow.
std::string describeTransition(const compiler::Program& program, TransitionId transition);

} // namespace tickfsm::sim
