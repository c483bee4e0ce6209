#include "app/canvas/debug_painter.hpp"
#include "app/panels/decisions_model.hpp"
#include "app/panels/timeline.hpp"
#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <bit>

namespace tickfsm::test {
namespace {

using app::theme;

std::string guard() {
    return contentsOf(inSource("tests/cases/guard.scxml"));
}

/// It rests for two ticks, and then works until it is too tired to begin again.
std::string worker() {
    return scxml(R"(<datamodel><data id="energy" fsm:type="int" expr="50"/></datamodel>
<state id="Rest"><transition event="updateFSM" fsm:after="200ms" target="Work"/></state>
<state id="Work"><onentry><assign location="energy" expr="energy - 15"/></onentry>
  <transition event="updateFSM" target="Rest"/><transition event="shout" cond="energy > 99" target="Gone"/></state>
<state id="Gone"/>
<fsm:delegate><fsm:rule to="Work" cond="energy &lt; 30" verdict="reject" reason="too tired"/></fsm:delegate>)");
}

void tick(const Driver& user, int times) {
    for (; times > 0; --times) {
        user.press(Qt::Key_Space);
    }
}

void selectTransition(const Driver& user, std::string_view from, std::string_view to) {
    user.click(user.along(user.edge(from, to), 0.25));
}

bool isSameMachine(const sim::Snapshot& one, sim::Snapshot other) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    return one.leaves == other.leaves && one.now == other.now && one.ticks == other.ticks &&
           one.memories == other.memories && std::ranges::equal(one.values, other.values, {}, bits, bits) &&
           one.delayed.size() == other.delayed.size() && sim::Random(one.random).next() == other.random.next();
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private slots:
    static void whyFollowsTheMomentAndLinksToItsCause() {
        const Driver user(worker());
        tick(user, 1);
        selectTransition(user, "Rest", "Work");
        QCOMPARE(user.label("Why"), "too early: 0.1 s to go");
        tick(user, 7);
        QCOMPARE(user.label("Why"), "energy < 30 was true (energy = 20): rule 1 rejected, \"too tired\"");
        user.click("Show rule 1");
        QVERIFY(user.session().document.selection().cell.has_value() && user.says("Rest → Work"));

        user.clickCell(2, 1, "Decisions");
        QVERIFY(user.says("Why? At tick 2") && user.label("Why").startsWith("fired"));
        QCOMPARE(user.activeState(), "Work");
        QCOMPARE(user.textIn("energy"), "35");
        user.click("Send shout");
        selectTransition(user, "Work", "Gone");
        QCOMPARE(user.label("Why"), "energy > 99 was false (energy = 35)");
        user.click("Edit the guard");
        user.enter("shout [energy > 9]");
        QVERIFY(user.says("before your edit"));
        user.click("Replay");
        QVERIFY(user.says("First difference at send shout: “Work stays” before, and “Work → Gone accepted” now"));
        QCOMPARE(user.activeState(), "Gone");
    }

    static void decisionsFoldAndCanBeFilteredAndSearched() {
        const Driver user(worker());
        user.session().run.tick(5000);
        const QString rejects = "tick 8–5000 Rest → Work rejected rule 1: too tired";
        QCOMPARE(user.decisions().size(), 9);
        QCOMPARE(user.decisions().last(), rejects);
        user.click("Decisions to list");
        user.choose({"Accepted"});
        QCOMPARE(user.decisions().size(), 4);
        user.click("Decisions to list");
        user.choose({"All"});
        user.fill("Find a decision", "TIRED work");
        QCOMPARE(user.decisions(), QStringList{rejects});
        user.click("Decisions to list");
        user.choose({"Fold repeats"});
        QCOMPARE(user.decisions().last(), "tick 5000 Rest → Work rejected rule 1: too tired");
    }

    static void anotherInputInThePastStartsANewFuture() {
        const Driver user(worker());
        tick(user, 5);
        for (int step = 0; step < 3; ++step) {
            user.click("Back");
        }
        QVERIFY(user.says("In the past  ·  input 2 of 5") && user.says("tick 2"));
        user.click("Forward");
        tick(user, 1); // What came next anyway.
        QVERIFY(user.says("input 4 of 5"));
        user.fill("energy", "10");
        tick(user, 1);
        QVERIFY(user.decisions().last().startsWith("tick 5 Rest → Work rejected") &&
                !user.widget("Forward").isEnabled());
    }

    static void theFutureOutlivesAnEditUntilItGoesDifferently() {
        const Driver user(worker());
        tick(user, 9);
        user.session().run.goTo(0);
        selectTransition(user, "Work", "Rest");
        user.press(Qt::Key_F2);
        user.enter("updateFSM [energy > 30]");
        tick(user, 5);
        QVERIFY(user.says("input 5 of 9"));
        tick(user, 1);
        QVERIFY(!user.session().run.isInPast() && user.activeState() == "Work");
        user.click("Back");
        user.click("Forward");
        QVERIFY(user.says("tick 6") && user.activeState() == "Work");
    }

    static void theRulesOfAParentsTransitionIncludeThoseOfItsChildren() {
        const Driver user(guard());
        selectTransition(user, "Routine", "Search");
        QVERIFY(user.rows("Rules").front().contains("Doze → Search") && !user.says("No rule applies"));
    }

    static void microstepsCanBeSteppedBothWays() {
        const Driver user(scxml(
            "<state id='A'><transition event='go' target='B'/></state><state id='B'><transition target='C'/></state>"
            "<state id='C'><transition target='D'/></state><state id='D'/>"));
        user.click("Send go");
        QString visited;
        for (const Qt::Key key : {Qt::Key_F7, Qt::Key_F7, Qt::Key_F7, Qt::Key_F8, Qt::Key_F8, Qt::Key_F8}) {
            user.press(key);
            visited += user.activeState();
            QVERIFY(user.pixels(theme().soft(theme().accent), user.state(user.activeState().toStdString()).center(),
                                14) > 200);
        }
        QCOMPARE(visited, "CBABCD");
        user.press(Qt::Key_F7);
        selectTransition(user, "C", "D");
        QCOMPARE(user.label("Why"), "its turn comes in a later microstep of this input");
    }

    static void decisionsMarkTheMicrostepWithinALongInput() {
        const Driver user(scxml("<state id='A'><transition event='go' target='B'/></state>"
                                "<state id='B'><transition target='B'/></state>"));
        user.click("Send go");
        app::Run& run = user.session().run;
        app::DecisionsModel model(run, nullptr);
        model.follow(true);
        QVERIFY(model.rowCount({}) > 100 && model.currentRow() == model.rowCount({}) - 1);
        for (const int microstep : {0, 1, 77}) {
            run.goTo(1, static_cast<std::uint32_t>(microstep));
            QCOMPARE(model.currentRow(), 1 + microstep);
        }
        run.goTo(0);
        QCOMPARE(model.currentRow(), 0);
    }

    static void theTimelineShowsLanesAndPlotsAndScrubs() {
        const Driver user(worker());
        tick(user, 12);
        user.goTo("Timeline");
        auto& timeline = dynamic_cast<app::Timeline&>(user.widget("Timeline"));
        const auto pixelsAt = [&](const QColor& colour, double step) {
            return Driver::pixels(*timeline.viewport(), colour,
                                  {static_cast<int>(timeline.xOf(step)) + 1, 0, 10, timeline.height()});
        };
        QVERIFY(pixelsAt(theme().accept, 2) > 9 && pixelsAt(theme().reject, 2) == 0 && pixelsAt(theme().reject, 9) > 9);
        QVERIFY(pixelsAt(theme().accent, 2) > 90 && pixelsAt(theme().accent, 20) == 0);
        QCOMPARE(pixelsAt(theme().soft(theme().accent), 1), 0);
        user.click("Plot");
        user.choose({"energy"});
        QVERIFY(pixelsAt(theme().soft(theme().accent), 1) > 200);

        const double cell = timeline.xOf(1) - timeline.xOf(0);
        user.click("Show less of the run");
        QCOMPARE(timeline.xOf(1) - timeline.xOf(0), 2 * cell);
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, {static_cast<int>(timeline.xOf(7.5)), 50});
        QVERIFY(user.says("input 7 of 12"));
        user.press(Qt::Key_Left);
        user.press(Qt::Key_Left);
        QCOMPARE(user.activeState(), "Work");
        user.press(Qt::Key_End);
        QVERIFY(user.says("tick 12"));
    }

    static void eachKindOfBreakpointStops() {
        for (const auto& [choice, ticks, stop] : {std::tuple{QStringList{"Entering", "Work"}, 2U, "entering Work"},
                                                  {{"Leaving", "Work"}, 3U, "leaving Work"},
                                                  {{"The selected transition"}, 3U, "Work → Rest"},
                                                  {{"A reject"}, 8U, "a reject"},
                                                  {{"A change of", "energy"}, 2U, "a change of energy"}}) {
            Driver user(worker());
            selectTransition(user, "Work", "Rest");
            for (const char* command : {"Run until", "Break on"}) {
                user.click("Reset");
                user.choose(QStringList{"Run", command} + choice);
                user.session().transport.setPlaying(!user.session().breakpoints.all().empty());
                user.clock.advance(20'000);
                QVERIFY2(user.says(QString("Stopped at ") + stop) && !user.session().transport.isPlaying(), stop);
                QCOMPARE(user.session().run.snapshot().ticks, ticks);
            }
        }
    }

    static void breakpointsHaveConditionsAndOutliveTheWindowsChart() {
        Driver user(worker());
        user.click(user.name("Work"));
        const QPoint corner = user.state("Work").topLeft();
        QCOMPARE(user.pixels(theme().reject, corner, 14), 0);
        user.press(Qt::Key_B);
        QVERIFY(user.pixels(theme().reject, corner, 14) > 40);
        user.goTo("Watch");
        user.fill("Condition for entering Work", "enrgy <");
        QVERIFY(user.says("It will not stop: "));
        user.session().run.tick(20);
        QVERIFY(user.says("tick 20"));

        user.fill("Condition for entering Work", "energy < 30");
        user.fill("New watch", "energy * 2");
        QCOMPARE(user.label("Value of energy * 2"), "40");
        user.enter("In('Rest')"); // The field has kept the keyboard.
        QCOMPARE(user.label("Value of In('Rest')"), "true");
        QCOMPARE(user.chart().toStdString(), worker());
        user.choose({"File", "Close"});
        user.willChooseFile(user.path("chart.scxml"));
        user.choose({"File", "Open…"});
        user.session().run.tick(20);
        QVERIFY(user.says("Stopped at entering Work where energy < 30") && user.says("tick 5"));
        QCOMPARE(user.label("Value of energy * 2"), "40");
        user.click("Remove the breakpoint on entering Work");
        QVERIFY(user.session().breakpoints.all().empty());
    }

    static void runUntilTakesAConditionAndCanBeStopped() {
        Driver user(worker());
        user.choose({"Run", "Run until", "A condition…"});
        user.enter("energy == 20");
        user.clock.advance(100);
        QVERIFY(user.says("tick 5") && user.says("where energy == 20"));
        user.choose({"Run", "Run until", "Entering", "Gone"});
        user.clock.advance(30);
        QVERIFY(user.says("Running at full speed") && !user.says("Stopped at"));
        user.click("Pause");
        const std::uint64_t ticks = user.session().run.snapshot().ticks;
        user.clock.advance(2000);
        QVERIFY(ticks > 20 && user.session().run.snapshot().ticks == ticks && !user.clock.wantsFrame());
    }

    static void timersCountDownAndTheSeedDecidesDraws() {
        const Driver user(guard());
        const app::Run& run = user.session().run;
        tick(user, 5);
        QCOMPARE(app::countdownsOf(run).size(), 2U);
        QCOMPARE(app::countdownsOf(run).front().text, "in 1.5 s");
        user.click("Send alarm");
        tick(user, 2);
        QCOMPARE(app::delayedSendsOf(run), QStringList{"breath in 1.3 s"});
        const QSize view = user.window().canvas().size();
        QVERIFY(user.pixels(theme().soft(theme().accent), {view.width() - 50, view.height() - 70}, 8) > 50);

        QSet<QString> drawn;
        for (int seed = 1; seed < 12; ++seed) {
            user.fill("Seed", QString::number(seed));
            user.session().run.tick(20);
            drawn.insert(user.activeState());
        }
        QCOMPARE(drawn, (QSet<QString>{"Patrol", "Doze"}));
    }

    static void aCooldownCountsDownOverItsSelectedEdge() {
        const Driver user(scxml("<state id='A'><transition event='go' fsm:cooldown='2s' target='B'/></state><state "
                                "id='B'><transition event='go' target='A'/></state>"));
        user.click("Send go");
        user.click("Send go");
        tick(user, 5);
        QCOMPARE(app::countdownsOf(user.session().run).at(0).text, "cools 1.5 s");
        const app::Edge& edge = user.edge("A", "B");
        const auto badge = [&] {
            return user.pixels(theme().soft(theme().accent), user.along(edge, 0.45 * edge.gateAt), 6);
        };
        const int before = badge();
        user.session().document.select(edge.key);
        QVERIFY(before > 0 && badge() == before);
    }

    static void controlsFitTheirTypes() {
        const Driver user(scxml("<datamodel><data id='mood' expr=\"'calm'\"/><data id='n' expr='1'/></datamodel>"
                                "<fsm:event name='e'><fsm:field name='hard' type='bool'/></fsm:event>"
                                "<state id='A'><transition event='e' cond=\"_event.data.hard &amp;&amp; mood == "
                                "'cross' &amp;&amp; n == 2\" target='B'/></state><state id='B'/>"));
        user.click("Strings for mood");
        user.choose({"'cross'"});
        user.click("n");
        user.press(Qt::Key_Up);
        user.click("Send e");
        QCOMPARE(user.activeState(), "A");
        user.click("Field hard");
        user.click("Send e");
        QCOMPARE(user.activeState(), "B");
    }

    static void anEditKeepsTheRunAndSaysWhatItCouldNot() {
        const Driver user(guard());
        user.click("Send alarm");
        user.fill("health", "70");
        tick(user, 2);
        user.click(user.name("Shout"));
        user.press(Qt::Key_Delete);
        QVERIFY(user.says("The machine runs on, but") && user.says("Shout is gone") && user.says("tick 2"));
        QCOMPARE(user.activeState(), "Chase");
        QCOMPARE(user.textIn("health"), "70");
        QCOMPARE(app::countdownsOf(user.session().run).front().text, "in 0.8 s");
        user.press(Qt::CTRL | Qt::Key_Z);
        user.press(Qt::Key_F6);
        QVERIFY(user.says("Replayed 4 inputs with no difference"));
    }

    static void aSavedRunIsATestWithCoverage() {
        Driver user(worker());
        tick(user, 9);
        user.goTo("Tests");
        user.willChooseFile(user.path("chart.scenario"));
        user.click("Save this run…");
        QVERIFY(eventually([&] { return user.says("1 of 1 passed, covering states 2/3 (66%), transitions 2/3"); }));
        const QColor amber = app::mix(theme().canvas, theme().redirect, 0.45);
        const auto isAmber = [&](const char* state) {
            const QColor shown = user.window().canvas().grab().toImage().pixelColor(user.state(state).center().x() + 30,
                                                                                    user.state(state).bottom() + 4);
            return std::abs(shown.blue() - amber.blue()) < 12;
        };
        QVERIFY(isAmber("Gone") && !isAmber("Work"));
        QCOMPARE(user.folder.run("tickfsm-cli test chart.scxml").status, 0);

        user.clickRow("Scenarios", 0);
        QVERIFY(user.says("chart.scenario passes") && user.says("input 0 of 9"));
        user.click("Forward");
        user.click("Forward");
        QCOMPARE(user.activeState(), "Work");

        selectTransition(user, "Work", "Rest");
        user.press(Qt::Key_Delete);
        QVERIFY(eventually([&] { return user.says("0 of 1 passed"); }));
        QVERIFY(user.rows("Scenarios").front().endsWith("expected Rest, but the machine is in Work"));
        user.clickRow("Scenarios", 0);
        QVERIFY(user.says("tick 3") && user.says("expected Rest"));
    }

    static void aScenarioThatNamesWhatIsGoneLeavesTheRunAlone() {
        Driver user(worker());
        tick(user, 2);
        user.folder.write("old.scenario", "\xEF\xBB\xBF  tick\r\n\r\nexpect Sleep\r\n");
        user.willChooseFile(user.path("old.scenario"));
        user.willAnswer(QMessageBox::Ok);
        user.choose({"Run", "Open a scenario…"});
        QVERIFY(user.lastMessage().contains("old.scenario:3:") && user.lastMessage().contains("Sleep") &&
                user.says("tick 2"));
    }

    static void theOldestStepsGoPastTheCap() {
        const Driver user;
        app::Run& run = user.session().run;
        run.tick(app::History::mostSteps + 5000);
        QVERIFY(run.history().first() > 0 && run.history().size() > app::History::mostSteps - 5000);
        run.goTo(0);
        QCOMPARE(run.snapshot().ticks, run.history().first());
        QVERIFY(user.decisions().first().startsWith(QString("tick %1 ").arg(run.history().first())));
        QVERIFY(!run.asScenario().has_value());
        run.force(user.structure().keyOf(0));
        QVERIFY(run.replay() && run.replay() && run.snapshot().ticks > 0);
        QVERIFY(run.asScenario().error().message.starts_with("the start of this run"));
    }

    static void goingToAMomentEqualsRunningToIt() {
        ManualClock clock;
        for (std::uint32_t seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            app::Session session(clock);
            const std::string chart = randomStatechart(dice);
            session.document.replace(chartOf(chart));
            app::Run& run = session.run;
            const compiler::Program& program = *run.program();
            std::string text;
            for (int part = 0; part < 30; ++part) {
                const std::string more = randomScenario(dice, program);
                text += part == 0 || !more.starts_with("seed") ? more : more.substr(more.find('\n'));
            }
            const sim::Scenario scenario = sim::parseScenario(text, program).value();
            std::ignore = run.load(scenario);

            sim::Interpreter direct(program, scenario.seed);
            std::size_t step = 0;
            std::ignore = sim::play(program, scenario, [&](const sim::Record& record, std::string_view) {
                app::Step{record.input, sim::answersIn(record)}.playOn(direct);
                if (dice.oneIn(20)) {
                    run.goTo(step);
                    QVERIFY2(run.snapshot().leaves == record.leaves && isSameMachine(run.snapshot(), direct.snapshot()),
                             chart.c_str());
                }
                ++step;
            });
            QCOMPARE(run.history().size(), step);
            QVERIFY2(run.replay(), chart.c_str());
        }
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::DebuggerTest)
#include "debugger_test.moc"
