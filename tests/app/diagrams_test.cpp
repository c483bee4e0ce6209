#include "tests/app/driver.hpp"
#include "tests/support/diagrams.hpp"

#include <QClipboard>

namespace tickfsm::test {
namespace {

constexpr const char* figure = "@startuml\n!include style.puml\nstate Standing\n[*] --> Sitting\nSitting --> "
                               "Standing\nStanding --> Sitting : gets tired\n@enduml\n";

void open(Driver& user, std::string_view name, std::string_view text) {
    user.folder.write(name, text);
    user.willChooseFile(user.path(name));
    user.press(Qt::CTRL | Qt::Key_O);
}

QString statesIn(const Driver& user) {
    return QString::fromStdString(statesOf(user.structure().chart()));
}

} // namespace

class DiagramsTest : public QObject {
    Q_OBJECT

private slots:
    static void aDiagramOpensAndStepsAtOnce() {
        Driver user;
        open(user, "figure.puml", figure);
        QVERIFY(user.says("Imported from figure.puml") && !user.window().isWindowModified());
        QCOMPARE(user.rows("Import warnings"),
                 QStringList{"Line 2 '!include style.puml' is left out: nothing outside the file is read"});
        QVERIFY(!user.state("Sitting").intersects(user.state("Standing")));
        QCOMPARE(user.activeState(), "Sitting");
        user.press(Qt::Key_Space);
        QCOMPARE(user.activeState(), "Standing");
        user.click("Dismiss the import's notes");
        QVERIFY(!user.says("Imported from"));
    }

    static void savingWritesScxmlAndLeavesTheDiagram() {
        Driver user;
        open(user, "figure.puml", figure);
        user.willChooseFile(user.path("other.mmd"));
        user.willAnswer(QMessageBox::Ok);
        user.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(user.lastMessage().contains("saved as SCXML") && !QFileInfo::exists(user.path("other.mmd")));
        QVERIFY(!user.session().file.saveAs(user.path("figure.puml")));
        QCOMPARE(user.session().file.fileName(), "figure.scxml");
        user.willChooseFile("figure");
        user.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(QString::fromStdString(user.folder.read("figure.scxml")), user.chart());
        QCOMPARE(user.folder.read("figure.puml"), figure);
    }

    static void eachDiagramOfAMarkdownFileGetsATab() {
        Driver user;
        open(user, "notes.md",
             "```mermaid\nstateDiagram\nA --> B\n```\n```mermaid\npie\n```\n```mermaid\nstateDiagram\nC\n```\n");
        QCOMPARE(user.window().tabs().count(), 2);
        QCOMPARE(statesIn(user), "*A B");
        QVERIFY(!user.says("Not all of it"));
        user.window().tabs().step(1);
        QCOMPARE(statesIn(user), "*C");
        QCOMPARE(user.session().file.fileName(), "notes_2.scxml");
    }

    static void aBadDiagramAmongSeveralIsNamedAndTooManyOpenOnlyTheFirst() {
        Driver user;
        const std::string good = "```mermaid\nstateDiagram\nA --> B\n```\n";
        user.folder.write("cut.md", good + "```plantuml\n@startuml\n[*] --> A\n```\n" + good);
        user.willAnswer(QMessageBox::Ok);
        QVERIFY(user.window().tabs().open(user.path("cut.md")));
        QVERIFY(user.lastMessage().contains("cut.md#2") && user.window().tabs().count() == 2);

        open(user, "many.md", QString::fromStdString(good).repeated(13).toStdString());
        QCOMPARE(user.window().tabs().count(), 3);
        QVERIFY(user.rows("Import warnings").front().contains("add #2"));

        user.folder.write("first.md", "```plantuml\n@startuml\n[*] --> A\n```\n" + good);
        user.willAnswer(QMessageBox::Ok);
        QVERIFY(user.window().tabs().open(user.path("first.md")) && user.window().tabs().count() == 4);
    }

    static void aDiagramCanBePasted() {
        Driver user;
        user.press(Qt::CTRL | Qt::Key_N);
        const auto paste = [&user](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            user.press(Qt::CTRL | Qt::Key_V);
        };
        paste("sequenceDiagram\nA->>B: hi");
        QVERIFY(user.says("Mermaid sequence diagram") && !user.window().isWindowModified());
        paste(figure);
        QCOMPARE(statesIn(user), "Standing *Sitting");
        QVERIFY(user.says("Pasted a diagram") && user.rows("Import warnings").size() == 1);
        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(statesIn(user), "");
        paste("stateDiagram-v2\n  A --> B : [is ready]\n  B --> A : back / n++");
        QCOMPARE(statesIn(user), "*A B");
        QVERIFY(user.session().document.program() != nullptr && !user.state("A").intersects(user.state("B")));
    }

    static void whatIsPastedIntoAnEmptyChartIsAllInView() {
        const Driver user;
        user.press(Qt::CTRL | Qt::Key_N);
        QString diagram = "stateDiagram-v2\n";
        for (int state = 0; state < 12; ++state) {
            diagram += QString("S%1 --> S%2\n").arg(state).arg(state + 1);
        }
        QGuiApplication::clipboard()->setText(diagram);
        user.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(user.structure().states().size(), 13U);
        QVERIFY(user.window().canvas().scene().visible().contains(user.diagram().bounds()));
    }

    static void exportingAsksBeforeReplacingAPersonsFile() {
        Driver user;
        const auto exportTo = [&user](std::string_view name,
                                      QMessageBox::StandardButton answer = QMessageBox::NoButton) {
            user.willChooseFile(user.path(name));
            if (answer != QMessageBox::NoButton) {
                user.willAnswer(answer);
            }
            user.choose({"File", "Export a diagram"});
            return user.sawEveryDialog();
        };
        QVERIFY(exportTo("out") && user.folder.read("out.puml").starts_with("@startuml"));
        QVERIFY(exportTo("out.dot") && user.folder.read("out.dot").starts_with("digraph"));
        user.folder.write("out.mmd", "mine");
        QVERIFY(exportTo("out.mmd", QMessageBox::No) && user.folder.read("out.mmd") == "mine");
        QVERIFY(exportTo("out.mmd", QMessageBox::Yes) && user.folder.read("out.mmd").starts_with("stateDiagram-v2"));
        QVERIFY(exportTo("out.txt", QMessageBox::Ok) && user.lastMessage().contains(".puml, .mmd or .dot"));
        open(user, "edited.puml", user.folder.read("out.puml") + "' My own remark\n");
        QVERIFY(exportTo("edited.puml", QMessageBox::No) && user.folder.read("edited.puml").ends_with("remark\n"));
    }

    static void aPictureOfADiagramNeedsNoDisplay() {
        const Workspace work;
        work.write("figure.puml", figure);
        const Workspace::Outcome drawn = work.run("tickfsm figure.puml --export-image out.png");
        QVERIFY(drawn.status == 0 && drawn.errors.find("figure.puml:2:1: warning") != std::string::npos);
        QVERIFY(work.read("out.png").starts_with("\x89PNG"));
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::DiagramsTest)
#include "diagrams_test.moc"
