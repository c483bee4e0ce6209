// What being watched costs a program, and how many machines a window keeps up with.
#include "figure_ai.hpp"
#include "guard.hpp"

#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "tests/bench/measuring.hpp"

#include <tickfsm/live.hpp>

#include <QApplication>
#include <QElapsedTimer>

namespace {

using namespace tickfsm;
using namespace std::chrono_literals;

struct Host {
    std::uint64_t sum = 0;

    template <class State>
    bool switchState(State /*oldState*/, State /*newState*/) {
        return true;
    }
    [[gnu::noinline]] void makeFigureStandUp() { sum += 3; }
    [[gnu::noinline]] void makeFigureSitDown() { sum ^= 5U; }
    [[nodiscard]] bool canSeePlayer() const { return sum % 500 < 100; }
    void playSound(const char* /*sound*/) { ++sum; }
    void dropLoot(int /*arrows*/) { ++sum; }
};

void waitUntil(const std::function<bool()>& holds) {
    while (!holds()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// Nanoseconds for a tick that makes a decision. `drain` runs between rounds, each of which fits the link's buffer.
template <class Machine>
double timeOfTick(Machine& machine, const std::function<void()>& drain) {
    constexpr int ticks = 100'000;
    Host host;
    machine.start(host);
    return bench::medianOf(21, [&] {
        drain();
        return bench::millisecondsOf([&] {
                   for (int tick = 0; tick < ticks; ++tick) {
                       machine.updateFSM(host);
                       asm volatile("" : : "r"(&machine) : "memory");
                   }
               }) *
               1e6 / ticks;
    });
}

void timeDecisions() {
    const live::Link link("Bench");
    FigureAI plain;
    live::Watched<FigureAI> watched(link, "figure");
    const double alone = timeOfTick(plain, [] {});
    const double unattached = timeOfTick(watched, [] {});

    live::Connection editor(live::findPrograms().at(0));
    editor.send({live::wire::Kind::Watch, 1});
    std::uint64_t lost = 0;
    const double attached = timeOfTick(watched, [&] {
        for (int quiet = 0; quiet < 20; ++quiet, std::this_thread::sleep_for(1ms)) {
            editor.poll([&](const live::Message& message) {
                const auto* saved = std::get_if<live::Saved>(&message.body);
                lost += saved != nullptr ? saved->lostInputs : 0;
                quiet = 0;
            });
        }
    });
    fmt::print("a decision: {:.1f} ns; {:.1f} ns more with nobody attached; {:.1f} ns more attached, with {} lost\n",
               alone, unattached - alone, attached - alone, lost);
}

/// All of the machines are sent to the window and decoded there, and one is shown.
void watchMany(std::size_t count) {
    constexpr int frames = 300;
    const live::Link link("Bench");
    std::vector<live::Watched<Guard>> guards;
    while (guards.size() < count) {
        guards.emplace_back(link, "guard " + std::to_string(guards.size()), static_cast<std::uint32_t>(guards.size()));
    }
    app::SystemClock clock;
    app::Programs programs;
    app::MainWindow window(clock);
    window.show();
    programs.want(window);
    waitUntil([&] { return !programs.all().empty() && programs.all().begin()->second->machines().size() == count; });
    const std::string path = programs.all().begin()->first;
    window.session().watching.attach(programs, path, {1, "guard 0"}, [](const QString&) { return std::nullopt; });
    std::size_t introduced = 0;
    std::uint64_t inputs = 0;
    QObject::connect(&programs, &app::Programs::received, [&](const std::string&, const live::Message& message) {
        introduced += std::holds_alternative<live::Introduction>(message.body) ? 1U : 0U;
        inputs += std::holds_alternative<live::Given>(message.body) ? 1U : 0U;
    });
    for (std::uint32_t machine = 2; machine <= count; ++machine) {
        programs.open(path)->send({live::wire::Kind::Watch, machine});
    }
    waitUntil([&] { return introduced == count; });

    int painted = 0;
    QObject::connect(&window.canvas(), &app::Canvas::painted, &window, [&] { ++painted; });
    QElapsedTimer timer;
    timer.start();
    const std::jthread game([&] {
        Host host;
        std::ranges::for_each(guards, [&](auto& guard) { guard.start(host); });
        auto next = std::chrono::steady_clock::now();
        for (int frame = 0; frame < frames; ++frame, ++host.sum) {
            std::ranges::for_each(guards, [&](auto& guard) { guard.updateFSM(host, 16'667us); });
            std::this_thread::sleep_until(next += 16'667us);
        }
    });
    QObject::connect(&programs, &app::Programs::polled, &window, [&] { window.canvas().update(); });
    waitUntil([&] { return timer.elapsed() > (frames * 1000 / 60) + 200; });
    fmt::print("{} machines at 60 ticks a second: {} of {} inputs arrived, at {:.0f} frames a second\n", count, inputs,
               count * (frames + 1), painted * 1000.0 / static_cast<double>(timer.elapsed()));
}

} // namespace

int main(int argc, char** argv) {
    const test::Workspace work;
    bench::keepSettingsIn(work);
    const QApplication application(argc, argv);
    app::applySavedTheme();
    timeDecisions();
    watchMany(1000);
    watchMany(10'000);
}
