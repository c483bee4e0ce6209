#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"

#include <QApplication>

namespace tickfsm::test {

using app::theme;

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    static void theWholeJobFromAnEmptyCanvasToACompiledHeader() {
        Driver user;
        user.press(QKeySequence::New);
        user.doubleClick({170, 90});
        user.enter("Red");
        user.drag(user.rim("Red"), {560, 90});
        user.enter("Green");
        user.drag(user.rim("Green"), {380, 320});
        user.enter("Amber");
        user.drag(user.rim("Amber"), user.state("Red").center());
        QVERIFY(user.says("3 states  ·  3 transitions"));
        QVERIFY(user.pixels(theme().accept, user.gate("Green", "Amber"), 12) > 20);

        user.clickCell(1, 2);
        user.choose({"Reject"});
        user.fill("Reason", "rush hour");
        user.clickCell(0, 1);
        user.press(Qt::Key_Escape);
        user.click("+ Rule");
        user.click("Verdict");
        user.choose({"Accept"});
        user.fill("Rule calls", "beep(2)");
        QCOMPARE(user.pixels(theme().accept, user.gate("Green", "Amber"), 12), 0);
        QVERIFY(user.pixels(theme().reject, user.gate("Green", "Amber"), 12) > 20);

        user.press(Qt::Key_Space);
        user.click("Tick");
        user.clock.advance(1000);
        QCOMPARE(user.decisions(), (QStringList{"start Red entered", "tick 1 Red → Green accepted beep(2)",
                                                "tick 2 Green → Amber rejected rule 1: rush hour"}));
        QVERIFY(user.pixels(theme().soft(theme().accent), user.state("Green").center(), 20) > 800);
        QVERIFY(user.pixels(theme().surface, user.state("Red").center(), 20) > 800);
        QVERIFY(user.pixels(theme().reject, user.gate("Green", "Amber"), 14) > 300);

        const QString withCall = user.chart();
        user.press(QKeySequence::Undo);
        QVERIFY(!user.chart().contains("beep"));
        user.click("Redo");
        QCOMPARE(user.chart(), withCall);

        const QPointF gate = user.edge("Green", "Amber").gatePoint;
        user.willChooseFile("lights");
        user.press(QKeySequence::Save);
        QVERIFY(!user.window().isWindowModified());
        user.press(Qt::CTRL | Qt::Key_W);
        user.choose({"File", "Open recent", "lights.scxml"});
        QCOMPARE(user.chart(), withCall);
        QCOMPARE(user.edge("Green", "Amber").gatePoint, gate);

        user.click("Export C++");
        user.click("Also write a delegate to fill in: lights_delegate.hpp");
        user.click("Export");
        user.folder.write(
            "main.cpp",
            "#include \"lights_delegate.hpp\"\n#include <cstdio>\nint main() { lightsDelegate host; lights m; "
            "m.start(host); m.updateFSM(host); m.updateFSM(host); std::puts(m.name(m.state())); }");
        QCOMPARE(user.folder.run("g++ -std=c++17 main.cpp && ./a.out").out, std::string("Green\n"));
    }

    static void eachGestureIsOneUndoStep() {
        Driver user;
        const std::vector<std::pair<std::function<void()>, QString>> gestures{
            {[&] { user.doubleClick({680, 60}), user.enter("Low energy"); }, "<state id=\"Low_energy\">"},
            {[&] { user.doubleClick(user.name("Walking")), user.enter("Running"); }, "id=\"Running\""},
            {[&] {
                 user.drag(user.state("Standing").center(),
                           user.state("Standing").center() - QPoint(100, 0) * user.camera().zoom());
             },
             "geometry=\"290;80;"},
            {[&] { user.drag(user.along(user.edge("Running", "Standing"), 0.98), user.state("Low_energy").center()); },
             "target=\"Low_energy\""},
            {[&] {
                 user.doubleClick(user.along(user.edge("Running", "Low_energy"), 0.25)),
                     user.enter("trip / swear('!')");
             },
             "event=\"trip\" target=\"Low_energy\">\n      <fsm:call name=\"swear\" args=\"'!'\"/>"},
            {[&] { user.drag(user.along(user.edge("Running", "Low_energy"), 0), user.state("Standing").center()); },
             "target=\"Sitting\"/>\n    <transition type=\"external\" event=\"trip\""},
            {[&] { user.click(user.gate("Standing", "Low_energy")), user.choose({"Redirect to", "Running"}); },
             R"(verdict="redirect" target="Running")"},
            {[&] { user.click("Default verdict"), user.choose({"Accept"}); }, "default=\"accept\""},
            {[&] { user.click(user.state("Running").center(), Qt::RightButton), user.choose({"Make initial"}); },
             "initial=\"Running\""},
            {[&] { user.fill("On entry", "pant"); }, "<onentry>\n      <fsm:call name=\"pant\"/>\n    </onentry>"},
            {[&] {
                 user.drag({user.state("Running").left() - 40, user.state("Running").center().y()},
                           user.state("Standing").center());
             },
             "initial=\"Standing\""},
            {[&] { user.click(user.state("Sitting").center()), user.press(Qt::Key_Delete); },
             "<fsm:delegate default=\"accept\">\n    <fsm:rule from=\"Standing\" to=\"Low"},
        };
        QStringList versions;
        for (const auto& [gesture, result] : gestures) {
            versions << user.chart();
            gesture();
            QVERIFY2(user.chart().contains(result), qPrintable(result + " is not in\n" + user.chart()));
        }
        const QString last = user.chart();
        for (; !versions.empty(); versions.removeLast()) {
            user.press(QKeySequence::Undo);
            QCOMPARE(user.chart(), versions.last());
        }
        QVERIFY(!user.window().isWindowModified());
        for (std::size_t step = 0; step < gestures.size(); ++step) {
            user.press(Qt::CTRL | Qt::Key_Y);
        }
        QCOMPARE(user.chart(), last);
    }

    static void aChartCanBeMadeFromTheKeyboardAlone() {
        const Driver user;
        user.press(QKeySequence::New);
        user.press(Qt::Key_N);
        user.enter("Off");
        user.choose({"Chart", "Connect to", "A new state"});
        user.enter("On");
        QVERIFY(!user.state("On").intersects(user.state("Off")));
        user.press(Qt::Key_BracketLeft);
        user.press(Qt::Key_Return);
        user.enter("flip");
        user.choose({"Chart", "Verdict", "Reject"});
        user.widget("Send flip").setFocus();
        user.press(Qt::Key_Return);
        QCOMPARE(user.decisions().last(), "send flip Off → On rejected by rule 1");
    }

    static void aMistakeInTypingIsShownAndChangesNothing() {
        const Driver user;
        const QString before = user.chart();
        user.doubleClick(user.name("Walking"));
        user.enter("Sitting");
        QVERIFY(user.says("There is already a state named Sitting"));
        user.press(Qt::Key_Escape);
        QVERIFY(!user.says("already"));
        QCOMPARE(user.chart(), before);
        QCOMPARE(user.decisions().size(), 1);
    }

    static void aClickElsewhereShowsAMistakeBeforeGivingANameUp() {
        const Driver user;
        const QString before = user.chart();
        user.click(user.state("Walking").center());
        user.click("Name");
        user.press(QKeySequence::SelectAll);
        user.type("Standing");
        user.click(user.state("Sitting").center());
        QVERIFY(user.says("There is already a state named Standing"));
        QCOMPARE(user.textIn("Name"), "Standing");
        user.click(user.state("Sitting").center());
        QCOMPARE(user.textIn("Name"), "Sitting");
        QCOMPARE(user.chart(), before);
    }

    static void aNewTransitionTakesItsLabelButLeavesSpaceAndUndoAlone() {
        const Driver user;
        const QString before = user.chart();
        user.drag(user.rim("Standing"), user.state("Walking").center());
        user.press(Qt::Key_Space);
        QCOMPARE(user.activeState(), "Standing");
        user.press(QKeySequence::Undo);
        user.drag(user.rim("Standing"), user.state("Walking").center());
        user.press(QKeySequence::Undo);
        QCOMPARE(user.chart(), before);

        user.drag(user.rim("Standing"), user.state("Walking").center());
        user.type("go / step(1)");
        user.press(Qt::Key_Return);
        QCOMPARE(user.edge("Standing", "Walking").caption.trigger, std::string("go"));
        QVERIFY(user.says("tick 1") && user.says("Paused"));
    }

    static void aDragFromJustBesideARimDrawsATransitionToo() {
        const Driver user;
        const QPoint top(user.state("Standing").center().x(), user.state("Standing").top());
        user.drag(top - QPoint(0, 15), user.state("Walking").center());
        user.enter("jump");
        QCOMPARE(user.edge("Standing", "Walking").caption.trigger, std::string("jump"));
        user.click(user.state("Standing").topRight() + QPoint(22, -15));
        QVERIFY(user.session().document.selection().elements.empty());
    }

    static void typedTextGoesToWhatItWasTypedFor() {
        const Driver user;
        user.click(user.state("Walking").center());
        user.click("On exit");
        user.type("stop");
        user.click(user.state("Sitting").center());
        QVERIFY(user.chart().indexOf("name=\"stop\"") > user.chart().indexOf("id=\"Walking\""));
    }

    static void aTransitionThatCouldNeverFireIsMarked() {
        const Driver user;
        user.drag(user.rim("Sitting"), user.state("Walking").center());
        QVERIFY(user.edge("Sitting", "Walking").isShadowed);
        user.enter("shove");
        QVERIFY(!user.edge("Sitting", "Walking").isShadowed);
    }

    static void aDragCanBeGivenUp() {
        const Driver user;
        const QString before = user.chart();
        const QRect place = user.state("Standing");
        user.drag(place.center(), place.center() + QPoint(90, 0), Qt::LeftButton, [&] {
            QVERIFY(user.state("Standing") != place);
            user.press(Qt::Key_Escape);
        });
        user.drag(user.rim("Standing"), user.rim("Standing") + QPoint(9, 0));
        QCOMPARE(user.state("Standing"), place);
        QCOMPARE(user.chart(), before);
    }

    static void severalStatesMoveTogether() {
        const Driver user;
        const QRect walking = user.state("Walking");
        const QRect standing = user.state("Standing");
        user.drag({5, walking.bottom() + 20}, walking.center());
        user.drag(user.state("Sitting").center(), user.state("Sitting").center() - QPoint(0, 50));
        QVERIFY(user.state("Walking").top() < walking.top() - 40);
        QCOMPARE(user.state("Standing"), standing);
    }

    static void lookingNeverChangesTheChart() {
        const std::string file = contentsOf(inSource("tests/cases/host_answers.scxml"));
        const Driver user(file);
        const QRect fitted = user.state("Home");
        user.scroll(fitted.center(), 4);
        QVERIFY(user.state("Home").width() > fitted.width() * 3 / 2);
        QVERIFY((user.state("Home").center() - fitted.center()).manhattanLength() <= 3);
        for (const Qt::MouseButton button : {Qt::MiddleButton, Qt::RightButton}) {
            const QRect before = user.state("Home");
            user.drag({20, 20}, {60, 50}, button);
            QCOMPARE(user.state("Home"), before.translated(40, 30));
        }
        QCOMPARE(QApplication::activePopupWidget(), nullptr);
        user.click(user.state("Home").center());
        user.press(Qt::Key_F);
        QCOMPARE(user.state("Home"), fitted);
        QCOMPARE(user.chart().toStdString(), file);
        QVERIFY(!user.window().isWindowModified());
    }

    static void statesWithoutPlacesStayPutAndAreAllPlacedByTheFirstMove() {
        const Driver user(contentsOf(inSource("tests/cases/host_answers.scxml")));
        const QRect pool = user.state("Pool");
        user.click(user.state("Shop").center());
        user.press(Qt::Key_Delete);
        QCOMPARE(user.state("Pool"), pool);
        QVERIFY(!user.chart().contains("geometry"));
        user.click(user.state("Park").center());
        user.press(Qt::Key_Left);
        QCOMPARE(user.state("Pool"), pool);
        QCOMPARE(user.chart().count("geometry"), 4);
    }

    static void edgesKeepApartAndGoAroundStates() {
        const auto at = [](const char* name, int x, const char* inside) {
            return QString(R"(<state id="%1"><qt:editorinfo geometry="%2;0;-80;-28;160;56"/>%3</state>)")
                .arg(name)
                .arg(x)
                .arg(inside)
                .toStdString();
        };
        const Driver user(
            scxml(at("A", 0,
                     "<transition event='skip' target='C'/><transition event='one' target='B'/><transition event='two' "
                     "target='B'/>") +
                      at("B", 400, "<transition event='back' target='A'/><transition event='again' target='B'/>") +
                      at("C", 800, ""),
                  "xmlns:qt='http://www.qt.io/2015/02/scxml-ext'"));
        const app::Diagram& diagram = user.diagram();
        for (const app::Edge& edge : diagram.edges) {
            for (const app::Node& node : diagram.nodes) {
                QVERIFY(!edge.label.intersects(node.rect));
                for (int step = 0; step <= 50; ++step) {
                    QVERIFY(!node.rect.adjusted(3, 3, -3, -3).contains(edge.curve.at(step / 50.0)));
                }
            }
            for (const app::Edge& other : diagram.edges) {
                QVERIFY(&other == &edge ||
                        (!edge.label.intersects(other.label) && app::length(other.gatePoint - edge.gatePoint) > 24));
            }
        }
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::DrawingTest)
#include "drawing_test.moc"
