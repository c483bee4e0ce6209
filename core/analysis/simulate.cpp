#include "core/analysis/simulate.hpp"

#include "core/base/text.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using sim::Tally;

constexpr std::uint64_t inputsBetweenLooks = 1024;

/// What the threads have in common.
struct Shared {
    std::atomic<std::uint64_t> nextRun = 0;
    std::atomic<std::uint64_t> inputs = 0;
    std::atomic<bool> isCancelled = false;
};

class Worker {
public:
    Worker(const Program& program, const Experiment& experiment, Shared& shared)
        : program_(&program), experiment_(&experiment), shared_(&shared), result_{Tally(program)} {}

    Statistics work() {
        for (std::uint64_t run = 0; !result_.wasCancelled && (run = shared_->nextRun++) < experiment_->runs;) {
            play(run);
        }
        return std::move(result_);
    }

private:
    void play(std::uint64_t run) {
        const auto seed = static_cast<std::uint32_t>(experiment_->scenario.seed + run);
        Tally& tally = result_.tally;
        sim::Interpreter machine(*program_, seed);
        machine.setTally(&tally);
        const Result<void> played = sim::playWith(
            *program_, experiment_->scenario, machine,
            [&](const sim::Scenario::Give& line, const sim::Host& host) { return give(machine, line, host); });
        for (StateId state = 0; state < tally.states.size(); ++state) {
            tally.states[state].ticks += machine.isActive(state) ? tally.ticks - tally.states[state].since : 0;
        }
        ++result_.runs;
        if (!played && !result_.wasCancelled && result_.failedRuns++ == 0) {
            result_.firstFailure = {run, seed, played.error()};
        }
    }

    Result<void> give(sim::Interpreter& machine, const sim::Scenario::Give& line, const sim::Host& host) {
        const std::uint64_t ticks = line.input.kind == sim::Input::Kind::Tick ? 1 : 0;
        const bool hasInvariants = !program_->invariants.empty();
        for (std::uint64_t left = line.times; left > 0; --left) {
            if (ticks > 0 && machine.isDone()) {
                result_.tally.ticks += left;
                shared_->inputs += left;
                break;
            }
            const sim::Fault fault = machine.apply(line.input, host);
            result_.tally.ticks += ticks;
            const sim::Snapshot& now = machine.snapshot();
            if (fault != sim::Fault::None) {
                return failure(sim::describeFault(*program_, fault, now.leaves));
            }
            if (hasInvariants && (machine.findBreaches(line.input, breaches_), !breaches_.empty())) {
                return failure(sim::describeBreach(*program_, breaches_.front(), now.leaves, now.values));
            }
            if (++inputs_ % inputsBetweenLooks == 0 && isCancelled()) {
                return failure({});
            }
        }
        return {};
    }

    bool isCancelled() {
        shared_->inputs += inputsBetweenLooks;
        return result_.wasCancelled = shared_->isCancelled;
    }

    const Program* program_;
    const Experiment* experiment_;
    Shared* shared_;
    Statistics result_;
    std::uint64_t inputs_ = 0;
    std::vector<std::uint32_t> breaches_;
};

void addEach(auto& sums, const auto& more) {
    std::ranges::transform(sums, more, sums.begin(), std::plus());
}

void add(Statistics& sum, const Statistics& more) {
    for (std::size_t id = 0; id < sum.tally.states.size(); ++id) {
        Tally::State& state = sum.tally.states[id];
        const Tally::State& other = more.tally.states[id];
        for (const auto count : {&Tally::State::ticks, &Tally::State::entries, &Tally::State::stayTicks,
                                 &Tally::State::stayMicroseconds}) {
            state.*count += other.*count;
        }
        state.longestStay = std::max(state.longestStay, other.longestStay);
        addEach(state.stays, other.stays);
    }
    for (std::size_t id = 0; id < sum.tally.transitions.size(); ++id) {
        addEach(sum.tally.transitions[id], more.tally.transitions[id]);
    }
    for (std::size_t id = 0; id < sum.tally.rules.size(); ++id) {
        sum.tally.rules[id].tests += more.tally.rules[id].tests;
        addEach(sum.tally.rules[id].verdicts, more.tally.rules[id].verdicts);
    }
    sum.tally.ticks += more.tally.ticks;
    sum.runs += more.runs;
    sum.failedRuns += more.failedRuns;
    sum.wasCancelled = sum.wasCancelled || more.wasCancelled;
    if (more.firstFailure && (!sum.firstFailure || more.firstFailure->run < sum.firstFailure->run)) {
        sum.firstFailure = more.firstFailure;
    }
}

double inputsIn(const Experiment& experiment) {
    double inputs = 1;
    for (const sim::Scenario::Line& line : experiment.scenario.lines) {
        const auto* give = std::get_if<sim::Scenario::Give>(&line.command);
        inputs += give != nullptr ? static_cast<double>(give->times) : 0;
    }
    return inputs * static_cast<double>(experiment.runs);
}

} // namespace

double Statistics::shareOf(StateId state) const {
    return tally.ticks > 0 ? static_cast<double>(tally.states[state].ticks) / static_cast<double>(tally.ticks) : 0;
}

std::string Statistics::describeFailures() const {
    return firstFailure ? fmt::format("{} of {} ended early, the first with seed {}: {}", failedRuns,
                                      countOf(runs, "run"), firstFailure->seed, firstFailure->problem.message)
                        : "";
}

Statistics simulate(const Program& program, Experiment experiment, const Progress& progress) {
    experiment.scenario.lines.push_back({sim::Scenario::Give{sim::Input::tick(program.period), experiment.ticks}});
    const unsigned cores =
        experiment.threads > 0 ? experiment.threads : std::max(std::thread::hardware_concurrency(), 1U);
    Shared shared;
    std::vector<std::future<Statistics>> parts(std::min<std::uint64_t>(cores, experiment.runs));
    for (std::future<Statistics>& part : parts) {
        part = std::async(std::launch::async, [&] { return Worker(program, experiment, shared).work(); });
    }
    const double inputs = inputsIn(experiment);
    Statistics sum{Tally(program)};
    for (std::future<Statistics>& part : parts) {
        do {
            if (progress && !progress(std::min(static_cast<double>(shared.inputs) / inputs, 1.0))) {
                shared.isCancelled = true;
            }
        } while (part.wait_for(std::chrono::milliseconds(5)) == std::future_status::timeout);
        add(sum, part.get());
    }
    return sum;
}

} // namespace tickfsm::analysis
