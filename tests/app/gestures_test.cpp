#include "app/canvas/arranging.hpp"
#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <fmt/core.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>

namespace tickfsm::test {
namespace {

using app::theme;

std::string stateAt(const char* name, int x, int y, std::string_view inside = {}) {
    return fmt::format("  <state id='{}'><qt:editorinfo geometry='{};{};-80;-28;160;56'/>{}</state>\n", name, x, y,
                       inside);
}

std::string placed(const std::string& body) {
    return scxml(body, fmt::format("xmlns:qt='{}' qt:editorversion='9.0.2'", model::qtSpace));
}

/// A goes to B, and B to C.
std::string threeStates() {
    return placed(stateAt("A", 0, 0, "<transition event='go' target='B'/>") +
                  stateAt("B", 380, 20, "<transition event='on' target='C'/>") + stateAt("C", 130, 210));
}

std::string parentOf(const Driver& user, std::string_view state) {
    const StateId parent = user.structure().states().at(user.structure().stateNamed(state)).parent;
    return parent != none ? user.structure().nameOf(parent) : "";
}

void selectStates(const Driver& user, std::initializer_list<const char*> names) {
    user.press(Qt::Key_Escape);
    for (const char* name : names) {
        user.click(user.name(name), Qt::LeftButton, Qt::ShiftModifier);
    }
}

/// Whether the gesture changes the chart, and one undo takes all of that back.
bool isOneStep(const Driver& user, const std::function<void()>& gesture) {
    const QString before = user.chart();
    gesture();
    const QString after = user.chart();
    user.press(QKeySequence::Undo);
    const bool isUndone = user.chart() == before;
    user.press(Qt::CTRL | Qt::Key_Y);
    return after != before && isUndone && user.chart() == after;
}

QPoint labelOf(const Driver& user, std::string_view from, std::string_view to) {
    return user.camera().toView(user.edge(from, to).label.center()).toPoint();
}

} // namespace

class GesturesTest : public QObject {
    Q_OBJECT

private slots:
    static void aNewGroupPushesOutWhatLiesBetweenItsStates() {
        const Driver user(placed(stateAt("A", 0, 0) + stateAt("B", 220, 0) + stateAt("C", 440, 0)));
        selectStates(user, {"A", "C"});
        user.press(Qt::CTRL | Qt::Key_G);
        user.enter("Both");
        QVERIFY(parentOf(user, "B").empty() && !user.state("Both").intersects(user.state("B")));
    }

    static void aligningNeverHidesAState() {
        const Driver user(threeStates());
        selectStates(user, {"A", "B"});
        app::align(user.window().canvas().scene(), Qt::AlignLeft);
        QVERIFY(user.state("A").left() == user.state("B").left() && !user.state("A").intersects(user.state("B")));
    }

    static void aGateIntoAHistoryShowsWhatAllItsLeavesHaveInCommon() {
        const std::string states = "<state id='A'><transition event='e' target='H'/></state><state id='P'><history "
                                   "id='H'><transition target='B'/></history><state id='B'/><state id='C'/></state>";
        for (const auto& [rule, mark] :
             {std::pair{"to='A'", app::Mark::Accept}, {"to='C'", app::Mark::Depends}, {"to='P'", app::Mark::Reject}}) {
            const model::Structure chart(chartOf(
                scxml(states + fmt::format("<fsm:delegate><fsm:rule {} verdict='reject'/></fsm:delegate>", rule))));
            QCOMPARE(app::tableMark(chart, chart.stateNamed("A"), chart.stateNamed("H")), mark);
        }
    }

    static void thePaletteListsKindsAndNamesCanBeReadFromAfar() {
        const Driver user(threeStates());
        selectStates(user, {"C"});
        user.press(Qt::CTRL | Qt::Key_K);
        user.enter("final");
        QVERIFY(user.chart().contains("<final id='C'"));
        user.window().canvas().scene().zoomTo(0.2);
        const QImage name = user.window().canvas().grab(user.state("B").adjusted(3, 2, -3, -2)).toImage();
        int darkest = 255;
        for (int pixel = 0; pixel < name.width() * name.height(); ++pixel) {
            darkest = std::min(darkest, name.pixelColor(pixel % name.width(), pixel / name.width()).lightness());
        }
        QVERIFY(darkest < 128);
    }

    static void aLabelCompletesAndIsCheckedAsItIsTyped() {
        const Driver user(threeStates());
        QVERIFY(isOneStep(user, [&] {
            user.doubleClick(labelOf(user, "A", "B"));
            user.enter("go [energy > 1] / playSound('x')");
        }));
        QVERIFY(user.says("Declared the variable energy") && user.session().document.problems().empty());
        QCOMPARE(user.textIn("energy"), "0");

        user.doubleClick(labelOf(user, "B", "C"));
        user.type("on [en");
        QCoreApplication::processEvents();
        QCOMPARE(user.rows("Completions"), QStringList{"energy"});
        user.press(Qt::Key_Tab);
        QVERIFY(user.says("needs a closing ]"));
        user.type(" < 'x']");
        QCoreApplication::processEvents();
        QVERIFY(user.says("string"));
        for (int key = 0; key < 4; ++key) {
            user.press(Qt::Key_Backspace);
        }
        user.type("fuel] / pl");
        QCoreApplication::processEvents();
        QVERIFY(user.says("This declares the variable fuel"));
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QCOMPARE(user.textIn("Name or label"), "on [energy < fuel] / playSound()");

        QCoreApplication::processEvents();
        const QPointer<QWidget> remark = user.window().findChild<QWidget*>("remark");
        QVERIFY(remark);
        QHideEvent hiding;
        QCoreApplication::sendEvent(&user.widget("Name or label"), &hiding);
        QVERIFY2(remark && remark->isHidden(), "Qt still holds it while it hides the window's children");
    }

    static void aHalfTypedLabelIsKeptAndMarked() {
        const Driver user(threeStates());
        user.doubleClick(labelOf(user, "A", "B"));
        user.type("hit [energy <");
        user.click(QPoint(10, 10));
        QVERIFY(user.says("Cannot run") && user.rows("Errors").front().contains("'hit [energy <' is unfinished"));
        QVERIFY(user.pixels(theme().reject, user.along(user.edge("A", "B"), 0.2), 4) > 3);
        user.press(QKeySequence::Save);
        QVERIFY(user.folder.read("chart.scxml").find("hit [energy &lt;") != std::string::npos);
        user.doubleClick(labelOf(user, "A", "B"));
        user.press(Qt::Key_End);
        user.type(" 3]");
        user.press(Qt::Key_Return);
        QVERIFY(user.session().document.problems().empty() && !user.chart().contains("draft"));
    }

    static void actionsAreTypedWhereTheyAreShown() {
        const Driver user(placed(stateAt("A", 0, 0, "<onexit><fsm:call name='f'/></onexit>")));
        user.doubleClick(user.camera().toView(user.diagram().nodes[0].lineRect(0).center()).toPoint());
        QVERIFY(isOneStep(user, [&] { user.enter("f; count++"); }));
        QCOMPARE(user.textIn("On exit"), "f(); count = count + 1");
    }

    static void aStateIsDraggedIntoAnotherAndOutAgain() {
        const Driver user(threeStates());
        QVERIFY(isOneStep(user, [&] { user.drag(user.name("C"), user.state("B").center()); }));
        QCOMPARE(parentOf(user, "C"), "B");
        QVERIFY(user.state("B").contains(user.state("C")));
        QVERIFY(isOneStep(user, [&] { user.drag(user.name("C"), user.state("A").center() + QPoint(0, 200)); }));
        QCOMPARE(parentOf(user, "C"), "");
        QCOMPARE(user.state("B").size(), user.state("A").size());
    }

    static void aParentThatGrowsPushesItsNeighboursAside() {
        const Driver user(placed(stateAt("A", 0, 0) + stateAt("B", 200, 0) + stateAt("C", 400, 0)));
        QVERIFY(isOneStep(user, [&] {
            user.doubleClick(user.state("A").center() - QPoint(60, 0));
            user.enter("Inner");
        }));
        QCOMPARE(parentOf(user, "Inner"), "A");
        QVERIFY(user.state("A").right() < user.state("B").left() && user.state("B").right() < user.state("C").left());
    }

    static void severalStatesAreGroupedAndCollapsed() {
        const Driver user(threeStates());
        const QRect before = user.state("B");
        selectStates(user, {"A", "B"});
        QVERIFY(isOneStep(user, [&] {
            user.press(Qt::CTRL | Qt::Key_G);
            user.enter("Both");
        }));
        QCOMPARE(parentOf(user, "B"), "Both");
        QCOMPARE(user.state("B").size(), before.size());
        QCOMPARE(user.activeState(), "A");

        const auto fold = [&] {
            user.click(user.camera().toView(user.diagram().nodes[0].foldRect().center()).toPoint());
        };
        user.press(Qt::Key_F);
        QVERIFY(isOneStep(user, fold));
        QCOMPARE(user.diagram().edges.size(), 1U);
        QCOMPARE(user.edge("Both", "C").caption.trigger, "on");
        QVERIFY(user.pixels(theme().soft(theme().accent), user.state("Both").center(), 12) > 100);
        user.click(user.name("Both"));
        user.press(Qt::Key_E);
        QVERIFY(user.state("Both").contains(user.state("B")));
    }

    static void aStatechartOfEveryKindIsMadeFromTheKeyboard() {
        const Driver user;
        const auto command = [&](const QString& name) {
            user.press(Qt::CTRL | Qt::Key_K);
            user.enter(name);
        };
        const auto add = [&](const QKeySequence& keys, const QString& name) {
            user.press(keys);
            user.enter(name);
        };
        user.press(QKeySequence::New);
        add(Qt::Key_N, "On");
        add(Qt::SHIFT | Qt::Key_N, "Left");
        add(Qt::SHIFT | Qt::Key_N, "Low");
        command("Left");
        user.press(Qt::Key_H);
        user.choose({"Chart", "Kind", "Deep history"});
        add(Qt::Key_N, "Right");
        command("move into");
        user.choose({"On"});
        command("On");
        QVERIFY(isOneStep(user, [&] { user.choose({"Chart", "Kind", "Parallel"}); }));
        QCOMPARE(user.activeState(), "Low, Right");
        user.choose({"Chart", "Connect to", "A new state"});
        user.enter("Off");
        user.choose({"Chart", "Kind", "Final"});
        user.press(Qt::Key_Space);
        QVERIFY(user.says("Done") && user.chart().contains(R"(<history id="History1" type="deep")"));
        QVERIFY(!user.state("Left").intersects(user.state("Right")));

        command("On");
        user.choose({"Chart", "Kind", "Final"});
        QVERIFY(user.says("Not changed: a final state or a history holds nothing"));
    }

    static void priorityIsShownWhereItMattersAndCanBeChanged() {
        const Driver user(placed(stateAt("A", 0, 0,
                                         "<transition event='go' cond='true' target='B'/><transition event='go' "
                                         "cond='1' target='C'/><transition event='x' target='A'/>") +
                                 stateAt("B", 380, 0) + stateAt("C", 0, 220)));
        QCOMPARE(user.edge("A", "C").caption.trigger, "2. go");
        QCOMPARE(user.edge("A", "A").caption.trigger, "x");
        user.click(labelOf(user, "A", "C"));
        QVERIFY(isOneStep(user, [&] { user.press(Qt::ALT | Qt::Key_Up); }));
        QCOMPARE(user.edge("A", "C").caption.trigger, "1. go");
        user.click("Send go");
        QCOMPARE(user.activeState(), "C");
        user.click("Later");
        QVERIFY(user.says("2 of 3"));
    }

    static void anEdgeIsBentAndItsLabelMoved() {
        const Driver user(threeStates());
        const QPoint bend = user.gate("A", "B") + QPoint(0, -40);
        QVERIFY(isOneStep(user, [&] { user.drag(user.gate("A", "B"), bend); }));
        QVERIFY(user.edge("A", "B").curve.passesNear(user.camera().toScene(QPointF(bend)), 2));
        const QPoint label = bend + QPoint(70, 70);
        QVERIFY(isOneStep(user, [&] { user.drag(labelOf(user, "A", "B"), label); }));
        QVERIFY((labelOf(user, "A", "B") - label).manhattanLength() <= 2);

        user.press(QKeySequence::Save);
        const auto [place, middle] = std::pair{user.edge("A", "B").label.center(), user.edge("A", "B").middle};
        user.press(Qt::CTRL | Qt::Key_W);
        user.choose({"File", "Open recent", "chart.scxml"});
        QVERIFY(app::length(user.edge("A", "B").label.center() - place) < 0.1);
        user.click(labelOf(user, "A", "B"));
        QVERIFY(isOneStep(user, [&] { user.press(Qt::Key_Down); }));
        QVERIFY(user.edge("A", "B").middle.y() > middle.y() + 5);
        const QPoint before = labelOf(user, "A", "B");
        QVERIFY(isOneStep(user, [&] { user.press(Qt::CTRL | Qt::Key_Right); }));
        QVERIFY(labelOf(user, "A", "B").x() > before.x());
        user.choose({"Arrange", "Straighten"});
        QCOMPARE(user.chart().toStdString(), threeStates());
    }

    static void aStateIsResized() {
        const Driver user(threeStates());
        const QRect before = user.state("C");
        user.click(before.center());
        QVERIFY(isOneStep(
            user, [&] { user.drag(before.bottomRight() + QPoint(3, 3), before.bottomRight() + QPoint(63, 33)); }));
        QCOMPARE(user.state("C").topLeft(), before.topLeft());
        QVERIFY(user.state("C").width() > before.width() + 50 && user.state("C").height() > before.height() + 20);
        const int width = user.state("C").width();
        user.press(Qt::CTRL | Qt::Key_Left);
        QVERIFY(user.state("C").width() < width);
    }

    static void aDraggedStateSnapsToItsNeighbourAndShowsAGuide() {
        const Driver user(placed(stateAt("A", 0, 3) + stateAt("B", 400, 120)));
        const QPoint level(user.state("B").center().x(), user.state("A").center().y() + 4);
        user.drag(user.state("B").center(), level, Qt::LeftButton, [&] {
            const QPoint between((user.state("A").right() + user.state("B").left()) / 2, user.state("A").center().y());
            QVERIFY(user.pixels(theme().canvas, between, 2) <= 20);
        });
        QCOMPARE(user.diagram().nodes[1].rect.center(), QPointF(400, 3));
    }

    static void aBandSelectsStatesWhichAreAlignedAndDistributed() {
        const Driver user(placed(stateAt("A", 0, 0) + stateAt("B", 170, 90) + stateAt("C", 500, 40)));
        user.drag(user.state("A").topLeft() - QPoint(20, 30), user.state("C").center() + QPoint(0, 50));
        QCOMPARE(user.session().document.selection().elements.size(), 3U);
        QVERIFY(isOneStep(user, [&] { user.choose({"Arrange", "Align", "Top"}); }));
        QVERIFY(isOneStep(user, [&] { user.choose({"Arrange", "Distribute", "Across"}); }));
        QCOMPARE(user.diagram().nodes[1].rect.center(), QPointF(250, 0));
        QCOMPARE(user.diagram().nodes[2].rect.center(), QPointF(500, 0));
    }

    static void coloursAndNotesAreDrawnAndChangeNothingElse() {
        const Driver user(threeStates());
        user.click("Send go");
        const app::ProgramPtr program = user.session().document.program();
        user.click(user.name("C"));
        QVERIFY(isOneStep(user, [&] { user.choose({"Arrange", "Colour", "Green"}); }));
        QVERIFY(user.pixels(app::mix(theme().surface, QColor(0x30A46C), 0.3), user.state("C").center(), 20) > 800);
        user.press(Qt::Key_Escape);
        QVERIFY(isOneStep(user, [&] {
            user.click({640, 330}, Qt::RightButton);
            user.choose({"Add note here"});
            user.enter("Mind <b>this</b> & that, since it is long enough to wrap");
        }));
        QCOMPARE(user.diagram().nodes.back().caption.lines.size(), 2U);
        QVERIFY(user.pixels(app::mix(theme().surface, theme().redirect, 0.16), {640, 330}, 20) > 500);
        QCOMPARE(user.session().document.program(), program);
        QVERIFY(problemsOf(user.chart().toStdString()).empty());
    }

    static void statesAreCopiedWithinAndBetweenCharts() {
        const Driver user;
        selectStates(user, {"Sitting", "Standing"});
        QVERIFY(isOneStep(user, [&] { user.press(Qt::CTRL | Qt::Key_D); }));
        QCOMPARE(user.edge("Sitting2", "Standing2").gate, app::Mark::Accept);
        QVERIFY(!user.state("Sitting2").intersects(user.state("Sitting")));
        user.press(Qt::Key_F);
        selectStates(user, {"Sitting2", "Standing2"});
        QVERIFY(isOneStep(user, [&] { user.press(QKeySequence::Cut); }));
        QVERIFY(!user.chart().contains("Sitting2"));

        user.press(QKeySequence::New);
        user.click(QPoint(300, 200));
        QVERIFY(isOneStep(user, [&] { user.press(QKeySequence::Paste); }));
        QVERIFY(((user.state("Sitting2") | user.state("Standing2")).center() - QPoint(300, 200)).manhattanLength() <
                15);
        user.press(Qt::Key_Space);
        QCOMPARE(user.decisions().last(), "tick 1 Sitting2 → Standing2 accepted makeFigureStandUp()");
    }

    static void aCopiedTransitionGoesToTheSelectedState() {
        const Driver user(threeStates());
        user.click(labelOf(user, "A", "B"));
        user.press(QKeySequence::Copy);
        user.click(user.name("C"));
        user.press(QKeySequence::Paste);
        QCOMPARE(user.edge("C", "B").caption.trigger, "go");
    }

    static void pastingSomethingElseSaysSoAndChangesNothing() {
        const Driver user(scxml("<state id='A'/>"));
        for (const char* text : {"just words", "<html/>", ""}) {
            QGuiApplication::clipboard()->setText(text);
            user.press(QKeySequence::Paste);
            QVERIFY(user.says("Not changed: the clipboard holds no chart") && !user.window().isWindowModified());
        }
    }

    static void tidyGlidesAndIsOneStep() {
        Driver user(placed(stateAt("A", 0, 0, "<transition event='go' target='B'/>") + stateAt("B", 20, 20) +
                           stateAt("C", 30, 400)));
        const app::Scene& scene = user.window().canvas().scene();
        const QRectF before = scene.shown().nodes[2].rect;
        user.click("Tidy");
        QCOMPARE(scene.shown().nodes[2].rect, before);
        user.clock.advance(200);
        QVERIFY(scene.shown().nodes[2].rect != before && scene.shown().nodes[2].rect != scene.diagram().nodes[2].rect);
        user.clock.advance(400);
        QCOMPARE(&scene.shown(), &scene.diagram());
        QVERIFY(!user.state("A").intersects(user.state("B")));
        user.press(QKeySequence::Undo);
        QVERIFY(!user.window().isWindowModified());

        user.press(Qt::Key_BracketRight);
        user.press(Qt::Key_BraceRight);
        QVERIFY(isOneStep(user, [&] { user.press(Qt::CTRL | Qt::Key_T); }));
        QVERIFY(!user.state("A").intersects(user.state("B")));
        QCOMPARE(scene.diagram().nodes[2].rect, before);
    }

    static void aLongLayoutShowsProgressAndCanBeCancelled() {
        const Driver user(largeChart(400));
        app::Scene& scene = user.window().canvas().scene();
        // No event is handled in between, so the result cannot arrive first however quick it is.
        scene.tidy();
        QVERIFY(user.widget("Progress of the layout").isVisible());
        QTest::mouseClick(&user.widget("Cancel the layout"), Qt::LeftButton);
        QCoreApplication::processEvents();
        QVERIFY(!user.says("Laying out") && !user.window().isWindowModified());
        user.click("Tidy");
        QVERIFY(eventually([&] { return user.window().isWindowModified(); }));
    }

    static void aLargeChartWithoutPlacesOpensAtOnceAndIsLaidOutMeanwhile() {
        const QString file = QString::fromStdString(largeChart(400)).remove(QRegularExpression("<qt:editorinfo[^>]*>"));
        const Driver user(file.toStdString());
        user.window().canvas().scene().layoutJob().wait();
        QVERIFY(user.edge("S0", "S1").route.isAnchored() && !user.state("S0").intersects(user.state("S1")));
        QCOMPARE(user.chart(), file);
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::GesturesTest)
#include "gestures_test.moc"
