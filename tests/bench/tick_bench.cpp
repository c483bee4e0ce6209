// A tick of FigureAI three ways: as a hand-written switch, with the library, and as an exported header.
#include "figure_ai.hpp"

#include <tickfsm/state_machine.hpp>

#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

using Figure = FigureAI::State;

/// The least work that a game could do: one instruction, inlined.
struct InlinedGame {
    std::uint64_t sum = 0;

    void makeFigureStandUp() { sum += 3; }
    void makeFigureSitDown() { sum ^= 5U; }
};

/// The same in functions of their own, as when a game has them in another file.
struct CalledGame {
    std::uint64_t sum = 0;

    [[gnu::noinline]] void makeFigureStandUp() { sum += 3; }
    [[gnu::noinline]] void makeFigureSitDown() { sum ^= 5U; }
};

template <class Game>
struct HandWritten {
    using Owner = Game;

    HandWritten(Figure initial, Game& itsGame) : state(initial), game(&itsGame) {}

    void tick() {
        switch (state) {
        case Figure::Sitting:
            game->makeFigureStandUp();
            state = Figure::Standing;
            break;
        case Figure::Standing:
            game->makeFigureSitDown();
            state = Figure::Sitting;
            break;
        case Figure::Walking: break;
        }
    }

    Figure state;
    Game* game;
};

constexpr Figure getNextState(Figure state) {
    return state == Figure::Standing ? Figure::Sitting : Figure::Standing;
}

template <class Game>
struct Library {
    struct Owner : Game {
        bool switchState(Figure oldState, Figure newState) {
            using tickfsm::change;
            switch (change(oldState, newState)) {
            case change(Figure::Sitting, Figure::Standing): Game::makeFigureStandUp(); return true;
            case change(Figure::Standing, Figure::Sitting): Game::makeFigureSitDown(); return true;
            default: return false;
            }
        }
    };

    Library(Figure initial, Owner& delegate) : machine(initial, &delegate) {}

    void tick() { machine.updateFSM(); }

    tickfsm::StateMachine<Figure, Owner> machine;
};

template <class Game>
struct Exported {
    struct Owner : Game, FigureAI::AcceptAll {};

    Exported(Figure initial, Owner& itsDelegate) : delegate(&itsDelegate) {
        machine.start(itsDelegate);
        machine.force(itsDelegate, initial);
    }

    void tick() { machine.updateFSM(*delegate); }

    FigureAI machine;
    Owner* delegate;
};

/// Ticks figures in random states, as a frame of a game does. With few, the processor learns their pattern.
template <class Machine>
void ticks(benchmark::State& timer) {
    typename Machine::Owner game;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): each way gets the same figures.
    std::vector<Machine> figures{{Figure::Sitting, game}};
    while (std::ssize(figures) < timer.range(0)) {
        figures.emplace_back(static_cast<Figure>(random() % 3), game);
    }
    while (timer.KeepRunningBatch(timer.range(0))) {
        for (Machine& figure : figures) {
            figure.tick();
        }
        benchmark::DoNotOptimize(game.sum);
        benchmark::ClobberMemory();
    }
}

template <class Game>
void registerWays(const std::string& calls) {
    for (const auto& [way, run] : {std::pair{"switch", &ticks<HandWritten<Game>>},
                                   {"library", &ticks<Library<Game>>},
                                   {"exported", &ticks<Exported<Game>>}}) {
        benchmark::RegisterBenchmark((calls + ' ' + way).c_str(), run)
            ->Arg(1)
            ->Arg(100)
            ->Arg(100'000)
            ->MinTime(0.1)
            ->Repetitions(7);
    }
}

/// Prints each way's best time beside the hand-written switch's.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            auto& times = best_[{name.substr(0, name.find(' ')), std::stoi(run.run_name.args)}];
            double& best = times.try_emplace(name.substr(name.find(' ') + 1), 1e9).first->second;
            best = run.run_type == Run::RT_Iteration ? std::min(best, run.GetAdjustedCPUTime()) : best;
        }
    }

    void Finalize() override {
        std::puts("calls    figures  switch   library          exported");
        for (auto& [row, time] : best_) {
            std::printf("%-7s  %7d  %.2f ns", row.first.c_str(), row.second, time["switch"]);
            for (const char* way : {"library", "exported"}) {
                std::printf("  %.2f ns (%.2fx)", time[way], time[way] / time["switch"]);
            }
            std::puts("");
        }
    }

private:
    std::map<std::pair<std::string, int>, std::map<std::string, double>> best_;
};

} // namespace

int main(int argc, char** argv) {
    // By turns, so that a slow second of the machine does not fall on one way alone.
    std::string byTurns = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, byTurns.data());
    ++argc;
    benchmark::Initialize(&argc, arguments.data());
    registerWays<CalledGame>("called");
    registerWays<InlinedGame>("inlined");
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
