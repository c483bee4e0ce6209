#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <QAbstractItemView>
#include <QDirIterator>

namespace tickfsm::test {
namespace {

using app::theme;

void openExample(const Driver& user, const QString& name) {
    user.choose({"File", "Examples", name + ".scxml"});
}

/// Each state is inside its parent and under that one's text. Unless the file says otherwise, siblings keep apart.
bool isWellNested(const app::Diagram& diagram) {
    return std::ranges::all_of(diagram.nodes, [&](const app::Node& node) {
        const auto collides = [&](const app::Node& other) {
            return &other != &node && other.parent == node.parent && !other.isInFile &&
                   other.rect.intersects(node.rect);
        };
        const app::Node* parent = node.parent != none ? &diagram.nodes[node.parent] : nullptr;
        return (parent == nullptr || (parent->rect.contains(node.rect) && !parent->header().intersects(node.rect))) &&
               std::ranges::none_of(diagram.nodes, collides);
    });
}

} // namespace

class StatechartsTest : public QObject {
    Q_OBJECT

private slots:
    static void parallelRegionsSendTheirTokensTogether() {
        Driver user;
        openExample(user, "guard");
        user.click("canSeePlayer");
        user.click("Tick");
        QCOMPARE(user.activeState(), "Aim, Breathe");
        user.click("Tick");
        user.click("Tick");
        user.clock.advance(400);
        QCOMPARE(user.session().playback.proposals().size(), 2U);
        QVERIFY(user.pixels(theme().accept, user.gate("Aim", "Shoot"), 10) > 120);
        QVERIFY(user.pixels(theme().accept, user.gate("Breathe", "Shout"), 10) > 120);
        user.clock.advance(1000);
        for (const char* state : {"Shoot", "Shout"}) {
            QVERIFY(user.pixels(theme().soft(theme().accent), user.state(state).center(), 14) > 200);
        }
        QVERIFY(user.pixels(theme().accent, {user.state("Alert").right(), user.state("Alert").center().y()}, 3) > 0);
        QCOMPARE(user.pixels(theme().accent, {user.state("Routine").left(), user.state("Routine").bottom() - 30}, 3),
                 0);
        QCOMPARE(user.textIn("arrows"), "2");
        user.click("Back");
        QCOMPARE(user.textIn("arrows"), "3");
    }

    static void fieldsAndVariablesAreInputs() {
        const Driver user;
        openExample(user, "guard");
        user.fill("Field damage", "75");
        user.click("Send hit");
        QCOMPARE(user.textIn("health"), "25");
        QVERIFY(user.decisions().last().endsWith("health = 25"));
        user.click("canSeePlayer");
        user.click("Tick");
        QVERIFY(user.decisions().last().contains("Idle → Aim redirected to Flee rule 2: too hurt to fight"));
        user.fill("health", "lots");
        QVERIFY(user.says("Expected a number"));
        user.enter("0");
        user.click("Tick");
        QVERIFY(user.decisions().last().contains("Flee → Dead accepted dropLoot(3)") && user.says("Done"));
    }

    static void anEditKeepsVariablesAndTimers() {
        const Driver user;
        openExample(user, "uplink");
        user.fill("retries", "3");
        user.click("Tick");
        user.click("Tick");
        user.doubleClick(user.state("Asleep").center() - QPoint(0, 8));
        user.enter("Dozing");
        user.click("Tick");
        QCOMPARE(user.activeState(), "Dozing");
        user.click("Tick");
        QCOMPARE(user.activeState(), "Joining");
        QCOMPARE(user.textIn("retries"), "3");
    }

    static void anEditedTimeoutCountsFromTheEntryOfItsState() {
        const Driver user(scxml("<state id='A'><transition fsm:after='10s' target='B'/></state><state id='B'/>"));
        user.session().run.tick(12);
        user.doubleClick(user.along(user.edge("A", "B"), 0.25));
        user.enter("after 1.4s");
        user.click("Tick");
        QCOMPARE(user.activeState(), "A");
        user.click("Tick");
        QCOMPARE(user.activeState(), "B");
    }

    static void aParentCarriesItsChildrenAndGrowsAroundThem() {
        const Driver user;
        openExample(user, "uplink");
        const QString before = user.chart();
        const QRect child = user.state("Sent");
        const QPoint header(user.state("RadioOn").center().x(), user.state("RadioOn").top() + 14);
        user.drag(header, header + QPoint(-30, 0));
        QVERIFY(user.state("Sent").left() < child.left() - 20);
        QCOMPARE(user.chart().count("geometry=\"200;130;"), before.count("geometry=\"200;130;"));
        user.drag(user.state("Sent").center(), user.state("Sent").center() + QPoint(0, 30));
        QVERIFY(user.state("RadioOn").contains(user.state("Sent")));

        user.doubleClick({user.state("Joining").center().x(), user.state("Sent").center().y()});
        user.enter("Inner");
        const model::Structure& structure = user.session().document.structure();
        QCOMPARE(structure.states()[structure.stateNamed("Inner")].parent, structure.stateNamed("RadioOn"));
    }

    static void aTypedConditionWithAMistakeIsMarkedUntilItIsMended() {
        const Driver user;
        openExample(user, "lively_figure");
        user.doubleClick(user.along(user.edge("Standing", "Sitting"), 0.25));
        user.enter("updateFSM [enrgy < 5]");
        auto& problems = dynamic_cast<QAbstractItemView&>(user.widget("Errors"));
        QVERIFY(
            problems.model()->index(0, 0).data().toString().endsWith("no variable 'enrgy': did you mean 'energy'?"));
        user.press(Qt::Key_Escape);
        user.drag({20, 20}, {700, 20}, Qt::MiddleButton);
        QTest::mouseClick(problems.viewport(), Qt::LeftButton, {}, {20, 10});
        QVERIFY(user.window().canvas().rect().contains(user.gate("Standing", "Sitting")));
        user.fill("If", "energy < 5");
        QVERIFY(user.says("no problems"));
    }

    static void whatDoesNotRunCanBeStubbed() {
        const Driver user(scxml("<state id='A'><transition event='updateFSM' cond='x.ready()' "
                                "target='B'><script>go()</script></transition></state><state id='B'/>"));
        QVERIFY(user.says("Cannot run"));
        user.click("Run with stubs for what does not run");
        QVERIFY(user.rows("Errors").size() == 2);
        user.click("stub_1");
        user.click("Tick");
        QCOMPARE(user.decisions().last(), "tick 1 A → B accepted stub_2()");
    }

    static void bendsAndColoursFromQtCreatorAreDrawn() {
        const Driver user(
            scxml("<state id='A'><qt:editorinfo geometry='0;0;-60;-50;120;100'/><transition event='e' target='B'>"
                  "<qt:editorinfo startTargetFactors='50;100' localGeometry='100;40;300;100'/></transition></state>"
                  "<state id='B'><qt:editorinfo geometry='400;0;-60;-50;120;100' stateColor='#ff0000'/></state>",
                  "xmlns:qt='http://www.qt.io/2015/02/scxml-ext'"));
        QVERIFY(user.edge("A", "B").curve.passesNear({100, 90}, 1) &&
                user.edge("A", "B").curve.passesNear({300, 150}, 1));
        QVERIFY(user.pixels(app::mix(theme().surface, Qt::red, 0.3), user.state("B").center(), 30) > 2000);
    }

    static void aPlacedStateDoesNotGrowOverItsNeighbour() {
        const Driver user(scxml("<state id='A'><qt:editorinfo geometry='0;0;-60;-50;120;100'/><onentry><fsm:call "
                                "name='aVeryLongNameForACallIndeed'/></onentry></state>"
                                "<state id='B'><qt:editorinfo geometry='150;0;-60;-50;120;100'/></state>",
                                "xmlns:qt='http://www.qt.io/2015/02/scxml-ext'"));
        QVERIFY(!user.state("A").intersects(user.state("B")));
    }

    static void randomStatechartsAreDrawnAndPlayed() {
        Driver user;
        for (std::uint32_t seed = 0; seed < 25; ++seed) {
            Dice dice(seed);
            user.session().document.replace(chartOf(randomStatechart(dice)));
            QVERIFY(isWellNested(user.diagram()));
            user.session().run.setAsking(seed % 2 == 0);
            for (int step = 0; step < 12; ++step) {
                user.press(
                    dice.pick(std::array<QKeySequence, 7>{Qt::Key_Space, Qt::Key_Space, Qt::Key_A, Qt::Key_R,
                                                          Qt::SHIFT | Qt::Key_Space, Qt::Key_BracketLeft, Qt::Key_G}));
                user.clock.advance(static_cast<int>(dice.below(900)));
            }
            const app::Run& run = user.session().run;
            QVERIFY(run.question() || isLegal(*run.program(), run.snapshot().leaves));
        }
    }

    static void everyRealFileIsDrawnWhereQtCreatorPutIt() {
        QDirIterator files(QString::fromStdString(inSource("../shared/real-files").string()), {"*.scxml"}, QDir::Files,
                           QDirIterator::Subdirectories);
        if (!files.hasNext()) {
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "../shared/real-files is missing");
            QSKIP("../shared/real-files is missing");
        }
        const Driver user;
        int placed = 0;
        int agreeing = 0;
        while (files.hasNext()) {
            QVERIFY(user.window().tabs().open(files.next()));
            user.window().canvas().scene().layoutJob().wait();
            QCoreApplication::processEvents();
            const model::Structure& structure = user.session().document.structure();
            const app::Diagram& diagram = user.diagram();
            QVERIFY2(isWellNested(diagram), qPrintable(files.fileName()));
            for (StateId state = 0; state < structure.states().size(); ++state) {
                // Creator also writes where the box ended up in the scene, which TickFSM never reads. A few are stale.
                const xml::Element* info =
                    structure.chart().firstChild(structure.elementOf(state), model::Tag::EditorInfo);
                const QStringList scene =
                    QString::fromStdString(std::string(info != nullptr ? info->value({"scenegeometry"}) : ""))
                        .split(';');
                if (scene.size() == 6) {
                    agreeing +=
                        app::length(diagram.nodes[state].origin - QPointF(scene[0].toDouble(), scene[1].toDouble())) < 3
                            ? 1
                            : 0;
                    ++placed;
                }
            }
            QVERIFY(!user.window().isWindowModified());
            user.press(Qt::CTRL | Qt::Key_W);
        }
        QVERIFY(placed > 0 && agreeing >= placed * 9 / 10);
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::StatechartsTest)
#include "statecharts_test.moc"
