// Times recording, time travel and playing at full speed in the real window. Needs a display, and Linux for memory.
#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/random_chart.hpp"

#include <QApplication>
#include <QTabBar>

namespace {

using namespace tickfsm;
using namespace tickfsm::bench;

constexpr std::size_t million = 1'000'000;

void runFor(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

/// To random moments, with a transition selected so that each is explained too.
void timeJumps(app::Session& session) {
    test::Dice dice(1);
    std::vector<double> times(200);
    std::ranges::generate(times, [&] {
        return painted(
            [&] { session.run.goTo(session.run.history().first() + dice.below(session.run.history().size())); });
    });
    std::ranges::sort(times);
    fmt::print("a jump {:.1f} ms, at the 95th percentile {:.1f} ms", times[100], times[190]);
}

void timeFullSpeed(app::MainWindow& window) {
    constexpr std::chrono::seconds time{2};
    app::Session& session = window.session();
    session.run.goTo(session.run.history().end());
    const std::uint64_t before = session.run.snapshot().ticks;
    int frames = 0;
    bool isNew = false;
    const QObject counting;
    QObject::connect(&session.run, &app::Run::changed, &counting, [&isNew] { isNew = true; });
    QObject::connect(&window.canvas(), &app::Canvas::painted, &counting,
                     [&] { frames += std::exchange(isNew, false) ? 1 : 0; });
    session.transport.setSpeedIndex(static_cast<int>(app::Transport::speeds.size()) - 1);
    session.transport.setPlaying(true);
    runFor(time);
    session.transport.setPlaying(false);
    fmt::print("; at full speed {} frames and {} ticks a second\n", frames / time.count(),
               (session.run.snapshot().ticks - before) / time.count());
}

void timeChart(const QString& chart) {
    app::SystemClock clock;
    app::MainWindow window(clock);
    window.tabs().open(chart);
    window.show();
    app::Session& session = window.session();
    session.document.finishCompiling();
    runFor(std::chrono::milliseconds(300));

    const double before = peakMiB(QCoreApplication::applicationPid());
    const double recording = painted([&] { session.run.tick(million); });
    fmt::print("  a million ticks: {:.0f} ms and {:.1f} MiB, of which {} are kept\n", recording,
               peakMiB(QCoreApplication::applicationPid()) - before, session.run.history().size() - 1);
    session.document.select(session.document.structure().transitions().front().element->key);
    session.breakpoints.setWatches({"health"});
    auto* views = window.findChild<QTabBar*>("views");
    for (const int view : {0, 1}) {
        views->setCurrentIndex(view);
        fmt::print("  with {}: ", views->tabText(view).toStdString());
        timeJumps(session);
        fmt::print("\n");
    }
    for (const int view : {1, 0}) {
        views->setCurrentIndex(view);
        fmt::print("  with {}", views->tabText(view).toStdString());
        timeFullSpeed(window);
    }
    fmt::print("  with all {} kept: ", session.run.history().size());
    timeJumps(session);

    runFor(std::chrono::seconds(1));
    const std::clock_t used = std::clock();
    runFor(std::chrono::seconds(2));
    fmt::print("\n  paused for 2 s: {:.1f} ms of processor time\n",
               1000.0 * static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC);
}

} // namespace

int main(int argc, char** argv) {
    const test::Workspace work;
    keepSettingsIn(work);
    const QApplication application(argc, argv);
    app::applySavedTheme();
    work.write("large.scxml", test::largeChart(1000));
    for (const QString& chart :
         {QString(SOURCE_DIR "/resources/examples/guard.scxml"),
          QString(SOURCE_DIR "/resources/examples/lively_figure.scxml"), pathIn(work, "large.scxml")}) {
        fmt::print("{}\n", chart.section('/', -1).toStdString());
        timeChart(chart);
    }
}
