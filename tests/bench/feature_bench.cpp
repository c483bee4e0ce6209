// Times each command of the window's menus and of the command line once, on nested charts of three sizes. It looks for
// whatever grows too fast, where the other benchmarks measure the usual work with care. Needs a display.
#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/benchmark_charts.hpp"

#include <QApplication>
#include <QMenuBar>

#include <map>

namespace {

using namespace tickfsm;
using namespace tickfsm::bench;

/// For each feature, its milliseconds at each size.
class Times {
public:
    void add(const std::string& feature, double milliseconds) {
        if (!cells_.contains(feature)) {
            order_.push_back(feature);
        }
        cells_[feature] += fmt::format("{:10.1f}", milliseconds);
    }
    void print() const {
        for (const std::string& feature : order_) {
            fmt::print("{:<76}{}\n", feature, cells_.at(feature));
        }
    }

private:
    std::vector<std::string> order_;
    std::map<std::string, std::string> cells_;
};

/// Those that ask nothing, and stay with the chart in front.
QList<QAction*> commandsIn(const QWidget& menu) {
    static const QStringList passedBy{"&File", "&Help", "&Panels"};
    QList<QAction*> commands;
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || action->text().endsWith("…") || passedBy.contains(action->text())) {
            continue;
        }
        commands += action->menu() != nullptr ? commandsIn(*action->menu()) : QList{action};
    }
    return commands;
}

/// A time is how long the window does not answer: the command and its painting, but no work on other threads.
class WindowTimer {
public:
    WindowTimer(const test::Workspace& work, Times& times) : work_(&work), times_(&times) {
        window_.show();
        time("open", [&] { window_.tabs().open(pathIn(work, "laid.scxml")); });
    }

    void run() {
        app::Session& session = window_.session();
        const app::Selection one{
            {session.document.structure().keyOf(nextId(session.document.structure().states()) / 2)}};
        app::Selection all;
        for (const StateId state : session.document.structure().childrenOf(none)) {
            all.elements.push_back(session.document.structure().keyOf(state));
        }
        for (QAction* command : commandsIn(*window_.menuBar())) {
            const std::string name = command->text().remove('&').toStdString();
            if (name.starts_with("Undo") || name.starts_with("Redo")) {
                continue;
            }
            timeCommand(name, *command, one);
            if (command->parent() == &window_.canvas().drawingActions()) {
                timeCommand(name + ", with all selected", *command, all);
            }
        }
        time("save", [&] { std::ignore = session.file.saveAs(pathIn(*work_, "saved.scxml")); });
        time("reload", [&] { window_.tabs().current().files().reload(); });
    }

private:
    void timeCommand(const std::string& name, QAction& command, const app::Selection& selection) {
        app::Session& session = window_.session();
        session.document.select(selection);
        window_.canvas().setFocus();
        time(name, [&] { command.trigger(); });
        for (app::Job* job : {&session.checking.exploring(), &window_.canvas().scene().layoutJob()}) {
            job->cancel();
        }
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
        session.transport.setPlaying(false);
        session.document.undoStack().setIndex(0);
        session.document.finishCompiling();
    }

    void time(const std::string& name, const std::function<void()>& work) {
        painted([] {});
        times_->add("window: " + name, painted(work));
        window_.session().document.finishCompiling();
    }

    const test::Workspace* work_;
    Times* times_;
    app::SystemClock clock_;
    app::MainWindow window_{clock_};
};

void timeCommandLine(const test::Workspace& work, Times& times) {
    std::string scenario;
    for (int input = 0; input < 10'000; ++input) {
        scenario += fmt::format("send e{}\n", input * input / 7 % 8);
    }
    work.write("chart.scenario", scenario);
    for (const std::string_view command :
         {"-cli run chart.scxml --script chart.scenario", "-cli run chart.scxml --script chart.scenario --format jsonl",
          "-cli run chart.scxml --script chart.scenario --explain", "-cli test chart.scxml --junit out.xml",
          "-cli check chart.scxml", "-cli verify chart.scxml --max-memory 8",
          "-cli simulate chart.scxml --script chart.scenario --ticks 0 --runs 100",
          "-cli export chart.scxml -o out.hpp", "-cli export chart.scxml -o crowd.hpp --crowd",
          "-cli export chart.scxml -o out.puml", "-cli export out.puml -o out.scxml --force",
          "-cli layout chart.scxml -o laid.scxml --force", "-cli rename laid.scxml S_1 Renamed",
          " laid.scxml --export-image out.png", " laid.scxml --export-image out.svg",
          " laid.scxml --export-image out.pdf"}) {
        const std::string line = fmt::format("tickfsm{}", command);
        test::Workspace::Outcome outcome;
        times.add(line, millisecondsOf([&] { outcome = work.run(line + " > /dev/null"); }));
        if (outcome.status > 1) {
            throw std::runtime_error(line + ": " + outcome.errors);
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const test::Workspace settings;
    keepSettingsIn(settings);
    const QApplication application(argc, argv);
    app::applySavedTheme();
    Times times;
    for (const std::uint32_t topStates : {5U, 150U, 1500U}) {
        const test::Workspace work;
        work.write("chart.scxml", test::nestedChart(301, topStates, 8));
        timeCommandLine(work, times);
        WindowTimer(work, times).run();
    }
    fmt::print("{:<76}{:>10}{:>10}{:>10}\n", "milliseconds for about this many states", "30", "1,000", "10,000");
    times.print();
}
