// A small game with no picture of its own. Start it, and then choose Run > Attach in the editor.
// usage: demo_game [--frames N] [--fast] [--record FILE.tickrec]
#include "guard.hpp"
#include "lively_figure.hpp"

#include <tickfsm/live.hpp>
#include <tickfsm/state_machine.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

#include <string>
#include <thread>
#include <vector>

namespace {

using namespace std::chrono_literals;
using tickfsm::live::Link;
using tickfsm::live::Watched;

constexpr auto frameLength = 20ms;
constexpr int framesPerSecond = 50;

/// What the charts know nothing of.
struct World {
    int frame = 0;

    [[nodiscard]] int second() const { return frame / framesPerSecond; }
    [[nodiscard]] bool isRaining() const { return second() % 20 >= 10; }
    [[nodiscard]] bool isNight() const { return second() % 12 >= 8; }
};

/// A figure has reasons of its own for what the chart's table lets through.
struct Figure {
    using State = LivelyFigure::State;
    enum class Quirk : std::uint8_t { HatesRain, HasBadKnees, IsSleepy };

    Figure(const Link& link, const char* name, const World& itsWorld, Quirk itsQuirk)
        : mind(link, name, static_cast<std::uint32_t>(itsQuirk)), world(&itsWorld), quirk(itsQuirk) {}

    State switchState(State oldState, State newState) {
        switch (quirk) {
        case Quirk::HatesRain: return newState == State::Walking && world->isRaining() ? oldState : newState;
        case Quirk::HasBadKnees: return oldState == State::Sitting && ++tries % 3 != 0 ? oldState : newState;
        default: return world->isNight() && oldState != State::Sitting ? State::Sitting : newState;
        }
    }

    static void makeFigureStandUp() {}
    static void makeFigureSitDown() {}
    static void makeFigureWalk() {}
    void makeFigureCollapse() { mind.vars.energy += 20; } // Somebody brings it a drink.

    Watched<LivelyFigure> mind;
    const World* world;
    Quirk quirk;
    int tries = 0;
};

struct Garrison {
    const World* world;

    [[nodiscard]] bool switchState(std::size_t /*guard*/, Guard::State /*oldState*/, Guard::State newState) const {
        return newState != Guard::State::Doze || world->isNight();
    }
    [[nodiscard]] bool canSeePlayer(std::size_t guard) const {
        return (static_cast<std::size_t>(world->second()) + guard) % 30 >= 26;
    }
    static void playSound(std::size_t /*guard*/, const char* /*sound*/) {}
    static void dropLoot(std::size_t /*guard*/, int /*arrows*/) {}
};

// The gate is written in code, and has no chart.
enum class Gate : std::uint8_t { Shut, Rising, Open, Falling, Jammed };

const char* nameOf(Gate gate) {
    return std::array{"Shut", "Rising", "Open", "Falling", "Jammed"}.at(static_cast<std::size_t>(gate));
}

struct Gatekeeper {
    const World* world;

    static Gate getNextState(Gate gate) {
        return gate >= Gate::Falling ? Gate::Shut : static_cast<Gate>(static_cast<int>(gate) + 1);
    }

    [[nodiscard]] Gate switchState(Gate oldState, Gate newState) const {
        if (newState == Gate::Rising && world->isNight()) {
            return oldState;
        }
        return newState == Gate::Falling && world->isRaining() ? Gate::Jammed : newState;
    }
};

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments(argv, argv + argc);
    const auto option = [&](const char* name) { return std::find(arguments.begin(), arguments.end(), name); };
    const auto valueOf = [&](const char* name) {
        return arguments.end() - option(name) > 1 ? *(option(name) + 1) : "";
    };
    const long frames = std::strtol(valueOf("--frames").c_str(), nullptr, 10); // 0 is no limit.
    const std::string recording = valueOf("--record");

    const Link link = recording.empty() ? Link("Demo game", tickfsm::live::Control::Allowed)
                                        : Link("Demo game", tickfsm::live::RecordTo{recording});
    if (!link.works()) {
        std::fputs("demo_game: the link could not be opened\n", stderr);
    }

    World world;
    std::array<Figure, 3> figures{Figure(link, "Ada", world, Figure::Quirk::HatesRain),
                                  Figure(link, "Bo", world, Figure::Quirk::HasBadKnees),
                                  Figure(link, "Cy", world, Figure::Quirk::IsSleepy)};
    Garrison garrison{&world};
    Watched<GuardCrowd> guards(link, "The first of 1,000 guards", 1000);
    Gatekeeper keeper{&world};
    Watched<tickfsm::StateMachine<Gate, Gatekeeper>> gate(link, "Gate", Gate::Shut, &keeper, nameOf);

    for (Figure& figure : figures) {
        figure.mind.start(figure);
    }
    guards.start(garrison);
    for (; frames == 0 || world.frame < frames; ++world.frame) {
        guards.updateFSM(garrison, frameLength);
        if (world.frame % framesPerSecond == 0) { // The others think once a second.
            for (Figure& figure : figures) {
                figure.mind.updateFSM(figure, 1s);
            }
            gate.updateFSM();
        }
        std::this_thread::sleep_for(option("--fast") != arguments.end() ? 0ms : frameLength);
    }
    for (const Figure& figure : figures) {
        std::printf("%s with %d energy\n", LivelyFigure::name(figure.mind.state()), figure.mind.vars.energy);
    }
}
