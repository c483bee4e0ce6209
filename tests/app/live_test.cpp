// The window on real programs: on machines in this process, whose inputs a test gives one by one, and on the demo game.
#include "guard.hpp"

#include "app/shell/attach_dialog.hpp"
#include "core/base/text.hpp"
#include "tests/app/driver.hpp"

#include <tickfsm/live.hpp>
#include <tickfsm/state_machine.hpp>

#include <QAbstractButton>
#include <QProcess>
#include <QTreeWidget>

namespace tickfsm::test {
namespace {

using namespace std::chrono_literals;
using live::Control;
using live::Link;
using live::Watched;
using State = Guard::State;

struct Castle {
    bool seesPlayer = false;
    bool isCurfew = false;

    [[nodiscard]] bool switchState(State /*oldState*/, State newState) const {
        return !isCurfew || newState != State::Search;
    }
    [[nodiscard]] bool canSeePlayer() const { return seesPlayer; }
    static void playSound(const char* /*sound*/) {}
    static void dropLoot(int /*arrows*/) {}
};

std::string guardChart() {
    return contentsOf(inSource("resources/examples/guard.scxml"));
}

QStringList listed(const Driver& user) {
    QStringList texts;
    for (QTreeWidgetItemIterator item(&dynamic_cast<QTreeWidget&>(user.widget("Running machines"))); *item != nullptr;
         ++item) {
        texts += (*item)->text(0);
    }
    return texts;
}

void attach(const Driver& user, const QString& machine) {
    user.choose({"Run", "Attach to a running program…"});
    QVERIFY(eventually([&] { return listed(user).contains(machine); }));
    user.fill("Find a machine", machine);
    QVERIFY(eventually([&] { return user.session().run.isRemote(); }));
}

/// The program goes on with `frame` until the window has caught up with something.
bool eventuallyWith(const std::function<void()>& frame, const std::function<bool()>& holds) {
    return eventually([&] { return holds() || (frame(), false); });
}

bool hasDecision(const Driver& user, const QString& words) {
    return !user.decisions().filter(words).empty();
}

/// A guard in this process, and a window that is attached to it and knows all about it.
struct Scene {
    explicit Scene(Control control = Control::Allowed) : link("Castle", control) {
        guard.start(castle);
        attach(user, "Gate guard");
        QVERIFY(
            eventuallyWith([this] { frame(0ms); },
                           [this] { return user.label("Watching").contains("live") && user.session().run.hasHead(); }));
    }

    void frame(std::chrono::milliseconds dt = 1ms) { guard.updateFSM(castle, dt); }
    bool sees(const std::function<bool()>& holds) {
        return eventuallyWith([this] { frame(); }, holds);
    }

    Driver user;
    Castle castle;
    Link link;
    Watched<Guard> guard{link, "Gate guard"};
};

struct Game : QProcess {
    explicit Game(const QStringList& arguments = {}) { start(BUILD_DIR "/resources/examples/demo_game", arguments); }
    ~Game() override { end(); }

    void end() {
        kill();
        waitForFinished();
    }
};

/// This program is also the window that gets killed.
int holdUntilKilled() {
    const Driver user;
    attach(user, "Bo");
    user.click("Pause");
    eventually([&] { return user.label("Machine status") == "Held"; });
    std::puts("held");
    std::fflush(stdout);
    return QApplication::exec();
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

    Workspace sockets_;

private slots:
    void init() { qputenv("XDG_RUNTIME_DIR", QByteArray::fromStdString((sockets_ / "").string())); }

    static void attachingLateShowsTheStateAtOnceAndTheRestWithTheNextInput() {
        const Driver user;
        Castle castle;
        const Link link("Castle");
        Watched<Guard> guard(link, "Gate guard");
        guard.start(castle);
        castle.seesPlayer = true;
        guard.send(castle, Guard::Events::hit{30});
        attach(user, "Gate guard");
        QVERIFY(eventually([&] { return user.session().run.snapshot().leaves.size() == 2; }));
        QCOMPARE(user.activeState(), "Aim, Breathe");
        QVERIFY(user.label("Watching").contains("variables and its time come with its next input"));
        QCOMPARE(user.chart().toStdString(), guardChart());

        QVERIFY(eventuallyWith([&] { guard.advance(castle, 0ms); },
                               [&] { return user.session().run.snapshot().values[0] == 70; }));
        QVERIFY(user.label("Watching").contains("allows no control"));
        QVERIFY(!user.widget("Tick").isEnabled());
    }

    static void theRealDelegatesVerdictIsAnimatedAndExplained() {
        Scene scene(Control::Denied);
        Driver& user = scene.user;
        scene.castle.isCurfew = true;
        user.clock.advance(1000);
        scene.guard.send(scene.castle, Guard::Event::noise);
        QVERIFY(eventually([&] { return hasDecision(user, "Idle → Search rejected by the host"); }));
        user.clock.advance(400);
        QCOMPARE(user.session().playback.beat(), app::Playback::Beat::Decide);
        QCOMPARE(user.session().playback.proposals().front().verdict, Verdict::Reject);

        user.click(user.along(user.edge("Routine", "Search"), 0.2));
        QVERIFY(user.label("Why").contains("the host vetoed"));
        scene.castle.seesPlayer = true;
        scene.guard.vars.health = 20;
        scene.frame();
        user.click(user.along(user.edge("Routine", "Alert"), 0.2));
        QVERIFY(eventually([&] {
            return user.label("Why").contains("canSeePlayer() was true") && user.label("Why").contains("health = 20");
        }));
        QCOMPARE(user.activeState(), "Flee");
    }

    static void itSaysWhenTheProgramHasAnotherVersionOfTheOpenFile() {
        const Driver user;
        user.folder.write("guard.scxml", replaceAll(guardChart(), "-140;5;", "-150;5;"));
        user.window().tabs().open(user.path("guard.scxml"));
        const Link link("Castle");
        const Watched<Guard> guard(link, "Gate guard");
        attach(user, "Gate guard");
        QVERIFY(!user.label("Watching").contains("another version"));

        user.press(Qt::CTRL | Qt::Key_Tab);
        user.folder.write("guard.scxml", replaceAll(guardChart(), "expr=\"100\"", "expr=\"90\""));
        user.choose({"File", "Reload"});
        user.press(Qt::CTRL | Qt::Key_Tab);
        QVERIFY(user.label("Watching").contains("another version of guard.scxml"));
    }

    static void aMachineIsHeldSteppedSentToAndSet() {
        Scene scene;
        const Driver& user = scene.user;
        user.click("Pause");
        QVERIFY(scene.sees([&] { return user.label("Machine status") == "Held"; }));
        const std::uint64_t held = scene.guard.checksum();
        scene.frame(1h);
        scene.guard.send(scene.castle, Guard::Event::noise);
        QCOMPARE(scene.guard.checksum(), held);

        user.click("Tick");
        QVERIFY(scene.sees([&] { return user.activeState() == "Search"; })); // The event has waited.
        user.fill("arrows", "9");
        user.fill("Field damage", "5");
        user.click("Send hit");
        QVERIFY(scene.sees([&] { return scene.guard.vars.health == 95; }));
        QCOMPARE(scene.guard.vars.arrows, 9);
        QVERIFY(eventually([&] { return hasDecision(user, "arrows = 9") && hasDecision(user, "health = 95"); }));

        user.click("Play");
        QVERIFY(eventuallyWith([&] { scene.frame(1s); }, [&] { return scene.guard.isIn(State::Routine); }));
    }

    static void aBreakpointHoldsItRightThereAndClosingTheTabLetsItGo() {
        Scene scene;
        const Driver& user = scene.user;
        user.click(user.name("Search"));
        user.press(Qt::Key_B);
        user.fill("arrows", "9"); // It follows the breakpoint down the link.
        QVERIFY(scene.sees([&] { return scene.guard.vars.arrows == 9; }));
        scene.guard.send(scene.castle, Guard::Event::noise);
        scene.frame(1h);
        QCOMPARE(scene.guard.state(), State::Search);
        QVERIFY(eventually([&] { return user.label("Message") == "Stopped at entering Search"; }));

        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(eventuallyWith([&] { scene.frame(1s); }, [&] { return scene.guard.isIn(State::Routine); }));
    }

    static void aBreakpointOnAVerdictHoldsItRightThere() {
        Scene scene;
        const Driver& user = scene.user;
        user.session().breakpoints.add({.kind = app::Breakpoint::Kind::Verdict, .verdict = Verdict::Reject});
        user.fill("arrows", "9"); // It follows the breakpoint down the link.
        QVERIFY(scene.sees([&] { return scene.guard.vars.arrows == 9; }));
        scene.castle.isCurfew = true;
        scene.guard.send(scene.castle, Guard::Event::noise);
        const std::uint64_t held = scene.guard.checksum();
        scene.frame(1h);
        QCOMPARE(scene.guard.checksum(), held);
        QVERIFY(eventually([&] { return user.label("Message").startsWith("Stopped at"); }));
        QVERIFY(hasDecision(user, "Idle → Search rejected by the host"));
    }

    static void thePastCanBeVisitedWhileTheProgramRunsOn() {
        Scene scene;
        const Driver& user = scene.user;
        scene.guard.send(scene.castle, Guard::Event::noise);
        QVERIFY(eventually([&] { return user.activeState() == "Search"; }));
        user.click("Back");
        const std::size_t end = user.session().run.history().end();
        scene.guard.force(scene.castle, State::Flee);
        QVERIFY(eventually([&] { return user.session().run.history().end() > end; }));
        QCOMPARE(user.activeState(), "Idle");
        QVERIFY(user.label("Watching").contains("as it was"));
        user.click("Follow it again");
        QVERIFY(user.label("Watching").contains("live"));
        scene.guard.force(scene.castle, State::Doze);
        QVERIFY(eventually([&] { return user.activeState() == "Doze"; }));
    }

    static void itsChartCanBeEditedOnlyOnceItIsDetached() {
        const Scene scene;
        const Driver& user = scene.user;
        user.click(user.name("Doze"));
        user.press(Qt::Key_Delete);
        QVERIFY(user.label("Message").contains("chart of a real program"));
        user.click("Detach");
        user.click(user.name("Doze"));
        user.press(Qt::Key_Delete);
        QCOMPARE(user.structure().stateNamed("Doze"), none);
        user.click("Send noise");
        QCOMPARE(user.activeState(), "Search");
    }

    static void anEditThatIsRefusedLeavesNoTrace() {
        const Scene scene;
        const Driver& user = scene.user;
        app::Session& session = user.session();
        user.click(user.name("Doze"));
        const app::Selection selected = session.document.selection();
        user.press(Qt::CTRL | Qt::Key_D);
        QVERIFY(session.document.selection() == selected);
        user.fill("On exit", "yawns++");
        QVERIFY(user.label("Message").startsWith("Not changed"));

        QVERIFY(session.file.saveAs(user.path("kept.scxml")).has_value());
        user.folder.write("kept.scxml", replaceAll(guardChart(), "Doze", "Nap"));
        QVERIFY(eventually([&] { return user.says("kept.scxml: error: this tab shows a real program"); }));
        QVERIFY2(session.file.changedOnDisk(), "so that Save asks before it replaces the change");
    }

    static void askMeIsShownAsOffOnceARealProgramHasTurnedItOff() {
        const Driver user;
        const Link link("Castle");
        const Watched<Guard> guard(link, "Gate guard");
        user.click("Ask me");
        attach(user, "Gate guard");
        user.click("Detach");
        QVERIFY(!user.session().run.isAsking() && !dynamic_cast<QAbstractButton&>(user.widget("Ask me")).isChecked());
    }

    static void aWindowThatDoesNotReadLosesRecordsAndShowsTheGap() {
        Scene scene;
        for (int frame = 0; frame < 1'000'000; ++frame) {
            scene.frame(0ms);
        }
        scene.guard.force(scene.castle, State::Flee);
        QVERIFY(scene.sees([&] { return scene.user.activeState() == "Flee"; }));
        QVERIFY(hasDecision(scene.user, "inputs before this could not be recorded"));
        scene.user.goTo("Timeline");
        QWidget& timeline = scene.user.widget("Timeline");
        QVERIFY(Driver::pixels(timeline, app::theme().reject, timeline.rect()) > 100);
    }

    static void aChangeBehindItsBackIsAGapAndNoGuess() {
        Scene scene;
        static_cast<Guard&>(scene.guard).force(scene.castle, State::Flee);
        QVERIFY(scene.sees([&] { return scene.user.activeState() == "Flee"; }));
        QVERIFY(hasDecision(scene.user, "gap Flee"));
    }

    static void aMachineInCodeDrawsItselfAndCanBeSaved() {
        Driver user;
        const Game game({"--fast"});
        attach(user, "Gate");
        QVERIFY(eventually([&] { return user.structure().transitions().size() == 5; }));
        QVERIFY(eventually([&] { return hasDecision(user, "Open → Falling redirected to Jammed by the host"); }));
        user.click("Pause");
        QVERIFY(eventually([&] { return user.label("Machine status") == "Held"; }));
        const app::Scene& scene = user.window().canvas().scene();
        QVERIFY(scene.visible().contains(scene.diagram().bounds()));
        user.click(user.along(user.edge("Shut", "Rising"), 0.2));
        QVERIFY(user.label("Why").contains("getNextState proposed") || user.label("Why") == "Shut was not active");
        user.willChooseFile(user.path("gate.scxml"));
        user.click("Save");
        QCOMPARE(user.folder.run("tickfsm-cli run gate.scxml --ticks 5 | grep -c accepted").out, std::string("5\n"));
    }

    static void oneAgentOfACrowdIsFollowedWithoutAGap() {
        const Driver user;
        const Game game({"--fast"});
        attach(user, "The first of 1,000 guards");
        QVERIFY(eventually(
            [&] { return hasDecision(user, "Idle → Doze rejected by the host") && hasDecision(user, "Aim → Shoot"); }));
        QVERIFY(!hasDecision(user, "gap"));
    }

    static void aKilledProgramIsAttachedAgainWhenItRestarts() {
        const Driver user;
        Game game;
        attach(user, "Bo");
        QVERIFY(eventually([&] { return user.session().run.hasHead(); }));
        game.end();
        QVERIFY(eventually([&] { return user.label("Watching").contains("has gone"); }));
        const Game again({"--fast"});
        QVERIFY(eventually([&] {
            return hasDecision(user, "Sitting → Standing rejected by the host") &&
                   user.label("Watching").contains("live");
        }));
        QCOMPARE(user.folder.run("ls $XDG_RUNTIME_DIR/tickfsm-* | wc -l").out, std::string("1\n"));
    }

    static void aKilledWindowLetsGoOfWhatItHeld() {
        const Game game({"--fast"});
        const Driver user;
        QProcess other;
        other.start(QCoreApplication::applicationFilePath(), {"--hold", "-platform", "offscreen"});
        QVERIFY(eventually([&] { return other.readAllStandardOutput().contains("held"); }));
        user.choose({"Run", "Attach to a running program…"});
        QVERIFY(eventually([&] { return listed(user).contains("another window is attached to it"); }));
        user.press(Qt::Key_Escape);
        other.kill();
        other.waitForFinished();
        QVERIFY(eventually([&] { return user.window().findChild<app::AttachDialog*>() == nullptr; }));

        attach(user, "Bo");
        QVERIFY(eventually([&] { return hasDecision(user, "accepted"); }));
        QCOMPARE(user.label("Machine status"), "Live");
    }

    static void aRecordingOpensWithItsPastAndBecomesAScenario() {
        Driver user;
        const std::string played =
            user.folder.run(BUILD_DIR "/resources/examples/demo_game --fast --frames 5000 --record game.tickrec").out;
        QVERIFY(user.window().tabs().open(user.path("game.tickrec")));
        QVERIFY(user.label("Watching").startsWith("A recording of Ada in Demo game, from "));
        QCOMPARE(user.session().run.history().size(), 101U);
        QVERIFY(played.starts_with(user.activeState().toStdString()));
        user.session().run.goTo(0);
        QCOMPARE(user.activeState(), "Sitting");

        for (const char* machine : {"Cy", "The first of 1,000 guards"}) {
            user.click("Machine");
            user.choose({machine});
            user.folder.write("chart.scxml", user.chart().toStdString());
            user.willChooseFile(user.path(user.session().file.fileName().toStdString() + ".scenario"));
            user.choose({"Run", "Save the run as a scenario…"});
            const std::string again = user.folder
                                          .run("tickfsm-cli run chart.scxml --script " +
                                               user.session().file.fileName().toStdString() + ".scenario; echo $?")
                                          .out;
            QVERIFY2(again.find("by the host") != std::string::npos && again.ends_with("\n0\n"), machine);
        }
    }

    static void aRecordingThatACrashCutShortOpensUpToItsLastWholeRecord() {
        Driver user;
        Game game({"--fast", "--record", user.path("game.tickrec")});
        QVERIFY(eventually([&] { return QFileInfo(user.path("game.tickrec")).size() > 100'000; }));
        game.end();
        const std::string whole = user.folder.read("game.tickrec");
        user.folder.write("cut.tickrec", whole.substr(0, whole.size() - 3));
        QVERIFY(user.window().tabs().open(user.path("cut.tickrec")));
        QVERIFY(user.label("Watching").contains("cut short"));
        QVERIFY(user.session().run.history().size() > 20);

        for (const auto& [bytes, message] : std::vector<std::pair<std::string, QString>>{
                 {std::string(whole).replace(12, 1, "\7"),
                  "version 7 of the live format, and this editor reads version 1: update TickFSM"},
                 {guardChart(), "does not come from <tickfsm/live.hpp>"},
                 {"", "has no machine"}}) {
            user.folder.write("bad.tickrec", bytes);
            user.willAnswer(QMessageBox::Ok);
            QVERIFY(!user.window().tabs().open(user.path("bad.tickrec")));
            QVERIFY2(user.lastMessage().contains(message), qPrintable(user.lastMessage()));
            QCOMPARE(user.window().tabs().count(), 1);
        }
    }
};

} // namespace tickfsm::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    tickfsm::test::LiveTest test;
    return QApplication::arguments().contains("--hold") ? tickfsm::test::holdUntilKilled()
                                                        : QTest::qExec(&test, argc, argv);
}

#include "live_test.moc"
