#include "core/analysis/verify.hpp"

#include "core/analysis/checks.hpp"
#include "core/analysis/dead_ends.hpp"
#include "core/analysis/fixes.hpp"
#include "core/analysis/witness.hpp"
#include "core/base/text.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

namespace tickfsm::analysis {
namespace {

using compiler::Program;

/// A machine that has failed may wander for ever, and what it does then counts for little.
constexpr std::uint64_t mostWorkPastFailures = 2'000'000;

/// The first transition of those that a loop keeps taking, or the last before a queue was full.
TransitionId culpritOf(const sim::Record& record) {
    const std::span outcomes = record.outcomes;
    if (outcomes.empty()) {
        return none;
    }
    return record.fault == sim::Fault::Loop
               ? std::ranges::min(outcomes.subspan(outcomes.size() / 2), {}, &sim::Outcome::transition).transition
               : outcomes.back().transition;
}

std::string listOf(const std::vector<std::uint32_t>& ids, const auto& nameOf) {
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> names;
    std::ranges::transform(std::span(ids).first(std::min(ids.size(), mostNamed)), std::back_inserter(names), nameOf);
    return join(names, ", ") + (ids.size() > mostNamed ? fmt::format(" and {} more", ids.size() - mostNamed) : "");
}

class Verifier {
public:
    Verifier(const Program& program, const VerifyOptions& options, const Progress& progress)
        : program_(&program), options_(options), progress_(progress), outlook_(program),
          relevance_(program, options.hostWrites), search_(relevance_, options.bounds, progress), deadEnds_(search_),
          isReached_(program.states.size()) {}

    Verification run() {
        const auto isNews = [isReached = std::span(isReached_)](const Stepper::Branch& branch) {
            return !std::ranges::all_of(branch.record.entered,
                                        [isReached](StateId state) { return isReached[state].load(); });
        };
        const auto visit = [this](Search::Edge edge, const Stepper::Branch& branch) {
            note(edge, branch);
            return true;
        };
        result_.ending = search_.run({isNews, visit});
        result_.samples = search_.describeSamples();
        search_.allowMoreTime(0.1);
        const std::optional<Ending> cutShort = deadEnds_.settle();
        result_.constants = relevance_.constants();
        addFailures();
        addUnreachables();
        addDeadEnds();
        result_.ending = result_.ending == Ending::Complete ? cutShort.value_or(Ending::Complete) : result_.ending;
        result_.findings.sort();
        describeCoverage();
        describeAssumptions();
        return std::move(result_);
    }

private:
    /// The first branch in which something went wrong.
    struct Failure {
        Search::Edge edge;
        bool hasScenario;
        std::string message;
        StateId leaf;
    };

    void note(Search::Edge edge, const Stepper::Branch& branch) {
        const sim::Record& record = branch.record;
        for (const StateId state : record.entered) {
            isReached_[state].store(true, std::memory_order_relaxed);
        }
        const bool hasScenario = branch.scenarioCanPlay && search_.hasScenario(edge.from);
        const auto keep = [&](auto& failures, const auto& key, const auto& describe) {
            if (const auto known = failures.find(key);
                known == failures.end() || (hasScenario && !known->second.hasScenario)) {
                failures.insert_or_assign(key, Failure{edge, hasScenario, describe(), record.leaves.front()});
            }
        };
        for (const std::uint32_t invariant : record.breaches) {
            keep(breaches_, invariant,
                 [&] { return sim::describeBreach(*program_, invariant, record.leaves, valuesAfter(branch)); });
        }
        if (record.fault != sim::Fault::None) {
            keep(faults_, std::pair{record.fault, culpritOf(record)},
                 [&] { return sim::describeFault(*program_, record.fault, record.leaves); });
        }
        if (record.hasFailed() && search_.isBeyondScenarios()) {
            search_.limitWork(mostWorkPastFailures);
        }
    }

    /// With its default for each query that was not asked.
    [[nodiscard]] std::vector<expr::Value> valuesAfter(const Stepper::Branch& branch) const {
        std::vector<expr::Value> values = branch.record.values;
        for (std::uint32_t variable = 0; variable < values.size(); ++variable) {
            values[variable] = relevance_.isAssigned(variable) ? values[variable] : program_->initialValues[variable];
        }
        for (const auto [variable, value] : branch.move.answers) {
            values[variable] = value;
        }
        return values;
    }

    void addFailures() {
        const model::Structure& structure = *program_->structure;
        const auto fill = [this](Finding* finding, const Failure& failure, const Goal& goal) {
            if (finding != nullptr) {
                finding->isError = true;
                finding->message = failure.message;
                confirm(*finding,
                        failure.hasScenario ? std::optional{search_.movesThrough(failure.edge)} : std::nullopt, goal);
            }
        };
        for (const auto& [invariant, failure] : breaches_) {
            fill(result_.findings.add(structure, "invariant", *program_->invariants[invariant].element, failure.leaf),
                 failure, [wanted = invariant](const sim::Record& record, std::string_view) {
                     return std::ranges::count(record.breaches, wanted) > 0;
                 });
        }
        for (const auto& [key, failure] : faults_) {
            const std::string_view code = sim::faultName(key.first);
            fill(key.second != none
                     ? addFor(*program_, key.second, code, result_.findings)
                     : result_.findings.add(structure, code, structure.elementOf(failure.leaf), failure.leaf),
                 failure,
                 [fault = key.first](const sim::Record& record, std::string_view) { return record.fault == fault; });
        }
    }

    void confirm(Finding& finding, const std::optional<std::vector<Move>>& moves, const Goal& goal) {
        finding.witness = moves ? witnessOf(relevance_, *moves, goal, progress_) : std::nullopt;
        if (!moves) {
            finding.message += fmt::format(" (no scenario can show it: it {})", search_.whyBeyondScenarios());
        } else if (!finding.witness) {
            finding.message += moves->empty() ? " (the way there is too long for a scenario)"
                                              : " (no seed was found for the draws that lead there)";
        }
    }

    void addUnreachables() {
        const model::Structure& structure = *program_->structure;
        for (StateId id = 0; id < isReached_.size(); ++id) {
            const compiler::State& state = program_->states[id];
            if (isReached_[id] || state.isHistory() || (state.parent != none && !isReached_[state.parent])) {
                continue;
            }
            if (!outlook_.reach.mayBeEntered(id)) {
                addUnreachable(outlook_, id, result_.findings);
            } else if (!result_.isExhaustive()) {
                result_.unreached.push_back(id);
            } else if (Finding* finding = result_.findings.add(structure, "unreachable", structure.elementOf(id), id)) {
                finding->message =
                    program_->nameOf(id) +
                    " can never be reached: transitions lead to it, but guards, rules or timers block every way there" +
                    proviso();
            }
        }
    }

    void addDeadEnds() {
        const model::Structure& structure = *program_->structure;
        const Configurations& found = search_.configurations();
        const auto shouldMoveOn = [this](StateId leaf) {
            return !program_->states[leaf].isFinal() && !outlook_.reach.isPermanent(leaf);
        };
        std::vector<bool> isTold(program_->states.size());
        for (std::uint32_t id = 1; id < found.size(); ++id) {
            if (!deadEnds_.has(id)) {
                continue;
            }
            search_.stepper().beginAt(found[id]);
            const std::vector<StateId> leaves = search_.stepper().leavesBefore();
            const auto leaf = std::ranges::find_if(leaves, shouldMoveOn);
            if (leaf == leaves.end() || isTold[*leaf]) {
                continue;
            }
            isTold[*leaf] = true;
            if (Finding* finding = result_.findings.add(structure, "stuck", structure.elementOf(*leaf), *leaf)) {
                finding->message =
                    fmt::format("the machine can get stuck in {}: from there on, no input ever changes its state{}",
                                sim::describeStates(*program_, leaves), proviso());
                finding->fix = fixes::makeFinal(*program_, *leaf);
                confirm(*finding, search_.hasScenario(id) ? std::optional{search_.movesTo(id)} : std::nullopt,
                        [wanted = found[id]](const sim::Record&, std::string_view configuration) {
                            return configuration.starts_with(wanted);
                        });
            }
        }
    }

    [[nodiscard]] std::string describeConstants() const {
        return listOf(result_.constants,
                      [this](std::uint32_t id) { return program_->symbols.variableNames.names()[id]; });
    }

    /// For a claim that something never happens.
    [[nodiscard]] std::string proviso() const {
        std::vector<std::string> parts;
        if (!result_.constants.empty()) {
            parts.push_back("the host does not write " + describeConstants());
        }
        if (relevance_.usesTime()) {
            parts.push_back("ticks last " + formatSeconds(program_->period));
        }
        return parts.empty() ? "" : ", as long as " + join(parts, " and ");
    }

    /// Empty where configurations did not all come in the order of their distance.
    [[nodiscard]] std::string describeDepth() const {
        if (search_.startAsks() || search_.explored() == 0 || !search_.hasScenario(search_.explored())) {
            return {};
        }
        std::size_t depth = 0;
        for (std::uint32_t id = search_.explored(); (id = search_.configurations().parentOf(id)) != 0;) {
            ++depth;
        }
        return fmt::format(", with runs of up to {} covered", countOf(depth, "input"));
    }

    void describeCoverage() {
        result_.configurations = search_.configurations().size() - 1;
        const std::string count = countOf(result_.configurations, "configuration");
        if (result_.ending == Ending::Complete) {
            result_.coverage = result_.samples.empty() ? fmt::format("Explored every behaviour: {}.", count)
                                                       : fmt::format("Explored {}, which may not be all.", count);
        } else if (result_.ending == Ending::Enough) {
            result_.coverage = fmt::format(
                "Explored {} up to each run's first failure. What follows those was too much to explore whole.",
                countOf(search_.countWithScenario() - 1, "configuration"));
        } else {
            result_.coverage = fmt::format("Incomplete: {} after {}{}.{}", whyCutShort(result_.ending, options_.bounds),
                                           count, describeDepth(), describeMostVaried());
        }
    }

    /// The variable with the most values in a sample of the configurations, if those are many. Else empty.
    [[nodiscard]] std::string describeMostVaried() const {
        constexpr std::uint32_t sampleSize = 1000;
        constexpr std::size_t many = 20;
        const Configurations& found = search_.configurations();
        Packing packing(relevance_, false);
        sim::Snapshot snapshot(*program_);
        std::vector<std::set<std::uint64_t>> seen(snapshot.values.size());
        for (std::uint32_t id = 1; id < found.size(); id += 1 + (found.size() / sampleSize)) {
            packing.unpack(found[id], snapshot);
            for (std::size_t variable = 0; variable < seen.size(); ++variable) {
                seen[variable].insert(std::bit_cast<std::uint64_t>(snapshot.values[variable]));
            }
        }
        const auto most = std::ranges::max_element(seen, {}, &std::set<std::uint64_t>::size);
        return most == seen.end() || most->size() < many
                   ? ""
                   : fmt::format(
                         " The variable with the most values was {}.",
                         program_->symbols.variableNames.names()[static_cast<std::size_t>(most - seen.begin())]);
    }

    void describeAssumptions() {
        result_.assumptions.emplace_back("the host lets the table's verdicts stand, and forces no state");
        if (!result_.constants.empty()) {
            result_.assumptions.push_back("the host never writes " + describeConstants());
        }
        if (relevance_.usesTime()) {
            result_.assumptions.push_back(
                fmt::format("time moves in ticks of {}, or to when a timer runs out", formatSeconds(program_->period)));
        }
    }

    const Program* program_;
    VerifyOptions options_;
    Progress progress_;
    Outlook outlook_;
    Relevance relevance_;
    Search search_;
    DeadEnds deadEnds_;
    /// Scouts read it.
    std::vector<std::atomic<bool>> isReached_;
    std::map<std::uint32_t, Failure> breaches_;
    std::map<std::pair<sim::Fault, TransitionId>, Failure> faults_;
    Verification result_;
};

} // namespace

std::vector<std::string> Verification::summary(const Program& program) const {
    std::vector<std::string> sentences{coverage};
    if (!samples.empty()) {
        sentences.push_back(fmt::format("Sampled: {}.", join(samples, "; ")));
    }
    if (!unreached.empty()) {
        sentences.push_back(
            fmt::format("Not reached so far: {}.", listOf(unreached, [&](StateId id) { return program.nameOf(id); })));
    }
    sentences.push_back(fmt::format("Assumed: {}.", join(assumptions, "; ")));
    return sentences;
}

Verification verify(const Program& program, const VerifyOptions& options, const Progress& progress) {
    return Verifier(program, options, progress).run();
}

} // namespace tickfsm::analysis
