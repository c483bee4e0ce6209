#include "core/base/text.hpp"
#include "core/model/edits.hpp"
#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"

#include <QRegularExpression>

namespace tickfsm::test {

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    static void unsavedWorkIsNeverDroppedWithoutAsking() {
        Driver user(twoStates());
        user.rename("B", "C");
        QVERIFY(user.window().isWindowModified());
        const QString edited = user.chart();
        const std::vector<std::function<void()>> waysOut{
            [&] { user.press(Qt::CTRL | Qt::Key_W); },
            [&] { user.click("Close the chart"); },
            [&] { user.press(Qt::CTRL | Qt::Key_Q); },
        };
        for (const std::function<void()>& leave : waysOut) {
            user.willAnswer(QMessageBox::Cancel);
            leave();
            QVERIFY(user.sawEveryDialog() && user.window().isVisible());
            QCOMPARE(user.chart(), edited);
        }
        user.willAnswer(QMessageBox::Save);
        QVERIFY(user.window().close());
        QCOMPARE(user.folder.read("chart.scxml"), replaceAll(twoStates(), "'B'", "'C'"));
    }

    static void discardingLeavesTheFileAlone() {
        Driver user(twoStates());
        user.rename("B", "C");
        user.willAnswer(QMessageBox::Discard);
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(user.says("No states yet"));
        user.willChooseFile("chart.scxml");
        user.click("Open");
        QCOMPARE(user.chart().toStdString(), twoStates());
    }

    static void savingIncludesWhatIsBeingTyped() {
        const Driver user(twoStates());
        user.doubleClick(user.state("B").center());
        user.type("C");
        user.press(QKeySequence::Save);
        QCOMPARE(user.folder.read("chart.scxml"), replaceAll(twoStates(), "'B'", "'C'"));
    }

    static void aNewChartIsSavedUnderItsName() {
        const Driver user;
        user.press(Qt::CTRL | Qt::Key_N);
        for (const auto& [name, file] : {std::pair{"Orc", "orc.scxml"},
                                         {"FigureAI", "figure_ai.scxml"},
                                         {"../An orc", "an_orc.scxml"},
                                         {"", "untitled.scxml"}}) {
            user.fill("Chart", name);
            QCOMPARE(user.session().file.fileName(), file);
            QVERIFY(user.window().windowTitle().startsWith(file));
        }
    }

    static void aChartThatWouldNotOpenAgainIsNotSaved() {
        Driver user(twoStates());
        user.session().document.edit("Nest too deeply", [](const model::Structure& now) {
            model::Added deepest{now.chart(), now.chart().root().key};
            for (int depth = 0; depth < 300; ++depth) {
                deepest = model::addChild(deepest.chart, deepest.key, model::Tag::If, {});
            }
            return deepest.chart;
        });
        user.willAnswer(QMessageBox::Ok);
        user.press(QKeySequence::Save);
        QVERIFY(user.sawEveryDialog() && user.window().isWindowModified());
        QCOMPARE(user.folder.read("chart.scxml"), twoStates());
    }

    static void eachChartHasATabWithItsOwnUndoAndMachine() {
        Driver user(twoStates());
        user.rename("B", "C");
        user.click("Tick");
        user.choose({"File", "Examples", "figure_ai.scxml"});
        QCOMPARE(user.window().tabs().count(), 2);
        QCOMPARE(user.rows("States"), (QStringList{"Sitting", "Walking", "Standing"}));
        QVERIFY(!user.window().isWindowModified() && user.says("tick 0"));
        user.press(QKeySequence::Undo);

        user.choose({"File", "Open recent", "chart.scxml"});
        QCOMPARE(user.window().tabs().count(), 2);
        QCOMPARE(user.window().tabs().tabText(0), "chart •");
        QCOMPARE(user.decisions().last(), "tick 1 A → C accepted");
        user.press(Qt::CTRL | Qt::Key_Tab);
        user.willAnswer(QMessageBox::Cancel);
        QVERIFY(!user.window().close());
        QVERIFY(user.lastMessage().contains("chart.scxml"));
        user.press(QKeySequence::Undo);
        QCOMPARE(user.chart().toStdString(), twoStates());
    }

    static void theLayoutOutlivesAnEditToTheText() {
        const Driver user(twoStates());
        user.drag(user.state("B").center(), user.state("B").center() + QPoint(60, 110));
        user.drag(user.gate("A", "B"), user.gate("A", "B") + QPoint(40, -40));
        user.click("Save");
        const auto layout = [&](const char* second) {
            return std::tuple(user.state("A"), user.state(second), user.edge("A", second).route.bends.size());
        };
        const auto before = layout("B");
        const std::string renamed = replaceAll(user.folder.read("chart.scxml"), "'B'", "'C'");
        user.folder.write("chart.scxml", replaceAll(renamed, "</scxml>", "<state id='New'/></scxml>"));
        user.choose({"File", "Reload"});
        QVERIFY(std::get<2>(before) == 1 && layout("C") == before);
        QVERIFY(!user.state("New").intersects(user.state("A") | user.state("C")));
    }

    static void aChartIsSavedAfterAPasteAndOpensAgain() {
        const Driver user(twoStates());
        user.choose({"File", "Examples", "guard.scxml"});
        user.press(QKeySequence::SelectAll);
        user.press(QKeySequence::Copy);
        const std::size_t copied = user.structure().states().size();
        user.press(Qt::CTRL | Qt::Key_Tab);
        user.press(QKeySequence::Paste);
        user.press(QKeySequence::Paste);
        user.click("Save");
        user.press(Qt::CTRL | Qt::Key_W);
        user.choose({"File", "Open recent", "chart.scxml"});
        QCOMPARE(user.structure().states().size(), 2 + (2 * copied));
        QCOMPARE(problemsOf(user.folder.read("chart.scxml")), "");
    }

    static void aChangeOnDiskIsNotOverwrittenWithoutAsking() {
        Driver user(twoStates());
        user.rename("B", "C");
        user.folder.write("chart.scxml", "theirs");
        user.willAnswer(QMessageBox::Cancel);
        user.click("Save");
        QCOMPARE(user.folder.read("chart.scxml"), std::string("theirs"));
        user.willAnswer(QMessageBox::Save);
        user.click("Save");
        user.click("Save");
        QCOMPARE(user.folder.read("chart.scxml"), user.chart().toStdString());
    }

    static void aBadFileIsExplainedAndTheOpenChartStays() {
        Driver user(twoStates());
        user.folder.write("cut.scxml", "<scxml>\n<state>");
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("cut.scxml:2:8"));
        user.willChooseFile("cut.scxml");
        user.willAnswer(QMessageBox::Ok);
        user.press(QKeySequence::Open);
        QVERIFY(user.lastMessage().contains("cut.scxml:2:8: error: the file ends before </state>"));
        QCOMPARE(user.chart().toStdString(), twoStates());
    }

    static void anExampleIsSavedWithItsPictures() {
        Driver user;
        const QImage builtIn = user.widget("Stage: Sitting").grab().toImage();
        user.willChooseFile("mine.scxml");
        user.click("Save");
        QCOMPARE(user.folder.read("mine.scxml"), contentsOf(inSource("resources/examples/figure_ai.scxml")));
        QCOMPARE(user.widget("Stage: Sitting").grab().toImage(), builtIn);
        QCOMPARE(user.folder.run("ls *.svg | wc -l").out, std::string("3\n"));
    }

    static void exportAsksBeforeReplacingWhatAPersonWrote() {
        Driver user(twoStates());
        user.folder.write("chart.hpp", "// mine");
        user.press(Qt::CTRL | Qt::Key_E);
        user.fill("Namespace", "no good");
        QVERIFY(user.says("cannot be a C++ namespace"));
        user.willAnswer(QMessageBox::No);
        user.fill("Namespace", "game");
        QCOMPARE(user.folder.read("chart.hpp"), std::string("// mine"));
        user.willAnswer(QMessageBox::Yes);
        user.click("Export");
        QCOMPARE(
            user.folder.run("tickfsm-cli export chart.scxml -o same.hpp --namespace game && cmp same.hpp chart.hpp")
                .status,
            0);
    }

    static void exportingAgainKeepsTheFileAndItsOptions() {
        const Driver user(twoStates());
        user.press(Qt::CTRL | Qt::Key_E);
        user.click("Header");
        user.press(QKeySequence::SelectAll);
        user.type("ai.h");
        user.click("Add a class for crowds of agents");
        user.click("Header");
        user.fill("Namespace", "game::ai");
        user.folder.write("chart.scxml", replaceAll(twoStates(), "'B'", "'Edited'"));
        user.choose({"File", "Reload"});
        user.press(Qt::CTRL | Qt::Key_E);
        user.press(Qt::Key_Return);
        const QString header = QString::fromStdString(user.folder.read("ai.h"));
        QVERIFY(header.contains("namespace game::ai {") && header.contains("State::Edited"));
        QVERIFY(header.contains("class chartCrowd {"));
    }

    static void aChartThatCannotRunIsSavedWholeButNotExported() {
        const std::string file =
            scxml("  <state id='A'><state id='B'/><onentry><script>x()</script></onentry></state>");
        Driver user(file);
        user.willAnswer(QMessageBox::Ok);
        user.click("Export C++");
        QVERIFY(user.lastMessage().contains("chart.scxml:2:41: error: <script> does not run"));
        user.rename("A", "Z");
        user.click("Save");
        QCOMPARE(user.folder.read("chart.scxml"), replaceAll(file, "'A'", "'Z'"));
    }

    static void withoutADisplayTheProgramSaysSo() {
        const Workspace::Outcome outcome =
            Workspace().run("env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM tickfsm");
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.errors.find("there is no display") != std::string::npos);
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::FilesTest)
#include "files_test.moc"
