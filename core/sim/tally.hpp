#pragma once

#include "core/compile/program.hpp"

#include <array>
#include <bit>

namespace tickfsm::sim {

/// Counts of what machines did, which cost far less to keep than records. All are whole numbers, so their sums do not
/// depend on who played which run.
struct Tally {
    /// Stays of up to 15 ticks have a bin each. From there on, each bin is twice as wide as the one before.
    static constexpr std::size_t narrowBins = 16;
    static constexpr std::size_t binCount = 40;

    struct State {
        /// The ticks that ended with it active.
        std::uint64_t ticks = 0;
        std::uint64_t entries = 0;
        // Of the stays that came to an end.
        std::uint64_t stayTicks = 0;
        std::uint64_t stayMicroseconds = 0;
        std::uint64_t longestStay = 0;
        /// `Tally::ticks` when it was last entered.
        std::uint64_t since = 0;
        std::array<std::uint64_t, binCount> stays{};
    };
    /// By `Verdict`.
    using Verdicts = std::array<std::uint64_t, 4>;
    struct Rule {
        /// The proposals that it covered and no earlier rule decided.
        std::uint64_t tests = 0;
        /// What became of those that it decided.
        Verdicts verdicts{};
    };

    explicit Tally(const compiler::Program& program)
        : states(program.states.size()), transitions(program.transitions.size()), rules(program.rules.size()) {}

    void enter(StateId id) {
        ++states[id].entries;
        states[id].since = ticks;
    }

    void leave(StateId id, Duration time) {
        State& state = states[id];
        const std::uint64_t length = ticks - state.since;
        state.ticks += length;
        state.stayTicks += length;
        state.stayMicroseconds += static_cast<std::uint64_t>(time.count());
        state.longestStay = std::max(state.longestStay, length);
        ++state.stays[binOf(length)];
    }

    void count(TransitionId id, Verdict verdict, RuleId rule = none) {
        ++transitions[id][static_cast<std::size_t>(verdict)];
        if (rule != none) {
            ++rules[rule].verdicts[static_cast<std::size_t>(verdict)];
        }
    }

    static std::size_t binOf(std::uint64_t length) {
        const std::size_t doublings = std::bit_width(length / (2 * narrowBins));
        return length < narrowBins ? length : std::min(narrowBins + doublings, binCount - 1);
    }
    static std::uint64_t shortestIn(std::size_t bin) {
        return bin < narrowBins ? bin : std::uint64_t{narrowBins} << (bin - narrowBins);
    }

    /// Those that have ended. Whoever gives the ticks counts them.
    std::uint64_t ticks = 0;
    std::vector<State> states;
    std::vector<Verdicts> transitions;
    std::vector<Rule> rules;
};

} // namespace tickfsm::sim
