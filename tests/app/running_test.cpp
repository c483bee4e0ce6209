#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"

#include <QScrollBar>
#include <QTableView>

#include <set>

namespace tickfsm::test {
namespace {

using app::theme;

bool looksActive(const Driver& user, std::string_view state) {
    return user.pixels(theme().soft(theme().accent), user.state(state).center(), 20) > 600;
}

/// Where on the edge the token is, from 0 to 1, or -1. Nothing else on an edge is as thick.
double tokenOn(const Driver& user, const app::Edge& edge, const QColor& colour) {
    for (int step = 2; step <= 98; ++step) {
        const double t = step / 100.0;
        if (QLineF(user.along(edge, t), user.along(edge, edge.gateAt)).length() > 17 &&
            user.pixels(colour, user.along(edge, t), 2) == 25) {
            return t;
        }
    }
    return -1;
}

QImage stageOf(const Driver& user, const QString& state) {
    return user.widget("Stage: " + state).grab().toImage();
}

void force(const Driver& user, std::string_view state) {
    user.click(user.state(state).center(), Qt::RightButton);
    user.choose({"Force the machine here"});
}

} // namespace

class RunningTest : public QObject {
    Q_OBJECT

private slots:
    static void aFirstStartShowsAnAcceptAndARejectInFourActions() {
        const Driver user;
        QVERIFY(user.says("Press Space"));
        user.press(Qt::Key_Space);
        user.press(Qt::Key_Space);
        user.click("Put it in Walking");
        user.press(Qt::Key_Space);
        QCOMPARE(user.decisions(),
                 (QStringList{"start Sitting entered", "tick 1 Sitting → Standing accepted makeFigureStandUp()",
                              "tick 2 Standing → Sitting accepted makeFigureSitDown()", "force Walking forced",
                              "tick 3 Walking → Standing rejected no rule accepts it"}));
        QVERIFY(user.says("Rejected, so it stays"));
    }

    static void anAcceptPlaysInThreeBeats_data() { // NOLINT(readability-identifier-naming): QtTest's convention.
        QTest::addColumn<QString>("themeName");
        QTest::newRow("light") << "Light";
        QTest::newRow("dark") << "Dark";
    }

    static void anAcceptPlaysInThreeBeats() {
        QFETCH(const QString, themeName);
        Driver user;
        user.choose({"View", "Theme", themeName});
        QCOMPARE(user.window().canvas().grab().toImage().pixelColor(3, 3).lightness() < 128, themeName == "Dark");
        const app::Edge& edge = user.edge("Sitting", "Standing");
        const auto gateIsSolid = [&] {
            return user.pixels(theme().accept, user.gate("Sitting", "Standing"), 14) > 300;
        };
        QWidget& table = *dynamic_cast<QTableView&>(user.widget("Delegate table")).viewport();
        const auto cellIsLit = [&] { return Driver::pixels(table, theme().surface, user.cell(0, 2)) < 150; };

        user.press(Qt::Key_Space);
        QCOMPARE(user.activeState(), "Standing"); // The machine does not wait for the drawing.
        user.clock.advance(120);
        const double proposed = tokenOn(user, edge, theme().accent);
        QVERIFY(proposed > 0 && proposed < edge.gateAt);
        QVERIFY(looksActive(user, "Sitting") && !gateIsSolid() && !cellIsLit());

        user.clock.advance(260);
        QVERIFY(looksActive(user, "Sitting") && gateIsSolid() && cellIsLit());

        user.clock.advance(200);
        QVERIFY(tokenOn(user, edge, theme().accept) > edge.gateAt);

        user.clock.advance(160);
        QVERIFY(looksActive(user, "Standing") && !looksActive(user, "Sitting"));
        user.clock.advance(300);
        QVERIFY(!user.clock.wantsFrame());
    }

    static void aRejectBouncesBack() {
        Driver user;
        force(user, "Walking");
        user.press(Qt::Key_Space);
        const app::Edge& edge = user.edge("Walking", "Standing");
        user.clock.advance(480);
        const double first = tokenOn(user, edge, theme().reject);
        user.clock.advance(70);
        const double second = tokenOn(user, edge, theme().reject);
        QVERIFY(second > 0 && second < first && first < edge.gateAt);
        user.clock.advance(500);
        QVERIFY(looksActive(user, "Walking") && !looksActive(user, "Standing"));
    }

    static void theStageShowsEachStateAndComesToRest() {
        Driver user;
        const QImage sitting = stageOf(user, "Sitting");
        user.press(Qt::Key_Space);
        user.clock.advance(1000);
        QVERIFY(stageOf(user, "Standing") != sitting);
        force(user, "Walking");
        user.clock.advance(500);
        const QImage stride = stageOf(user, "Walking");
        user.clock.advance(200);
        QVERIFY(stageOf(user, "Walking") != stride);
        user.clock.advance(6000);
        QVERIFY(!user.clock.wantsFrame());
        user.click("Reset");
        user.clock.advance(1000);
        QCOMPARE(stageOf(user, "Sitting"), sitting);
    }

    static void theStageCountsTheLeavesThatItDoesNotName() {
        const Driver user(
            scxml("<parallel id='P'><state id='A'/><state id='B'/><state id='C'/><state id='D'/><state id='E'/>"
                  "<state id='F'/></parallel>"));
        QVERIFY(user.widget("Stage: A, B, C, D, and 2 more").isVisible());
    }

    static void playTicksAtItsSpeedAndLeavesTrailsWhenFast() {
        Driver user;
        user.click("Play");
        user.clock.advance(2500);
        QVERIFY(user.says("tick 3") && user.says("0.3 s"));
        for (int step = 0; step < 4; ++step) {
            user.press(Qt::Key_Period);
        }
        user.clock.advance(1000);
        QVERIFY(user.says("100×") && user.says("tick 103"));
        QVERIFY(user.session().playback.proposals().empty());
        QVERIFY(user.pixels(theme().accept, user.along(user.edge("Sitting", "Standing"), 0.8), 4) > 5);
        const QScrollBar& bar = *dynamic_cast<QTableView&>(user.widget("Decisions")).verticalScrollBar();
        user.click("Pause");
        QVERIFY(bar.value() > 90 && bar.value() == bar.maximum());
        user.clock.advance(2000);
        QVERIFY(user.says("tick 103") && !user.clock.wantsFrame());

        user.click("Back");
        QVERIFY(user.says("tick 102") && user.says("In the past"));
        QCOMPARE(user.activeState(), "Sitting");
        user.session().run.goTo(1);
        QVERIFY(bar.value() < 5);
        user.choose({"Run", "Go to the latest moment"});
        QCOMPARE(bar.value(), bar.maximum());
        user.click("Reset");
        QCOMPARE(user.decisions(), QStringList{"start Sitting entered"});
    }

    static void withoutAnimationTheResultShowsAtOnce() {
        const Driver user;
        user.choose({"View", "Animation"});
        user.press(Qt::Key_Space);
        QVERIFY(looksActive(user, "Standing") && !user.clock.wantsFrame());
    }

    static void askMeWaitsAtTheGateForEachAnswer() {
        Driver user(contentsOf(inSource("tests/cases/host_answers.scxml")));
        const auto propose = [&](const QString& event) {
            user.click("Send " + event);
            user.clock.advance(2000);
        };
        user.click("Ask me");
        propose("swim");
        QVERIFY(!user.says("?")); // The table rejects it, so the host is not asked.
        propose("work");
        QVERIFY(user.says("Home → Office?") && looksActive(user, "Home") && !user.widget("Tick").isEnabled());
        user.click("Reject");
        propose("shop");
        QVERIFY(user.says("Home → Park?"));
        user.click("Redirect");
        user.choose({"Shop"});
        user.click("Back");
        propose("work");
        user.press(Qt::Key_D);
        user.choose({"Pool"});
        user.clock.advance(1000);
        QVERIFY(looksActive(user, "Pool"));
        force(user, "Home");
        propose("work");
        user.press(Qt::Key_A);
        QCOMPARE(user.decisions().mid(1),
                 (QStringList{"send swim Home → Pool rejected by rule 2 · shiver()",
                              "send work Home → Office rejected by the host",
                              "send work Home → Office redirected to Pool by the host", "force Home forced arrive()",
                              "send work Home → Office accepted commute()"}));
    }

    static void askMeAsksAboutEachProposalOfOneInput() {
        Driver user(scxml("<state id='A'><transition event='updateFSM' target='B'/></state><state id='B'><transition "
                          "target='C'/></state><state id='C'/>"));
        user.press(Qt::Key_M);
        user.press(Qt::Key_Space);
        user.clock.advance(1000);
        user.click("Accept");
        user.clock.advance(2000);
        QVERIFY(user.says("B → C?") && looksActive(user, "B"));
        user.click("Reject");
        QCOMPARE(user.decisions().mid(1), (QStringList{"tick 1 A → B accepted", "B → C rejected by the host"}));
    }

    static void anEditAppliesToTheRunningMachine() {
        Driver user;
        force(user, "Walking");
        user.click("Play");
        user.doubleClick(user.state("Walking").center());
        user.enter("Strolling");
        QCOMPARE(user.activeState(), "Strolling");
        user.click(user.gate("Strolling", "Standing"));
        user.choose({"Accept"});
        user.clock.advance(1100);
        QCOMPARE(user.decisions().mid(2), (QStringList{"tick 1 Walking → Standing rejected no rule accepts it",
                                                       "tick 2 Strolling → Standing accepted"}));

        user.click(user.state("Standing").center());
        user.press(Qt::Key_Delete);
        QCOMPARE(user.activeState(), "Sitting");
        QVERIFY(user.says("Standing is gone") && user.says("tick 2"));
    }

    static void whoeverHearsOfAnEditFindsTheMachineInTheNewChart() {
        const Driver user(twoStates());
        const app::Run& run = user.session().run;
        user.click("Tick");
        const QObject listener;
        int notes = 0;
        connect(&user.session().document, &app::Document::noted, &listener, [&] {
            ++notes;
            QVERIFY(std::ranges::all_of(
                run.snapshot().leaves, [&](StateId leaf) { return leaf < run.program()->structure->states().size(); }));
        });
        user.click(user.state("B").center());
        user.press(Qt::Key_Delete);
        QVERIFY(notes > 0 && user.says("B is gone"));
    }

    static void timeCanPassToTheNextTimer() {
        const Driver user(scxml("<state id='A'><transition fsm:after='30s' target='B'/></state><state id='B'><onentry>"
                                "<send event='go' delay='2s'/></onentry><transition event='go' target='C'/></state>"
                                "<state id='C'/>"));
        user.click("Tick");
        user.choose({"Run", "Wait for the next timer"});
        QVERIFY(user.activeState() == "B" && user.says("30.0 s") && user.says("tick 1"));
        user.press(Qt::Key_U);
        QVERIFY(user.activeState() == "C" && user.says("32.0 s"));
        user.press(Qt::Key_U);
        QVERIFY(user.says("No timeout or delayed event is pending") && user.says("32.0 s"));
        user.click("Back");
        user.press(Qt::Key_U);
        QCOMPARE(user.activeState(), "C");
        QVERIFY(user.session().run.asScenario().value().find("\nwait 2") != std::string::npos);
    }

    static void aProblemStopsTheMachineAndIsMarked() {
        const Driver user(scxml("<state id='A'><transition event='updateFSM' target='Bee'/></state><state id='B'/>"));
        QVERIFY(!user.widget("Tick").isEnabled() && user.says("Cannot run"));
        QVERIFY(user.pixels(theme().reject, user.state("A").topRight(), 14) > 100);
        user.click("Errors");
        auto& problems = dynamic_cast<QAbstractItemView&>(user.widget("Errors"));
        QCOMPARE(problems.model()->index(0, 0).data().toString(), "Line 2:53 (To)  no state 'Bee': the chart has A, B");
        QTest::mouseClick(problems.viewport(), Qt::LeftButton, {}, {20, 10});
        user.fill("To", "B");
        user.click("Tick");
        QCOMPARE(user.activeState(), "B");
    }

    static void aBubbleTakesNoCreditForAnotherTransitionsWork() {
        Driver user(scxml("<datamodel><data id='n'/></datamodel><state id='A'><transition event='updateFSM' target='B'>"
                          "<assign location='n' expr='1'/></transition></state><state id='B'><transition "
                          "target='C'/></state><state id='C'/>"));
        user.press(Qt::Key_Space);
        std::set<Key> shown;
        for (int frame = 0; frame < 200; ++frame, user.clock.advance(10)) {
            for (const app::Playback::Proposal& proposal : user.session().playback.proposals()) {
                shown.insert(proposal.transition);
                QCOMPARE(proposal.details, QStringList());
            }
        }
        QVERIFY(shown.size() == 2 && user.decisions().back().contains("n = 1"));
    }

    static void aLoopPausesTheMachineAndSaysSo() {
        const Driver user(scxml("<state id='A'><transition event='updateFSM' target='B'/></state><state "
                                "id='B'><transition target='B'/></state>"));
        user.click("Play");
        QVERIFY(user.says("Paused") && user.says("loop:"));
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::RunningTest)
#include "running_test.moc"
