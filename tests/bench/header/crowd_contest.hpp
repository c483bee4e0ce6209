// The end of a program that has `Crowd`, `Delegate`, `Switch`, `Msm`, and `PeerVars` with `variableCount` floats,
// for which `varsAt` and `columnsOf` stand. It prints a line of times for each size and share.
#pragma once

#include "tests/bench/header/contest.hpp"

#include <array>
#include <random>

using Columns = std::array<float*, variableCount>;
using Frame = std::array<std::vector<float>, variableCount>;

/// Values for each frame, such that about this share of the agents changes state. The first frames, which are not
/// timed, spread the agents over the states.
std::vector<Frame> framesFor(std::size_t agents, double share, std::size_t spreading, std::size_t timed) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> anyValue(0, 100);
    std::vector<Switch> machines(agents);
    std::vector<Frame> frames(spreading + timed);
    for (Frame& frame : frames) {
        std::bernoulli_distribution changes(&frame < &frames[spreading] ? 0.7 : share);
        Columns columns{};
        for (std::size_t variable = 0; variable < variableCount; ++variable) {
            frame[variable].resize(agents);
            columns[variable] = frame[variable].data();
        }
        for (std::size_t agent = 0; agent < agents; ++agent) {
            const bool isWanted = changes(random);
            Switch after;
            for (int tries = 0; tries == 0 || (tries < 100 && (after.state != machines[agent].state) != isWanted);
                 ++tries) {
                std::for_each(columns.begin(), columns.end(), [&](float* column) { column[agent] = anyValue(random); });
                Delegate delegate;
                PeerVars vars = varsAt(columns, agent);
                (after = machines[agent]).send(delegate, vars, 0);
            }
            machines[agent] = after;
        }
    }
    return frames;
}

template <class Peer>
struct ListOf {
    explicit ListOf(std::size_t agents) : machines(agents) {
        for (std::size_t variable = 0; variable < variableCount; ++variable) {
            values[variable].resize(agents);
            columns[variable] = values[variable].data();
        }
        Delegate delegate;
        PeerVars vars = varsAt(columns, 0);
        std::for_each(machines.begin(), machines.end(), [&](Peer& machine) { machine.start(delegate, vars); });
    }

    [[gnu::noinline]] void tick(Delegate& delegate) {
        for (std::size_t agent = 0; agent < machines.size(); ++agent) {
            PeerVars vars = varsAt(columns, agent);
            machines[agent].send(delegate, vars, 0);
        }
    }

    std::vector<Peer> machines;
    Frame values;
    Columns columns{};
};

struct Exported {
    Exported(std::size_t agents, Crowd::Instructions instructions) : crowd(agents), columns(columnsOf(crowd)) {
        Delegate delegate;
        crowd.use(instructions);
        crowd.start(delegate);
    }

    [[gnu::noinline]] void tick(Delegate& delegate) { crowd.updateFSM(delegate, std::chrono::milliseconds(16)); }

    Crowd crowd;
    Columns columns;
};

template <class Contestant>
contest::Lap lap(Contestant contestant, const std::vector<Frame>& frames, std::size_t spreading) {
    Delegate delegate;
    double time = 0;
    for (const Frame& frame : frames) {
        for (std::size_t variable = 0; variable < variableCount; ++variable) {
            std::copy(frame[variable].begin(), frame[variable].end(), contestant.columns[variable]);
        }
        const double taken = contest::nanosecondsOf([&] { contestant.tick(delegate); });
        time += &frame < &frames[spreading] ? 0 : taken;
    }
    return {time, delegate.sum};
}

int main() {
    using Instructions = Crowd::Instructions;
    constexpr std::size_t spreading = 10;
    constexpr std::size_t timed = 6;
    for (const std::size_t agents : {100'000U, 1'000'000U}) {
        for (const double share : {0.02, 0.3}) {
            const std::vector<Frame> frames = framesFor(agents, share, spreading, timed);
            const auto ours = [&](Instructions each) {
                return [&, each] { return lap(Exported(agents, each), frames, spreading); };
            };
            const std::vector<double> times =
                contest::run(agents > 100'000 ? 3 : 9, agents * timed,
                             {[&] { return lap(ListOf<Switch>(agents), frames, spreading); },
                              [&] { return lap(ListOf<Msm>(agents), frames, spreading); }, ours(Crowd().instructions()),
                              ours(Instructions::Avx2), ours(Instructions::Sse2), ours(Instructions::Portable)});
            std::printf("%9zu %3.0f%% %7.2f %7.2f", agents, 100 * share, times[0], times[1]);
            for (std::size_t path = 2; path < times.size(); ++path) {
                std::printf(" %6.2f (%4.1fx)", times[path], std::min(times[0], times[1]) / times[path]);
            }
            std::printf("\n");
        }
    }
}
