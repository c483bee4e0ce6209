#include "core/analysis/witness.hpp"

namespace tickfsm::analysis {
namespace {

using compiler::Program;

constexpr double mostSeedsTried = 3e7;
constexpr int mostSeedsPlayed = 12;
constexpr std::uint32_t seedsSearched = 4;
constexpr std::uint64_t mostWorkForEach = 500'000;

class Replay {
public:
    Replay(const Relevance& relevance, std::uint32_t seed)
        : program_(&relevance.program()), packing_(relevance, false), machine_(*program_, seed),
          writer_(*program_, seed) {
        witness_.inputs.seed = seed;
    }

    std::optional<Witness> play(const std::vector<Move>& moves, const Goal& goal) {
        for (auto move = moves.begin(); move != moves.end() && !record_.hasFailed(); ++move) {
            make(*move);
        }
        std::string configuration;
        packing_.pack(machine_.snapshot(), configuration);
        if (!goal(record_, configuration)) {
            return std::nullopt;
        }
        witness_.text = writer_.finish().value_or("");
        return std::move(witness_);
    }

private:
    void make(const Move& move) {
        const bool isStart = move.input.kind == sim::Input::Kind::Start;
        for (const auto [variable, value] : move.answers) {
            if (!isStart && machine_.snapshot().values[variable] != value) {
                give(sim::Input::set(variable, value));
            }
        }
        // A timer that `Math.random()` has set runs for another time than it did in the search.
        const bool sleeps = move.input.kind == sim::Input::Kind::Wait && move.input.dt > Duration{};
        give(sleeps ? sim::Input::wait(untilNextTimer(*program_, machine_.snapshot())) : move.input);
        witness_.length += isStart ? 0 : 1;
    }

    void give(const sim::Input& input) {
        if (record_.hasFailed()) {
            return;
        }
        machine_.apply(input, {}, &record_);
        writer_.add(record_);
        if (input.kind != sim::Input::Kind::Start) {
            witness_.inputs.lines.push_back({sim::Scenario::Give{input}});
        }
    }

    const Program* program_;
    Packing packing_;
    sim::Interpreter machine_;
    sim::ScenarioWriter writer_;
    sim::Record record_;
    Witness witness_;
};

std::optional<Witness> withLuckySeed(const Relevance& relevance, const std::vector<Move>& moves, const Goal& goal) {
    std::vector<Move::Luck> luck;
    double chance = 1;
    for (const Move& move : moves) {
        for (const Move::Luck& each : move.luck) {
            luck.push_back(each);
            chance *= each.to - each.from;
        }
    }
    int played = 0;
    for (std::uint32_t seed = 0;
         seed < mostSeedsTried && chance * mostSeedsTried > 1 && played < (luck.empty() ? 1 : mostSeedsPlayed);
         ++seed) {
        sim::Random random(seed);
        const auto comesTrue = [&random](const Move::Luck& each) {
            const float drawn = random.next();
            return drawn >= each.from && drawn < each.to;
        };
        if (std::ranges::all_of(luck, comesTrue)) {
            if (std::optional<Witness> witness = Replay(relevance, seed).play(moves, goal)) {
                return witness;
            }
            ++played;
        }
    }
    return std::nullopt;
}

std::optional<Witness> searchWithSeed(const Relevance& relevance, std::uint32_t seed, const Goal& goal,
                                      const Progress& progress) {
    Search search(relevance, {}, [&](double /*share*/) { return !progress || progress(1); }, seed);
    search.limitWork(mostWorkForEach);
    const std::optional<Search::Edge> found = lookFor(goal, search).edge;
    const std::vector<Move> moves = found ? search.movesThrough(*found) : std::vector<Move>{};
    return moves.empty() ? std::nullopt : Replay(relevance, seed).play(moves, goal);
}

} // namespace

Sighting lookFor(const Goal& goal, Search& search) {
    std::optional<Search::Edge> found;
    const auto isNews = [&](const Stepper::Branch& branch) {
        return branch.scenarioCanPlay && goal(branch.record, branch.configuration);
    };
    const auto visit = [&](Search::Edge edge, const Stepper::Branch& branch) {
        found = !search.isBeyondScenarios() && isNews(branch) ? std::optional{edge} : std::nullopt;
        return !found && !search.isBeyondScenarios();
    };
    const Ending ending = search.run({isNews, visit});
    return {found, ending};
}

std::optional<Witness> witnessOf(const Relevance& relevance, const std::vector<Move>& moves, const Goal& goal,
                                 const Progress& progress) {
    if (moves.empty()) {
        return std::nullopt;
    }
    std::optional<Witness> witness = withLuckySeed(relevance, moves, goal);
    for (std::uint32_t seed = 0; !witness && seed < seedsSearched; ++seed) {
        witness = searchWithSeed(relevance, seed, goal, progress);
    }
    if (witness) {
        witness->isShortest = witness->length < moves.size(); // The first move is the start.
    }
    return witness;
}

} // namespace tickfsm::analysis
