// The end of a program that has `Machine`, `Delegate`, `Switch`, `Msm`, `PeerVars` and `eventCount`. It prints the
// checksum after as many events as its argument says, and then the time of an event for each: inlined, and then called.
#pragma once

#include "tests/bench/header/contest.hpp"

#include <random>

struct Exported {
    Machine machine;

    void start(Delegate& delegate, PeerVars& /*vars*/) { machine.start(delegate); }
    /// As with its peers, the loop calls the machine with nothing between.
    [[gnu::always_inline]] void send(Delegate& delegate, PeerVars& /*vars*/, int event) {
        machine.send(delegate, static_cast<Machine::Event>(event));
    }
};

/// As in a game whose handler is a function of its own, so that nothing stays in registers between events.
template <class Contestant>
struct Called : Contestant {
    [[gnu::noinline]] void send(Delegate& delegate, PeerVars& vars, int event) {
        Contestant::send(delegate, vars, event);
    }
};

/// The machine and the delegate live outside the loop, as they would in a game.
template <class Contestant>
[[gnu::noinline]] void sendAll(Contestant& machine, Delegate& delegate, PeerVars& vars,
                               const std::vector<std::uint8_t>& events) {
    for (const std::uint8_t event : events) {
        machine.send(delegate, vars, event);
    }
}

template <class Contestant>
contest::Lap lap(const std::vector<std::uint8_t>& events) {
    Contestant machine;
    Delegate delegate;
    PeerVars vars;
    machine.start(delegate, vars);
    const double time = contest::nanosecondsOf([&] { sendAll(machine, delegate, vars, events); });
    return {time, delegate.sum};
}

int main(int /*argc*/, char** argv) {
    std::mt19937 random(1);
    std::vector<std::uint8_t> events(4'000'000);
    std::generate(events.begin(), events.end(), [&] { return static_cast<std::uint8_t>(random() % eventCount); });
    std::printf("%.0f",
                static_cast<double>(lap<Exported>({events.begin(), events.begin() + std::atoi(argv[1])}).checksum));
    const auto on = [&events](auto play) { return [&events, play] { return play(events); }; };
    for (const double time : contest::run(9, events.size(),
                                          {on(lap<Exported>), on(lap<Switch>), on(lap<Msm>), on(lap<Called<Exported>>),
                                           on(lap<Called<Switch>>), on(lap<Called<Msm>>)})) {
        std::printf(" %f", time);
    }
}
