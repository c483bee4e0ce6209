#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <QAbstractButton>
#include <QDockWidget>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTableView>

namespace tickfsm::test {
namespace {

QStringList statesInTable(const Driver& user) {
    const QAbstractItemModel& model = *dynamic_cast<QTableView&>(user.widget("Delegate table")).model();
    QStringList names;
    for (int row = 0; row < model.rowCount(); ++row) {
        names << model.headerData(row, Qt::Vertical).toString();
    }
    return names;
}

void find(const Driver& user, const QString& name) {
    user.press(Qt::CTRL | Qt::Key_K);
    user.enter(name);
}

QList<QRect> panelPlaces(const Driver& user) {
    QList<QRect> places;
    for (const QDockWidget* dock : user.window().findChildren<QDockWidget*>()) {
        if (dock->isVisible()) {
            places += dock->geometry();
        }
    }
    return places;
}

/// Each state has an event of its own, which leads to the next.
std::string ringOfEvents(int count) {
    QString states;
    for (int state = 0; state < count; ++state) {
        states += QString("<state id='S%1'><transition event='a.rather.long.name.e%1' target='S%2'/></state>")
                      .arg(state)
                      .arg((state + 1) % count);
    }
    return scxml(states.toStdString());
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    static void theInspectorReachesAllThatAChartCanSay() {
        const Driver user(
            scxml("<state id='P'><state id='A'/><state id='B'/><transition event='e' target='A'/></state>"));
        user.fill("Queue", "32");
        user.fill("Period", "20ms");
        find(user, "P");
        user.fill("Initial", "B");
        user.fill("At first", "greet");
        user.fill("On tick", "if (age > 1) { raise old } else { age++ }");
        user.click(user.camera().toView(user.edge("P", "A").label.center()).toPoint());
        user.fill("After", "age * 2");
        user.fill("Weight", "luck");
        user.fill("Cooldown", "1s");
        user.click("Internal");
        user.fill("To", "B");
        user.fill("From", "");
        for (const char* part :
             {R"(fsm:queue="32" fsm:period="20ms")", R"(<initial><transition target="B"><fsm:call name="greet"/>)",
              R"(<fsm:ontick><if cond="age > 1"><raise event="old"/><else/><assign)", R"(<data id="luck")",
              "</state>\n<transition event='e' target='B'",
              "fsm:afterexpr='age * 2' fsm:weight='luck' fsm:cooldown='1s' type='internal'/>"}) {
            QVERIFY2(user.chart().contains(part), qPrintable(part + (" is not in\n" + user.chart())));
        }
        QVERIFY(user.session().document.problems().empty());
    }

    static void theOutlineFindsSelectsAndRenames() {
        const Driver user;
        user.fill("Find a state", "ing st");
        QCOMPARE(user.rows("States"), QStringList{"Standing"});
        QCOMPARE(user.textIn("Name"), "Standing");
        user.press(Qt::Key_F2);
        user.enter("Stood");
        QCOMPARE(user.edge("Sitting", "Stood").gate, app::Mark::Accept);
        user.click("Find a state");
        user.press(Qt::Key_Escape);
        user.clickCell(0, 0, "States");
        user.press(Qt::SHIFT | Qt::Key_Down);
        user.press(Qt::Key_Delete);
        QCOMPARE(user.rows("States"), QStringList{"Stood"});
    }

    static void transitionsAreEditedAsATable() {
        const Driver user;
        user.goTo("Transitions");
        QCOMPARE(user.rows("Transitions"), (QStringList{"Sitting Standing updateFSM", "Walking Standing updateFSM",
                                                        "Standing Sitting updateFSM"}));
        user.fillCell("Transitions", 1, 1, "Sitting");
        user.fillCell("Transitions", 1, 2, "trip");
        user.fillCell("Transitions", 1, 3, "speed > 2");
        user.fillCell("Transitions", 1, 4, "speed = 0");
        QCOMPARE(user.edge("Walking", "Sitting").caption.lines,
                 (std::vector<std::string>{"[speed > 2]", "/ speed = 0"}));
        user.fill("Find a transition", "speed");
        QCOMPARE(user.rows("Transitions"), QStringList{"Walking Sitting trip speed > 2 speed = 0"});
        user.fillCell("Transitions", 0, 0, "Nowhere");
        QVERIFY(user.says("No state 'Nowhere'"));
    }

    static void namesAreDeclaredTypedAndRenamedEverywhere() {
        const Driver user(scxml("<state id='A'><transition event='hit' target='B'><fsm:call "
                                "name='ouch'/></transition></state><state id='B'/>"));
        user.click("+ Variable");
        user.enter("energy = 100");
        user.click("+ Query");
        user.enter("isNear");
        user.click("+ Event");
        user.enter("hit");
        QVERIFY(user.says("exists already"));
        user.enter("heal");
        user.goTo("Names");
        QCOMPARE(user.rows("Names"), (QStringList{"variable energy double 100", "query isNear bool", "event heal",
                                                  "event hit", "call ouch"}));
        user.fillCell("Names", 0, 2, "int");
        user.fillCell("Names", 3, 2, "damage: int");
        user.doubleClick(user.camera().toView(user.edge("A", "B").label.center()).toPoint());
        user.enter("hit [isNear()] / energy -= _event.data.damage; ouch(energy)");
        for (const auto& [row, name] : {std::pair{0, "life"}, {1, "isClose"}, {3, "strike"}, {4, "yell"}}) {
            user.fillCell("Names", row, 1, name);
        }
        user.clickCell(2, 1, "Names");
        user.press(Qt::Key_Delete);
        QVERIFY(!user.chart().contains("heal"));

        user.click("isClose");
        user.fill("Field damage", "30");
        user.click("Send strike");
        user.goTo("Decisions");
        QCOMPARE(user.decisions().last(), "send strike A → B accepted yell(70); life = 70");
    }

    static void anEventWithAnOddNameHasAButtonThatWorks() {
        const Driver user(scxml("<state id='A'><transition event=\"#it's\" target='B'/></state><state id='B'/>"));
        user.click("Send #it's");
        QCOMPARE(user.activeState(), "B");
    }

    static void onlyTheChartsOwnDoneEventsHaveNoButton() {
        const Driver user(
            scxml("<state id='A'><transition event='done.statement' target='B'/></state><state id='B'/>"));
        user.click("Send done.statement");
        QCOMPARE(user.activeState(), "B");
    }

    static void thePaletteSendsAnEventWithItsFields() {
        const Driver user(scxml("<state id='A'><transition event='dpad.up' target='B'/></state><state id='B'/>"));
        user.goTo("Names");
        user.fillCell("Names", 0, 2, "force: int");
        user.doubleClick(user.camera().toView(user.edge("A", "B").label.center()).toPoint());
        user.enter("dpad.up [_event.data.force > 1]");
        user.fill("Field force", "2");
        find(user, "dpad.up");
        QCOMPARE(user.activeState(), "B");
    }

    static void thePalettePrefersTheEventThatIsNamedInFull() {
        const Driver user(scxml("<state id='A'><transition event='up.held' target='B'/></state>"
                                "<state id='B'><transition event='up' target='A'/></state>"));
        find(user, "up");
        QVERIFY(user.decisions().last().startsWith("send up A"));
    }

    static void awaitedEventsComeFirstButNotUnderThePointer() {
        const Driver user(ringOfEvents(12));
        const auto top = [&](int event) { return user.widget(QString("Send a.rather.long.name.e%1").arg(event)).y(); };
        user.click("Send a.rather.long.name.e0");
        QVERIFY(user.activeState() == "S1" && top(0) < top(1));
        user.click(QPoint(5, 5));
        QVERIFY(top(1) < top(0));
        find(user, "send e1");
        QVERIFY(user.activeState() == "S2" && top(2) < top(0) && top(0) < top(1));
    }

    static void aNarrowPanelSqueezesItsButtons() {
        const Driver user(ringOfEvents(12));
        user.window().resizeDocks({user.window().findChild<QDockWidget*>("inputs")}, {170}, Qt::Horizontal);
        user.click(QPoint(5, 5));
        const QWidget& button = user.widget("Send a.rather.long.name.e0");
        QVERIFY(button.width() < 170);
        QCOMPARE(button.visibleRegion().boundingRect().width(), button.width());
    }

    static void aSlipIsNamedAndMarkedAndLeavesThePanelsAsTheyWere() {
        const Driver user(twoStates());
        const auto isRed = [&](const char* name) {
            QWidget& field = user.widget(name);
            return Driver::pixels(field, app::theme().reject, field.rect()) > 100;
        };
        const QList<QRect> before = panelPlaces(user);
        const QSize canvas = user.window().canvas().size();
        user.fill("Period", "3");
        user.goTo("Names");
        QVERIFY(user.rows("Errors").front().contains("(Period) '3' is not a duration"));
        QVERIFY(isRed("Period") && !isRed("Queue"));
        QCOMPARE(user.window().canvas().size(), canvas);
        user.click(user.along(user.edge("A", "B"), 0.25));
        user.fill("Cooldown", "4");
        QVERIFY(isRed("Cooldown") && !isRed("To"));
        user.clickRow("Errors", 0);
        QVERIFY(isRed("Period"));
        user.click("Undo");
        user.click("Undo");
        QVERIFY(!isRed("Period"));
        QCOMPARE(panelPlaces(user), before);
    }

    static void fieldsKeepTheirFontsInAnotherTheme() {
        const Driver user(twoStates());
        user.click(user.state("A").center());
        const auto fonts = [&] {
            QStringList families;
            for (const QWidget* each : user.window().findChildren<QWidget*>()) {
                if (each->isVisible()) {
                    families += each->accessibleName() + ' ' + each->font().family();
                }
            }
            return families;
        };
        const QStringList before = fonts();
        user.choose({"View", "Theme", "Dark"});
        QCOMPARE(fonts(), before);
        QCOMPARE(user.widget("On entry").font().family(), app::codeFont(12).family());
    }

    static void aLongDecisionTakesTheRoomThatIsFree() {
        const Driver user(scxml("<parallel id='P'><state id='TheFirstOfTheRegions'/><state id='TheSecondOfTheRegions'/>"
                                "<state id='TheThirdOfTheRegions'/></parallel>"));
        const auto& list = dynamic_cast<QTableView&>(user.widget("Decisions"));
        QVERIFY(list.columnWidth(1) >= list.sizeHintForIndex(list.model()->index(0, 1)).width());
        QVERIFY(list.columnWidth(1) > 300 && !list.horizontalScrollBar()->isVisible());
    }

    static void theHeaderIsKeptCurrent() {
        const Driver user;
        user.goTo("C++");
        const auto header = [&] { return dynamic_cast<QPlainTextEdit&>(user.widget("C++ header")).toPlainText(); };
        user.doubleClick(user.name("Walking"));
        user.enter("Running");
        user.folder.write("figure_ai.scxml", user.chart().toStdString());
        QCOMPARE(header().toStdString(),
                 user.folder.run("tickfsm-cli export figure_ai.scxml -o a.hpp && cat a.hpp").out);
        QVERIFY(header().contains("Running"));
        user.fill("On entry", "f(");
        QVERIFY(header().contains("'f(' is unfinished"));
    }

    static void rulesHaveConditionsReasonsRedirectsCallsAndAnOrder() {
        const Driver user;
        user.clickCell(0, 2);
        user.press(Qt::Key_Escape);
        user.click("+ Rule");
        user.enter("energy < 30");
        user.fill("Reason", "too tired");
        user.click("Verdict");
        user.choose({"Redirect to", "Walking"});
        user.fill("Rule calls", "sigh");
        QCOMPARE(user.rows("Rules"),
                 (QStringList{"1 [energy < 30] to Walking “too tired” / sigh()", "2 / makeFigureStandUp()"}));
        QCOMPARE(user.edge("Sitting", "Standing").gate, app::Mark::Depends);
        user.click("Tick");
        QCOMPARE(user.decisions().last(), "tick 1 Sitting → Standing redirected to Walking rule 1: too tired · sigh()");

        user.click("Try this rule later");
        QCOMPARE(user.edge("Sitting", "Standing").gate, app::Mark::Accept);
        user.fill("Old state", "");
        QCOMPARE(user.edge("Walking", "Standing").gate, app::Mark::Depends);
        user.clickCell(0, 0, "Rules");
        QCOMPARE(user.textIn("Rule calls"), "makeFigureStandUp()");
        user.press(Qt::Key_Delete);
        QCOMPARE(user.rows("Rules"), QStringList{"1 any → Standing [energy < 30] to Walking “too tired” / sigh()"});
        QCOMPARE(user.structure().transitions().size(), 3U);
    }

    static void theTableOfALargeChartShowsWhatIsAtHand() {
        const Driver user(largeChart(200));
        find(user, "S120");
        QVERIFY(statesInTable(user).size() < 10 && statesInTable(user).contains("S120") &&
                statesInTable(user).contains("S121"));
        user.fill("Find in the table", "s33 s199");
        QCOMPARE(statesInTable(user), (QStringList{"S33", "S199"}));
        user.clickCell(0, 1);
        user.choose({"Redirect to", "Choose a state"});
        user.enter("s177");
        QVERIFY(user.chart().contains(R"(<fsm:rule from="S33" to="S199" verdict="redirect" target="S177"/>)"));

        user.fill("Find in the table", "");
        user.press(Qt::CTRL | Qt::Key_1);
        user.press(Qt::Key_Escape);
        QTest::mouseMove(user.window().windowHandle(), {600, 300});
        user.press(Qt::Key_Space);
        QVERIFY(statesInTable(user).contains("S0") && statesInTable(user).contains("S1"));
    }

    static void thePaletteAndTheMinimapGetAround() {
        const Driver user(largeChart(200));
        QVERIFY(user.camera().zoom() < 0.3);
        find(user, "s199");
        QCOMPARE(user.camera().zoom(), 1.0);
        QVERIFY(user.window().canvas().rect().contains(user.state("S199")));
        QWidget& map = user.widget("Minimap");
        QTest::mouseClick(&map, Qt::LeftButton, {}, {9, 9});
        QVERIFY(user.window().canvas().rect().intersects(user.state("S0")));
        find(user, "fit");
        QVERIFY(!map.isVisible());
        find(user, "no such thing");
        QCOMPARE(user.rows("Found"), QStringList{"Nothing has that name"});
    }

    static void aLargeChartIsEditedAtOnceAndCompiledAfterwards() {
        const Driver user(largeChart(400));
        app::Document& document = user.session().document;
        document.finishCompiling();
        const app::ProgramPtr before = document.program();
        find(user, "S0");
        user.press(Qt::Key_Down);
        QVERIFY(!document.isCompiling() && document.program() == before);
        document.edit("Retarget", [](const model::Structure& now) { return model::setTarget(now, 0, 7); });
        QVERIFY(document.isCompiling());
        QCOMPARE(user.edge("S0", "S7").caption.trigger, "updateFSM");
        user.press(Qt::Key_Space);
        QCOMPARE(user.activeState(), "S7");
    }

    static void typingInALargeChartDoesNotWaitForItsCheck() {
        const Driver user(largeChart(400));
        find(user, "S0");
        user.click("On entry");
        QWidget& field = user.widget("On entry");
        // Only the field's own events are handled, so another thread's answer cannot arrive however quick it is.
        QTest::keyClicks(&field, "laps++");
        QCoreApplication::sendPostedEvents(&field);
        QVERIFY(user.textIn("On entry") == "laps++" && !user.says("This declares"));
        QVERIFY(eventually([&] { return user.says("This declares the variable laps"); }));
    }

    static void everyControlHasAnAccessibleName() {
        const Driver user(largeChart(20));
        for (const char* view :
             {"Decisions", "Timeline", "Watch", "Tests", "Transitions", "Names", "C++", "Problems", "Statistics"}) {
            user.goTo(view);
            for (const QWidget* control : user.window().findChildren<QWidget*>()) {
                const auto* button = qobject_cast<const QAbstractButton*>(control);
                const bool isControl = (control->focusPolicy() & Qt::TabFocus) != 0 && control->focusProxy() == nullptr;
                QVERIFY2(!isControl || !control->accessibleName().isEmpty() ||
                             (button != nullptr && button->text().size() > 1),
                         control->metaObject()->className());
            }
        }
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::PanelsTest)
#include "panels_test.moc"
