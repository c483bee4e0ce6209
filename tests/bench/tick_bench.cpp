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

/// Stands in for the work that a game would do.
struct Game {
    std::uint64_t sum = 0;

    void makeFigureStandUp() { sum += 3; }
    void makeFigureSitDown() { sum ^= 5U; }
};

struct HandWritten {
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

struct Delegate : Game {
    static Figure getNextState(Figure state) { return state == Figure::Standing ? Figure::Sitting : Figure::Standing; }

    bool switchState(Figure oldState, Figure newState) {
        using tickfsm::change;
        switch (change(oldState, newState)) {
        case change(Figure::Sitting, Figure::Standing): makeFigureStandUp(); return true;
        case change(Figure::Standing, Figure::Sitting): makeFigureSitDown(); return true;
        default: return false;
        }
    }
};

struct Library {
    Library(Figure initial, Delegate& delegate) : machine(initial, &delegate) {}

    void tick() { machine.updateFSM(); }

    tickfsm::StateMachine<Figure, Delegate> machine;
};

struct Host : Game, FigureAI::AcceptAll {};

struct Exported {
    Exported(Figure initial, Host& itsHost) : host(&itsHost) {
        machine.start(itsHost);
        machine.force(itsHost, initial);
    }

    void tick() { machine.updateFSM(*host); }

    FigureAI machine;
    Host* host;
};

/// Ticks many figures in random states, as a frame of a game does. With few, the processor learns their pattern.
template <class Machine, class Owner>
void ticks(benchmark::State& timer) {
    Owner game;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): each way gets the same figures.
    std::vector<Machine> figures;
    figures.reserve(static_cast<std::size_t>(timer.range(0)));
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

/// Prints each way's best time beside the hand-written switch's.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                double& best =
                    best_[std::stoi(run.run_name.args)].try_emplace(run.run_name.function_name, 1e9).first->second;
                best = std::min(best, run.GetAdjustedCPUTime());
            }
        }
    }

    void Finalize() override {
        std::puts("ns a tick   figures  switch  library         exported");
        for (auto& [figures, time] : best_) {
            std::printf("%19d  %6.2f  %6.2f (%.2fx)  %6.2f (%.2fx)\n", figures, time["switch"], time["library"],
                        time["library"] / time["switch"], time["exported"], time["exported"] / time["switch"]);
        }
    }

private:
    std::map<int, std::map<std::string, double>> best_;
};

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    for (const auto& [name, run] : {std::pair{"switch", &ticks<HandWritten, Game>},
                                    {"library", &ticks<Library, Delegate>},
                                    {"exported", &ticks<Exported, Host>}}) {
        benchmark::RegisterBenchmark(name, run)->Arg(1)->Arg(100)->Arg(100'000)->MinTime(0.1)->Repetitions(7);
    }
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
