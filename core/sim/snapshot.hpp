#pragma once

#include "core/compile/entry.hpp"
#include "core/compile/program.hpp"
#include "core/sim/event_queue.hpp"

namespace tickfsm::sim {

/// The clock stops here, after 285 years, so that a double holds every moment exactly.
inline constexpr Duration endOfTime{std::int64_t{1} << 53U};

/// The generator of `fsm:weight` and `Math.random()`. It is one word, so that each of many agents can have its own.
class Random {
public:
    explicit Random(std::uint32_t seed = 0) : state_(mix(seed)) {}

    /// In the middle of its sequence.
    static Random at(std::uint32_t state) {
        Random random;
        random.state_ = state;
        return random;
    }

    /// The seed from which it would begin where it is now. Each step of `mix` is undone in turn.
    [[nodiscard]] std::uint32_t seed() const {
        std::uint32_t bits = (state_ ^ state_ >> 16U) * 0x7ED1B41DU;
        bits = (bits ^ bits >> 13U ^ bits >> 26U) * 0xA5CB9243U;
        return bits ^ bits >> 16U;
    }

    /// At least 0, and below 1.
    float next() { return static_cast<float>(mix(state_ += 0x9E3779B9U) >> 8U) * 0x1p-24F; }

private:
    static constexpr std::uint32_t mix(std::uint32_t bits) {
        bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;
        bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
        return bits ^ bits >> 16U;
    }

    std::uint32_t state_;
};

/// Everything about a machine that lasts from one input to the next.
struct Snapshot {
    struct Timer {
        /// When its `after` and its cooldown run out.
        Duration due{};
        Duration ready{};
        /// Since its source was last entered.
        bool wasTaken = false;
    };

    Snapshot() = default;
    /// Before the start.
    explicit Snapshot(const compiler::Program& program, std::uint32_t seed = 0);

    /// In document order. Empty before the start.
    std::vector<StateId> leaves;
    Duration now{};
    std::uint64_t ticks = 0;
    Random random;
    /// Variables and the answers to queries.
    std::vector<expr::Value> values;
    /// The event that was processed last.
    expr::StringId eventName = 0;
    std::vector<expr::Value> eventFields;
    std::vector<Duration> enteredAt;
    std::vector<Timer> timers;
    compiler::EntryPlanner::Memories memories;
    EventQueue delayed;
};

/// The same machine in an edited chart. It keeps its states, variables, timers, histories and delayed events wherever
/// they still exist, and runs no action. If none of its states does, it has no leaves, and needs a start.
/// `losses` is told in words of whatever could not be kept.
Snapshot carryOver(const Snapshot& snapshot, const compiler::Program& from, const compiler::Program& to,
                   std::vector<std::string>* losses = nullptr);

/// The variable or query of `to` that is the same as one of `from`, even if it has been renamed. `none` if it is gone.
std::uint32_t sameVariable(const compiler::Program& from, std::uint32_t variable, const compiler::Program& to);

} // namespace tickfsm::sim
