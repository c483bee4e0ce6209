// What goes into a machine, and what it did about it.
#pragma once

#include "core/base/ids.hpp"
#include "core/base/numbers.hpp"
#include "core/expr/code.hpp"

#include <tickfsm/state_machine.hpp>

#include <cstdint>
#include <tuple>
#include <variant>
#include <vector>

namespace tickfsm::sim {

using expr::Value;

/// Something that a real program did to its machine during an input: it wrote a variable, answered a query in a new
/// way, or sent an event from inside its delegate.
struct Meddling {
    /// How many calls, logs, questions to the host and decisions came before it.
    std::uint32_t after = 0;
    bool isSend = false;
    /// As for an input.
    std::uint32_t subject = none;
    std::vector<Value> values{};

    bool operator==(const Meddling&) const = default;
};

struct Input {
    /// `Resume` does nothing. It marks where the record of a real program sets in, after `subject` inputs were lost.
    enum class Kind : std::uint8_t { Start, Tick, Wait, Send, Force, Set, Resume };
    /// A machine that is written in code makes its own proposals. The `subject` of its tick is a transition, or this.
    static constexpr std::uint32_t noProposal = none - 1;

    Kind kind = Kind::Start;
    /// The event of a `Send` (`none` if only `*` matches it), the state of a `Force`, or the variable of a `Set`.
    std::uint32_t subject = none;
    Duration dt{};
    /// The one value of a `Set`. For a `Send`, none or one for each of the chart's fields.
    std::vector<Value> values{};
    std::vector<Meddling> meddlings{};

    [[nodiscard]] bool isTold() const { return kind == Kind::Tick && subject != none; }

    static Input tick(Duration dt) { return {.kind = Kind::Tick, .dt = dt}; }
    static Input wait(Duration dt) { return {.kind = Kind::Wait, .dt = dt}; }
    static Input send(EventId event) { return {.kind = Kind::Send, .subject = event}; }
    static Input force(StateId state) { return {.kind = Kind::Force, .subject = state}; }
    static Input set(std::uint32_t variable, Value value) {
        return {.kind = Kind::Set, .subject = variable, .values = {value}};
    }

    bool operator==(const Input&) const = default;
};

/// What `switchState` returns: yes or no, or the state to go to.
using Answer = std::variant<bool, StateId>;

enum class Decider : std::uint8_t { Table, Host, Conflict };
enum class Fault : std::uint8_t { None, Loop, QueueFull };

/// A selected transition and what became of it. With the verdict `Unchanged` it was no proposal, and only ran its
/// actions.
struct Outcome : Decision<StateId> {
    TransitionId transition = none;
    /// The rule that matched, or `none`.
    RuleId rule = none;
    /// The state that a redirect names.
    StateId target = none;
    Decider by = Decider::Table;
    /// The leaf that the host was asked about, or `none`.
    StateId asked = none;
    /// Where its calls begin in `Record::calls`.
    std::uint32_t firstCall = 0;

    bool operator==(const Outcome& other) const {
        const auto fields = [](const Outcome& each) {
            return std::tie(each.transition, each.from, each.proposed, each.to, each.verdict, each.rule, each.target,
                            each.by, each.firstCall);
        };
        return fields(*this) == fields(other);
    }
};

/// Transitions that were taken together. Each index is where its part of a list of the record begins.
struct Microstep {
    std::uint32_t firstOutcome = 0;
    std::uint32_t firstExited = 0;
    std::uint32_t firstEntered = 0;
    Duration time{};
};

struct MadeCall {
    CallId call = none;
    /// Where its values begin in `Record::arguments`.
    std::uint32_t firstArgument = 0;

    bool operator==(const MadeCall&) const = default;
};

struct Record {
    Input input;
    std::vector<Microstep> microsteps;
    std::vector<Outcome> outcomes;
    /// Logs too.
    std::vector<MadeCall> calls;
    std::vector<Value> arguments;
    std::vector<StateId> exited;
    std::vector<StateId> entered;

    std::vector<Value> valuesBefore;

    // After the input.
    Duration now{};
    std::uint64_t ticks = 0;
    std::vector<StateId> leaves;
    std::vector<Value> values;
    bool done = false;
    Fault fault = Fault::None;
    /// The invariants that do not hold.
    std::vector<std::uint32_t> breaches;

    [[nodiscard]] bool hasFailed() const { return fault != Fault::None || !breaches.empty(); }
};

} // namespace tickfsm::sim
