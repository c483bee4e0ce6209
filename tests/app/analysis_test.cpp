#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"

#include <QSlider>

namespace tickfsm::test {
namespace {

using app::theme;

std::string inCases(const std::string& name) {
    return contentsOf(inSource("tests/cases/" + name + ".scxml"));
}

/// It takes `most` pushes, and opens after that many.
std::string lock(const std::string& most) {
    return scxml(R"(<datamodel><data id="n" fsm:type="int"/></datamodel>
<state id="Shut"><transition event="push" cond="n &lt; )" +
                 most + R"("><assign location="n" expr="n + 1"/></transition>
  <transition event="pull" cond="n == )" +
                 most + R"(" target="Open"/></state>
<state id="Open"><transition fsm:after="5s" target="Shut"/></state>)");
}

bool hasExplored(const Driver& user) {
    return eventually([&] { return !user.session().checking.exploring().isRunning(); });
}

bool hasSimulated(const Driver& user) {
    return eventually([&] { return !user.session().simulation.job().isRunning(); });
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    static void warningsFollowEditsAndCanBeFixedOrAllowed() {
        const Driver user(inCases("figure_ai"));
        const auto isMarked = [&] { return user.pixels(theme().redirect, user.state("Walking").topRight(), 12) > 40; };
        QVERIFY(user.says("3 warnings") && isMarked());
        QCOMPARE(user.pixels(theme().redirect, user.state("Sitting").topRight(), 12), 0);
        user.goTo("Problems");
        QVERIFY2(user.session().document.selection().elements.empty(), "going to the panel selects nothing");
        user.clickRow("Problems", 1);
        QCOMPARE(user.session().document.selectedState(), user.structure().stateNamed("Walking"));
        user.click("Accept Walking → Standing");
        QCOMPARE(user.rows("Problems"), QStringList{"Walking can never be reached: no transition leads to it"});
        user.clickRow("Problems", 0);
        user.click("It is intended");
        QVERIFY(user.chart().contains(R"(fsm:allow="unreachable")") && user.says("no problems") && !isMarked());
        user.click("Undo");
        user.click("Undo");
        QVERIFY(user.says("3 warnings") && !user.window().isWindowModified());
    }

    static void aWarningAboutAnActionGoesToItsState() {
        const Driver user(scxml("<state id='A'><transition event='go' target='B'/></state><state id='B'><onentry>"
                                "<raise event='unheard'/></onentry><transition event='go' target='A'/></state>"));
        user.goTo("Problems");
        QVERIFY(user.rows("Problems").front().contains("unheard"));
        user.clickRow("Problems", 0);
        QCOMPARE(user.session().document.selectedState(), user.structure().stateNamed("B"));
    }

    static void anInvariantStopsTheRunAndVerifyShowsTheWayToBreakIt() {
        Driver user(lock("3"));
        user.fill("Invariants", "n < 2");
        user.click("push");
        user.click("push");
        QCOMPARE(user.label("Message"), "in Shut, the invariant n < 2 is false: n = 2");
        QVERIFY(user.decisions().back().contains("breaks n < 2"));
        user.fill("Invariants", "!In('Open')");
        user.choose({"Run", "Verify"});
        QVERIFY(hasExplored(user));
        QCOMPARE(user.rows("Problems").front(), "in Open, the invariant !In('Open') is false");
        QVERIFY(user.rows("Problems").back().startsWith("Explored every behaviour"));
        user.click("Show the scenario");
        QCOMPARE(user.activeState(), "Open");
        QCOMPARE(user.session().run.history().size(), 5U);
        user.willChooseFile(user.path("chart.scenario"));
        user.click("Save the scenario…");
        QCOMPARE(user.folder.run("tickfsm-cli run chart.scxml --script chart.scenario | grep -c send").out, "4\n");
        user.click("Undo");
        QVERIFY2(user.rows("Problems").front().startsWith("The chart has changed"), "it was about another chart");
    }

    static void theWayToAStateIsPlayedStepByStep() {
        for (const int pushes : {2, 500}) {
            Driver user(lock(std::to_string(pushes)));
            user.click(user.name("Open"), Qt::RightButton);
            user.choose({"How do I get here?\tW"});
            QVERIFY(hasExplored(user));
            QVERIFY(user.says(QString("The shortest way: Open is entered after %1 inputs.").arg(pushes + 1)));
            user.clock.advance(500);
            QVERIFY(user.activeState() == "Shut" && user.session().transport.isPlaying());
            user.clock.advance(7000);
            QVERIFY(user.activeState() == "Open" && !user.session().transport.isPlaying());
            QCOMPARE(user.session().run.snapshot().ticks, 0U);
        }
        const Driver user(inCases("figure_ai"));
        user.click(user.name("Walking"));
        user.press(Qt::Key_W);
        QVERIFY(hasExplored(user) && user.says("Walking can never be reached: no transition leads to it."));
    }

    static void aLongSearchCanBeCancelledAndAnEditEndsIt() {
        const Driver user(lock("2000000000"));
        user.press(Qt::Key_F10);
        user.press(Qt::Key_Space);
        QVERIFY(user.says("Exploring") && user.says("tick 1"));
        user.click("Cancel the search");
        QVERIFY(!user.says("Exploring"));
        user.click("Verify");
        user.fill("Invariants", "n >= 0");
        QVERIFY(!user.says("Exploring") && !user.session().checking.verification());
    }

    static void statisticsAndHeatFollowAWeightThatIsDragged() {
        Driver user(scxml(R"(<state id="Rest"><transition event="updateFSM" fsm:weight="1" target="Work"/>
<transition event="updateFSM" fsm:weight="1"/></state><state id="Work"><transition event="updateFSM" target="Rest"/></state>)"));
        const auto shareOfWork = [&] { return user.rows("Statistics").at(1).section(' ', 1, 1).chopped(1).toDouble(); };
        const auto inWork = [&] {
            return user.window().canvas().grab().toImage().pixelColor(user.state("Work").topLeft() + QPoint(14, 8));
        };
        const QColor cold = inWork();
        user.goTo("Statistics");
        QVERIFY(hasSimulated(user) && std::abs(shareOfWork() - 33.3) < 1);
        const QColor warm = inWork();
        QVERIFY(warm != cold && Driver::pixels(user.widget("Lengths of stay"), theme().accent,
                                               user.widget("Lengths of stay").rect()) > 100);

        auto& slider = dynamic_cast<QSlider&>(user.widget("Weight of Rest → Work"));
        const auto at = [&](double part) {
            return QPoint(12 + qRound(part * (slider.width() - 20)), slider.height() / 2);
        };
        QTest::mousePress(&slider, Qt::LeftButton, {}, at(6.0 / 19));
        for (const double part : {0.6, 0.8, 1.2}) {
            const double before = shareOfWork();
            QTest::mouseMove(&slider, at(part));
            QVERIFY(hasSimulated(user) && shareOfWork() > before);
        }
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, at(1.2));
        QVERIFY(user.chart().contains(R"(fsm:weight="100")") && inWork() != warm);

        user.willChooseFile(user.path("figures.csv"));
        user.click("Save the figures");
        user.choose({"As CSV…"});
        QVERIFY(user.folder.read("figures.csv").find("state,\"Work\",0.49") != std::string::npos);
        user.click("Undo");
        QVERIFY(hasSimulated(user) && inWork() == warm && !user.window().isWindowModified());
        user.fill("Typed weight of Rest → Work", "0");
        QVERIFY(hasSimulated(user) && shareOfWork() == 0);
        user.goTo("Decisions");
        QCOMPARE(inWork(), cold);
    }

    static void theFocusAloneChoosesNoRow() {
        for (const char* list : {"Problems", "Statistics", "Errors"}) {
            const Driver user(list == std::string_view("Errors")
                                  ? scxml("<state id='A'><transition event='go' target='Gone'/></state>")
                                  : inCases("figure_ai"));
            user.goTo(list == std::string_view("Statistics") ? "Statistics" : "Problems");
            QVERIFY(hasSimulated(user));
            user.press(Qt::CTRL | Qt::Key_1);
            user.widget(list).setFocus(Qt::TabFocusReason);
            QVERIFY2(user.session().document.selection().elements.empty(), list);
            user.press(Qt::Key_Return);
            QVERIFY2(user.session().document.selectedKey() != Key::None, list);
        }
    }

    static void statisticsTakeTheQueriesFromInputs() {
        const Driver user(scxml(
            R"x(<fsm:query name="hungry"/><state id="Play"><transition cond="hungry()" target="Eat"/></state><final id="Eat"/>)x"));
        user.goTo("Statistics");
        QVERIFY(hasSimulated(user) && user.rows("Statistics").front().startsWith("Play 100.0%"));
        QVERIFY(user.session().run.command("set hungry true").has_value());
        QVERIFY(hasSimulated(user) && user.rows("Statistics").back().startsWith("Eat 100.0%"));
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::AnalysisTest)
#include "analysis_test.moc"
