#include "app/debugger/simulation.hpp"

#include "core/analysis/relevance.hpp"

#include <bit>

namespace tickfsm::app {
namespace {

/// This many come first, so that the picture keeps up with a weight that is being dragged.
constexpr std::uint64_t glimpseTicks = 1000;
constexpr std::uint64_t glimpseRuns = 100;

bool areSame(const sim::Scenario& one, const sim::Scenario& other) {
    const auto settingOf = [](const sim::Scenario::Line& line) {
        const sim::Input& input = std::get<sim::Scenario::Give>(line.command).input;
        return std::pair{input.subject, std::bit_cast<std::uint64_t>(input.values.front())};
    };
    return one.seed == other.seed && std::ranges::equal(one.lines, other.lines, {}, settingOf, settingOf);
}

} // namespace

Simulation::Simulation(const Document& document, const Run& run) : document_(&document), run_(&run) {
    connect(document_, &Document::compiled, this, &Simulation::runAgain);
    connect(run_, &Run::changed, this, &Simulation::followInputs);
}

void Simulation::setSize(std::uint64_t ticks, std::uint64_t runs) {
    ticks_ = ticks;
    runs_ = runs;
    runAgain();
}

sim::Scenario Simulation::settings() const {
    sim::Scenario scenario{.seed = run_->seed(), .lines = {}, .code = {}};
    for (const std::uint32_t variable : hostsVariables_) {
        if (const expr::Value value = run_->snapshot().values[variable];
            value != run_->program()->initialValues[variable]) {
            scenario.lines.push_back({sim::Scenario::Give{sim::Input::set(variable, value)}});
        }
    }
    return scenario;
}

void Simulation::followInputs() {
    if (program_ && program_ == run_->program() && !run_->isRemote() && !areSame(settings(), settings_)) {
        runAgain();
    }
}

void Simulation::runAgain() {
    job_.cancel();
    program_ = isWanted() && run_->program() == document_->program() ? document_->program() : nullptr;
    if (!program_) {
        outcome_.reset();
        emit changed();
        return;
    }
    const std::vector<bool> isAssigned = analysis::assignedVariables(*program_);
    hostsVariables_.clear();
    for (std::uint32_t variable = 0; variable < isAssigned.size(); ++variable) {
        if (!isAssigned[variable]) {
            hostsVariables_.push_back(variable);
        }
    }
    settings_ = settings();
    start(std::min(ticks_, glimpseTicks), std::min(runs_, glimpseRuns));
}

void Simulation::start(std::uint64_t ticks, std::uint64_t runs) {
    job_.start(false, [this, program = program_,
                       experiment = analysis::Experiment{settings_, ticks, runs}](const Job::Progress& progress) {
        analysis::Statistics statistics = analysis::simulate(*program, experiment, progress);
        analysis::Tables tables = analysis::tablesOf(*program, statistics);
        return [this, ticks = experiment.ticks, runs = experiment.runs,
                outcome = std::make_shared<const Outcome>(Outcome{program, std::move(statistics), std::move(tables)})] {
            outcome_ = outcome;
            if (ticks != ticks_ || runs != runs_) {
                start(ticks_, runs_);
            }
            emit changed();
        };
    });
}

} // namespace tickfsm::app
