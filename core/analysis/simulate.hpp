// Many runs of a chart, on every core.
#pragma once

#include "core/analysis/finding.hpp"
#include "core/sim/tally.hpp"

namespace tickfsm::analysis {

struct Experiment {
    /// Run `i` has its seed plus `i`.
    sim::Scenario scenario{};
    /// After the scenario.
    std::uint64_t ticks = 0;
    std::uint64_t runs = 1;
    /// 0 is one for each core.
    unsigned threads = 0;
};

struct Statistics {
    /// A run ends at a fault, a breach or a failed expectation. What it did until then is counted.
    struct Failure {
        std::uint64_t run = 0;
        std::uint32_t seed = 0;
        Diagnostic problem{};
    };

    sim::Tally tally;
    std::uint64_t runs = 0;
    std::uint64_t failedRuns = 0;
    std::optional<Failure> firstFailure{};
    /// If so, the figures are of what had been played by then.
    bool wasCancelled = false;

    /// Of all ticks, those that ended with it active. 0 if there were none.
    [[nodiscard]] double shareOf(StateId state) const;
    /// "3 of 100 runs ended early, the first with seed 7: ...". Empty if none did.
    [[nodiscard]] std::string describeFailures() const;
};

/// `progress` is called on this thread.
Statistics simulate(const compiler::Program& program, Experiment experiment, const Progress& progress = {});

} // namespace tickfsm::analysis
