// What goes into a machine, and what it did about it.
#pragma once

#include "core/base/ids.hpp"
#include "core/base/numbers.hpp"

#include <tickfsm/state_machine.hpp>

#include <cstdint>
#include <variant>
#include <vector>

namespace tickfsm::sim {

struct Input {
    enum class Kind : std::uint8_t { Start, Tick, Wait, Send, Force };

    Kind kind = Kind::Start;
    /// The event of a `Send` (`none` if only `*` matches it), or the state of a `Force`.
    std::uint32_t subject = none;
    Duration dt{};

    static Input tick(Duration dt) { return {.kind = Kind::Tick, .dt = dt}; }
    static Input wait(Duration dt) { return {.kind = Kind::Wait, .dt = dt}; }
    static Input send(EventId event) { return {.kind = Kind::Send, .subject = event}; }
    static Input force(StateId state) { return {.kind = Kind::Force, .subject = state}; }
};

/// What `switchState` returns: yes or no, or the state to go to.
using Answer = std::variant<bool, StateId>;

/// A selected transition and what became of it. With the verdict `Unchanged` it was no proposal, and only ran its
/// calls.
struct Outcome : Decision<StateId> {
    TransitionId transition = none;
    /// The rule that matched, or `none`.
    RuleId rule = none;
    /// Whether the host's answer changed what the table said.
    bool byHost = false;
    /// Where its calls begin in `Record::calls`.
    std::uint32_t firstCall = 0;

    [[nodiscard]] bool hostWasAsked() const {
        return byHost || verdict == Verdict::Accept || verdict == Verdict::Redirect;
    }
};

/// Everything about a machine that lasts from one input to the next.
struct Snapshot {
    StateId active = none;
    Duration now{};
    std::uint64_t ticks = 0;

    bool operator==(const Snapshot&) const = default;
};

struct Record {
    Input input;
    Snapshot after;
    bool done = false;
    /// The fault `loop`: transitions without events never came to rest.
    bool looped = false;
    std::vector<Outcome> outcomes;
    std::vector<CallId> calls;
    std::vector<StateId> exited;
    std::vector<StateId> entered;
};

} // namespace tickfsm::sim
