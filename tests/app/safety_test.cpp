// No work is lost: to a crash, to another program, or to a disk that fails.
#include "core/base/text.hpp"
#include "tests/app/driver.hpp"

#include <QApplication>
#include <QDirIterator>
#include <QProcess>

#include <csignal>
#include <sys/fsuid.h>
#include <sys/resource.h>
#include <unistd.h>

namespace tickfsm::test {
namespace {

/// What this program does as the process that is killed.
int editUntilKilled(const QString& chart) {
    const Driver user;
    user.window().tabs().open(chart);
    user.rename("B", "Unsaved");
    std::printf("%s\n", qPrintable(user.path("..")));
    std::fflush(stdout);
    return QApplication::exec();
}

/// A second window, in a process of its own, with an edit that is not saved.
class OtherProcess {
public:
    explicit OtherProcess(const Driver& user) : copies_(user.path("data")) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("KEPT_DATA", user.path("data"));
        user.folder.write("theirs.scxml", twoStates());
        process_.setProcessEnvironment(environment);
        process_.start(QCoreApplication::applicationFilePath(), {"-platform", "offscreen", user.path("theirs.scxml")});
    }

    [[nodiscard]] bool hasKeptACopy() const {
        return QDirIterator(copies_, {"*.unsaved"}, QDir::Files, QDirIterator::Subdirectories).hasNext();
    }

    void kill() {
        process_.kill();
        process_.waitForFinished();
        if (const QString itsFolder = process_.readAllStandardOutput().trimmed(); !itsFolder.isEmpty()) {
            QDir(itsFolder).removeRecursively();
        }
    }

private:
    QString copies_;
    QProcess process_;
};

/// Saving fails with a message that has the file and the cause, and works again once `mend` has been called.
void checkFailedSave(Driver& user, const QString& cause, const std::function<void()>& mend) {
    user.willAnswer(QMessageBox::Save);
    user.willAnswer(QMessageBox::Ok);
    const bool isClosed = user.window().close();
    mend();
    QVERIFY(!isClosed && user.window().isWindowModified());
    QVERIFY2(user.lastMessage().contains("chart.scxml: error: cannot write the file: " + cause),
             qPrintable(user.lastMessage()));
    QCOMPARE(user.folder.run("find . -name '*.tmp' -not -path './data/*'").out, std::string());
    user.click("Save");
    QVERIFY(!user.window().isWindowModified() && user.chart().contains("'C'"));
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

private slots:
    static void afterAKillTheNextStartOffersTheUnsavedChart() {
        Driver user;
        OtherProcess other(user);
        QVERIFY(eventually([&] { return other.hasKeptACopy(); }));
        user.window().tabs().offerLostWork(); // A dialog now would fail the test: the other window is alive.
        other.kill();

        user.willAnswer(QMessageBox::Cancel);
        user.window().tabs().offerLostWork();
        QVERIFY(user.lastMessage().contains("unsaved changes to theirs.scxml"));
        user.willAnswer(QMessageBox::Open);
        user.window().tabs().offerLostWork();
        QCOMPARE(user.chart().toStdString(), replaceAll(twoStates(), "'B'", "'Unsaved'"));
        QVERIFY(user.window().isWindowModified() && other.hasKeptACopy());
        QCOMPARE(user.folder.read("theirs.scxml"), twoStates());

        user.click("Save");
        QCOMPARE(user.folder.read("theirs.scxml"), user.chart().toStdString());
        QVERIFY(eventually([&] { return !other.hasKeptACopy(); }));
    }

    static void recoveredWorkDoesNotReplaceANewerFileUnasked() {
        Driver user;
        OtherProcess other(user);
        QVERIFY(eventually([&] { return other.hasKeptACopy(); }));
        other.kill();
        user.folder.write("theirs.scxml", replaceAll(twoStates(), "'A'", "'Newer'"));
        user.willAnswer(QMessageBox::Open);
        user.window().tabs().offerLostWork();
        QVERIFY(user.chart().contains("Unsaved") && user.says("Another program has changed theirs.scxml"));
        user.willAnswer(QMessageBox::Discard);
        user.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!other.hasKeptACopy());
    }

    static void anUneditedChartFollowsItsFileAndKeepsTheViewAndTheMachine() {
        const Driver user(twoStates());
        user.click("Tick");
        user.click(user.name("B"));
        user.scroll({100, 100}, -2);
        const QTransform view = user.camera().transform();
        for (const char* name : {"C", "D"}) { // By replacing the file, as editors do, and more than once.
            user.folder.write("new", replaceAll(twoStates(), "<state id='B'/>",
                                                "<state id='B'/><state id='" + std::string(name) + "'/>"));
            std::filesystem::rename(user.folder / "new", user.folder / "chart.scxml");
            QVERIFY(eventually([&] { return user.structure().stateNamed(name) != none; }));
        }
        QCOMPARE(user.camera().transform(), view);
        QCOMPARE(user.activeState(), "B");
        QCOMPARE(user.textIn("Name"), "B");
        QVERIFY(!user.window().isWindowModified());

        user.folder.write("chart.scxml", "<scxml>\n<state>");
        QVERIFY(eventually([&] { return user.says("chart.scxml:2:8: error"); }));
        user.folder.write("chart.scxml", twoStates());
        QVERIFY(eventually([&] { return user.chart().toStdString() == twoStates(); }));
        QVERIFY(!user.says("cannot be read"));
    }

    static void withEditsOnBothSidesTheUserChooses() {
        const Driver user(twoStates());
        user.rename("B", "Mine");
        user.folder.write("chart.scxml", replaceAll(twoStates(), "'B'", "'Theirs'"));
        QVERIFY(eventually([&] { return user.says("and so have you"); }));
        QVERIFY(user.chart().contains("Mine"));
        user.click("Reload");
        QVERIFY(user.chart().contains("Theirs") && !user.window().isWindowModified());
        user.press(QKeySequence::Undo);

        user.folder.write("chart.scxml", replaceAll(twoStates(), "'B'", "'Again'"));
        QVERIFY(eventually([&] { return user.says("and so have you"); }));
        user.click("Keep mine");
        user.click("Save");
        QCOMPARE(user.folder.read("chart.scxml"), replaceAll(twoStates(), "'B'", "'Mine'"));
    }

    /// The limit on a file's size makes the write itself fail part of the way through, as a full disk does.
    static void aDiskThatFillsUpLeavesTheFileWholeAndTheWorkOpen() {
        Driver user(twoStates());
        user.rename("B", "C");
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{40, limit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        checkFailedSave(user, "File too large", [&] {
            setrlimit(RLIMIT_FSIZE, &limit);
            QCOMPARE(user.folder.read("chart.scxml"), twoStates());
        });
    }

    static void aReadOnlyFolderLeavesTheWorkOpen() {
        Driver user(twoStates());
        user.rename("B", "C");
        QCOMPARE(user.folder.run("chmod 666 chart.scxml && chmod 755 .. && chmod 555 .").status, 0);
        constexpr uid_t nobody = 65534;
        setfsuid(nobody); // Root may write anywhere. For anyone else this does nothing.
        checkFailedSave(user, "Permission denied", [&] {
            setfsuid(geteuid());
            std::filesystem::permissions(user.folder / "", std::filesystem::perms::owner_all);
        });
    }

    static void aDeletedFolderLeavesTheWorkOpen() {
        Driver user;
        user.folder.write("gone/chart.scxml", replaceAll(twoStates(), "'B'", "'C'"));
        user.window().tabs().open(user.path("gone/chart.scxml"));
        std::filesystem::remove_all(user.folder / "gone");
        QVERIFY(eventually([&] { return user.says("chart.scxml is no longer on disk"); }));
        checkFailedSave(user, "No such file or directory",
                        [&] { std::filesystem::create_directory(user.folder / "gone"); });
    }
};

} // namespace tickfsm::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (const QString last = QCoreApplication::arguments().last(); last.endsWith(".scxml")) {
        return tickfsm::test::editUntilKilled(last);
    }
    tickfsm::test::SafetyTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "safety_test.moc"
