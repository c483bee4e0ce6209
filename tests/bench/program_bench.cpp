// Times the two programs as users meet them, on FigureAI and on large charts. Needs a display, and Linux for memory.
#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "core/base/files.hpp"
#include "tests/support/random_chart.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

#include <QApplication>
#include <QProcess>

#include <algorithm>

namespace {

using namespace tickfsm;

double medianOf(int runs, const std::function<double()>& measure) {
    std::vector<double> values(static_cast<std::size_t>(runs));
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double millisecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double medianTime(const std::function<void()>& work) {
    return medianOf(7, [&] { return millisecondsOf(work); });
}

double peakMiB(const QProcess& process) {
    const std::string status = test::contentsOf(fmt::format("/proc/{}/status", process.processId()));
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

/// From starting the process to its first painted canvas.
void timeLaunch(const QStringList& charts) {
    double peak = 0;
    const double launch = medianOf(7, [&] {
        QProcess window;
        window.setReadChannel(QProcess::StandardError);
        const double time = millisecondsOf([&] {
            window.start(BUILD_DIR "/bin/tickfsm", charts);
            while (!window.readAll().contains("ready")) {
                if (!window.waitForReadyRead()) {
                    throw std::runtime_error("the window did not open");
                }
            }
        });
        window.waitForFinished(300);
        peak = std::max(peak, peakMiB(window));
        window.kill();
        window.waitForFinished();
        return time;
    });
    fmt::print("  window: launch {:.0f} ms, {:.0f} MiB\n", launch, peak);
}

/// Each includes painting the result.
void timeWindow(const QString& chart) {
    app::SystemClock clock;
    app::MainWindow window(clock);
    window.open(chart);
    window.show();
    const auto painted = [](const std::function<void()>& change) {
        return medianTime([&] {
            change();
            QCoreApplication::processEvents();
        });
    };
    painted([] {});
    app::Session& session = window.session();
    app::Scene& scene = window.canvas().scene();
    const std::vector state{session.document.structure().keyOf(0)};
    const double panWhole = painted([&] { scene.pan({1, 1}); });
    scene.zoomTo(1);
    scene.reveal(state.front());
    const double tick = painted([&] { session.run.tick(); });
    const double pan = painted([&] { scene.pan({1, 1}); });
    const double drag = painted([&] { scene.previewMove(state, {1, 1}); });
    const double edit = painted([&] {
        scene.previewMove(state, {1, 1});
        scene.commitMove(state);
    });
    fmt::print("  window: tick {:.1f} ms, pan {:.1f} ms (all in view {:.1f} ms), drag {:.1f} ms, edit {:.1f} ms\n",
               tick, pan, panWhole, drag, edit);
}

void timeCommandLine(const QString& chart, const QString& header) {
    const auto time = [](const QStringList& arguments) {
        return medianTime([&] {
            QProcess cli;
            cli.setStandardOutputFile(QProcess::nullDevice());
            cli.start(BUILD_DIR "/bin/tickfsm-cli", arguments);
            if (!cli.waitForFinished() || cli.exitCode() != 0) {
                throw std::runtime_error(cli.readAllStandardError().toStdString());
            }
        });
    };
    fmt::print("  command line: 10 ticks {:.1f} ms, a million as JSON {:.0f} ms, as text {:.0f} ms, export {:.1f} ms\n",
               time({"run", chart, "--ticks", "10"}), time({"run", chart, "--ticks", "1000000", "--format", "jsonl"}),
               time({"run", chart, "--ticks", "1000000"}), time({"export", chart, "-o", header}));
}

} // namespace

int main(int argc, char** argv) {
    const test::Workspace work;
    const auto path = [&work](std::string_view name) { return QString::fromStdString(toUtf8(work / name)); };
    qputenv("XDG_CONFIG_HOME", path("settings").toUtf8());
    qputenv("XDG_RUNTIME_DIR", path("").toUtf8());
    std::filesystem::permissions(work / "", std::filesystem::perms::owner_all);
    const QApplication application(argc, argv);
    app::applySavedTheme();
    qputenv("QT_LOGGING_RULES", "tickfsm.startup.info=true");

    for (const std::size_t states : {0U, 1'000U, 10'000U}) {
        fmt::print("{}\n", states == 0 ? "FigureAI" : fmt::format("{} states", states));
        work.write("chart.scxml", test::largeChart(states));
        const QString chart = states == 0 ? SOURCE_DIR "/resources/examples/figure_ai.scxml" : path("chart.scxml");
        timeLaunch(states == 0 ? QStringList{} : QStringList{chart});
        timeWindow(chart);
        timeCommandLine(chart, path("chart.hpp"));
    }
}
