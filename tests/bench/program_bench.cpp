// Times the two programs as users meet them, on FigureAI and on large charts. Needs a display, and Linux for memory.
#include "app/canvas/arranging.hpp"
#include "app/canvas/canvas.hpp"
#include "app/canvas/drawing.hpp"
#include "app/document/property.hpp"
#include "app/shell/main_window.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/random_chart.hpp"

#include <fmt/core.h>

#include <QApplication>
#include <QProcess>
#include <QThread>

#include <algorithm>

namespace {

using namespace tickfsm;
using namespace tickfsm::bench;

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
        peak = std::max(peak, peakMiB(window.processId()));
        window.kill();
        window.waitForFinished();
        return time;
    });
    fmt::print("  window: launch {:.0f} ms, {:.0f} MiB\n", launch, peak);
}

/// The real window, in which each time includes painting the result.
class WindowTimer {
public:
    explicit WindowTimer(const QString& chart) {
        window_.tabs().open(chart);
        window_.show();
        document().finishCompiling();
        for (int turn = 0; turn < 20; ++turn) {
            painted([] { QThread::msleep(5); });
        }
    }

    /// At each zoom from the whole chart to 200%, and gives the worst of their 95th percentiles.
    void frames() {
        const std::vector<app::BoxId> state{middleState()};
        std::array<double, 3> worst{};
        scene().fit();
        const double least = scene().camera().zoom();
        for (int step = 0; least * std::pow(1.3, step) <= 2; ++step) {
            const double zoom = least * std::pow(1.3, step);
            scene().zoomTo(zoom);
            scene().centreOn(scene().diagram().nodes[state.front()].rect.center());
            const std::array<std::function<void(double)>, 3> moves{
                [&](double sign) { scene().pan(QPointF(7, 5) * sign); },
                [&](double sign) { scene().zoomTo(zoom * (1 + (0.03 * sign))); },
                [&](double sign) { app::previewMove(scene(), state, QPointF(10, 10) * sign); }};
            for (std::size_t move = 0; move < moves.size(); ++move) {
                std::array<double, 20> times{};
                for (std::size_t frame = 0; frame < times.size(); ++frame) {
                    times.at(frame) = painted([&] { moves.at(move)(frame % 2 == 0 ? 1 : -1); });
                }
                std::ranges::sort(times);
                worst.at(move) = std::max(worst.at(move), times[18]);
            }
            scene().cancelPreview();
        }
        fmt::print("  window: frames of pan {:.1f} ms, zoom {:.1f} ms, drag {:.1f} ms\n", worst[0], worst[1], worst[2]);
    }

    /// At 100%, and with the whole chart in view.
    void edits() {
        const Key state = document().structure().keyOf(middleState());
        const Key transition = document()
                                   .structure()
                                   .transitions()[document().structure().transitionsFrom(middleState()).front()]
                                   .element->key;
        const auto type = [this](Key element, const std::string& text) {
            document().edit("Type", [&](const model::Structure& now) {
                return app::withText(now, app::property::mainText(now, element), text)->chart;
            });
        };
        const std::vector<std::pair<const char*, std::function<void()>>> edits{
            {"move", [&] { app::moveSelection(scene(), {10, 0}); }},
            {"add", [&] { app::addState(scene(), none, scene().visible().center()); }},
            {"connect", [&] { app::connectStates(scene(), state, document().structure().keyOf(0)); }},
            {"rename", [&] { type(state, "Renamed"); }},
            {"label", [&] { type(transition, "go [fuel > 1] / start()"); }},
            {"verdict",
             [&] {
                 document().edit("Verdict", [&](const auto& now) {
                     return model::setVerdict(now, {middleState(), 0}, Verdict::Redirect, 2);
                 });
             }},
            {"delete",
             [&] { document().edit("Delete", [&](const auto& now) { return model::remove(now, {state}); }); }}};
        for (const bool isWhole : {false, true}) {
            std::string line;
            double worstUndo = 0;
            for (const auto& [name, edit] : edits) {
                std::vector<double> undos;
                const double time = medianOf(7, [&, &edit = edit] {
                    document().select(state);
                    isWhole ? scene().fit() : scene().zoomTo(1), scene().reveal(state);
                    settle();
                    const double made = painted(edit);
                    settle();
                    undos.push_back(painted([&] { document().undoStack().undo(); }));
                    return made;
                });
                std::ranges::sort(undos);
                worstUndo = std::max(worstUndo, undos[undos.size() / 2]);
                line += fmt::format(" {} {:.1f},", name, time);
            }
            fmt::print("  window: edits {} in ms:{} slowest undo {:.1f}\n", isWhole ? "with all in view" : "at 100%",
                       line, worstUndo);
        }
    }

    void tickAndTidy() {
        document().select(app::Selection{});
        settle();
        const double tick = medianOf(7, [&] { return painted([&] { window_.session().run.tick(); }); });
        const double tidy = painted([&] {
            scene().tidy();
            scene().layoutJob().wait();
        });
        scene().fit();
        settle();
        fmt::print("  window: tick {:.1f} ms, Tidy {:.0f} ms, and after that:\n", tick, tidy);
    }

    void saveAs(const QString& path) const { std::ignore = window_.session().file.saveAs(path); }

private:
    void settle() {
        document().finishCompiling();
        painted([] {});
    }

    [[nodiscard]] app::Document& document() const { return window_.session().document; }
    [[nodiscard]] app::Scene& scene() const { return window_.canvas().scene(); }
    [[nodiscard]] StateId middleState() const { return nextId(document().structure().states()) * 101 / 200; }

    app::SystemClock clock_;
    app::MainWindow window_{clock_};
};

/// In a process of its own, so that its memory is its own.
void timeWindow(const QString& chart, const QString& tidied) {
    WindowTimer timer(chart);
    timer.frames();
    timer.edits();
    timer.tickAndTidy();
    timer.frames();
    timer.edits();
    timer.saveAs(tidied);
    fmt::print("  window: {:.0f} MiB at most in all this\n", peakMiB(QCoreApplication::applicationPid()));
}

void timeCommandLine(const QString& chart, const QString& output) {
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
    fmt::print("  command line: 10 ticks {:.1f} ms, a million as JSON {:.0f} ms, as text {:.0f} ms, export {:.1f} ms, "
               "layout {:.0f} ms\n",
               time({"run", chart, "--ticks", "10"}), time({"run", chart, "--ticks", "1000000", "--format", "jsonl"}),
               time({"run", chart, "--ticks", "1000000"}), time({"export", chart, "-o", output + ".hpp"}),
               time({"layout", chart, "-o", output + ".scxml", "--force"}));
}

} // namespace

int main(int argc, char** argv) {
    const test::Workspace work;
    const auto path = [&work](std::string_view name) { return pathIn(work, name); };
    keepSettingsIn(work);
    const QApplication application(argc, argv);
    app::applySavedTheme();
    if (const QStringList arguments = QCoreApplication::arguments(); arguments.size() == 3) {
        timeWindow(arguments[1], arguments[2]);
        return 0;
    }
    qputenv("QT_LOGGING_RULES", "tickfsm.startup.info=true");

    using enum test::Reach;
    for (const auto& [states, reach] :
         {std::pair{0U, Nearby}, {1'000U, Nearby}, {1'000U, Anywhere}, {10'000U, Nearby}, {10'000U, Anywhere}}) {
        fmt::print("{}\n", states == 0
                               ? "FigureAI"
                               : fmt::format("{} states, targets {}", states, reach == Nearby ? "nearby" : "anywhere"));
        work.write("chart.scxml", test::largeChart(states, reach));
        const QString chart = states == 0 ? SOURCE_DIR "/resources/examples/figure_ai.scxml" : path("chart.scxml");
        timeLaunch(states == 0 ? QStringList{} : QStringList{chart});
        std::fflush(stdout);
        QProcess::execute(QCoreApplication::applicationFilePath(), {chart, path("tidied.scxml")});
        timeLaunch({path("tidied.scxml")});
        timeCommandLine(chart, path("output"));
    }
}
