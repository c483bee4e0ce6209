#pragma once

#include "app/debugger/on_demand.hpp"
#include "app/debugger/run.hpp"
#include "core/analysis/figures.hpp"

namespace tickfsm::app {

/// Statistics of many runs from the start, with the queries and the host's variables as they are under Inputs.
class Simulation : public OnDemand {
    Q_OBJECT

public:
    struct Outcome {
        ProgramPtr program;
        analysis::Statistics statistics;
        analysis::Tables tables;
    };

    Simulation(const Document& document, const Run& run);

    void runAgain() override;
    void setSize(std::uint64_t ticks, std::uint64_t runs);
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
    [[nodiscard]] std::uint64_t runs() const { return runs_; }

    /// The latest, which may be of the chart before an edit. Null if there is none.
    [[nodiscard]] const std::shared_ptr<const Outcome>& outcome() const { return outcome_; }
    [[nodiscard]] Job& job() { return job_; }

private:
    /// The lines that give a new machine what the user has set.
    [[nodiscard]] sim::Scenario settings() const;
    void followInputs();
    void start(std::uint64_t ticks, std::uint64_t runs);

    const Document* document_;
    const Run* run_;
    std::uint64_t ticks_ = 1000;
    std::uint64_t runs_ = 100;
    /// Null unless they are wanted, and the chart can run.
    ProgramPtr program_;
    std::vector<std::uint32_t> hostsVariables_;
    sim::Scenario settings_;
    std::shared_ptr<const Outcome> outcome_;
    Job job_;
};

} // namespace tickfsm::app
