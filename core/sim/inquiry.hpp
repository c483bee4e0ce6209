// What the interpreter found as it selected and decided, for when somebody asks why.
#pragma once

#include "core/sim/snapshot.hpp"

#include <optional>

namespace tickfsm::sim {

enum class Cause : std::uint8_t {
    Chosen,
    JustRejected, ///< It has no event, and has been rejected since the clock last moved.
    TooEarly,
    CoolingDown,
    Spent, ///< A timeout that has been taken since its source was entered.
    GuardFalse,
    NoWeight,
    LostDraw,
    LostConflict,
};

struct Inquiry {
    /// A variable, a query, a field or the like, and the value that an expression found there.
    struct Reading {
        expr::Node node;
        expr::Value value = 0;
    };

    /// One look for transitions.
    struct Selection {
        /// Its event's name. Nothing for those that need no event.
        std::optional<expr::StringId> event;
        Duration time{};
        std::vector<StateId> leaves;
        std::uint32_t firstFinding = 0;
        /// The place in `Record::microsteps` of the one that follows from it, or else of the next.
        std::uint32_t microstep = 0;
    };

    /// A later one about the same transition overrules an earlier. Those that had no turn have one only if they could
    /// not have been chosen either.
    struct Finding {
        TransitionId transition = none;
        Cause cause = Cause::Chosen;
        TransitionId rival = none;
        /// Until its timer runs out.
        Duration left{};
        /// In its draw.
        float chance = 1;
        bool hadTurn = true;
        compiler::Range readings{};
    };

    struct RuleTest {
        /// Into `Record::outcomes`.
        std::uint32_t outcome = 0;
        RuleId rule = none;
        bool holds = false;
        compiler::Range readings{};
    };

    /// Asks for the machine as it is right after this microstep.
    std::optional<std::size_t> wantedMicrostep{};
    std::optional<Snapshot> afterMicrostep{};

    std::vector<Selection> selections{};
    std::vector<Finding> findings{};
    std::vector<RuleTest> ruleTests{};
    std::vector<Reading> readings{};
};

} // namespace tickfsm::sim
