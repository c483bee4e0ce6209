#include "app/shell/manual.hpp"
#include "tests/app/driver.hpp"

#include <QDesktopServices>
#include <QListWidget>
#include <QScrollBar>
#include <QStyleHints>

namespace tickfsm::test {
namespace {

using app::ManualPage;
using app::manualUrl;

/// The manual, opened with F1.
struct Reader {
    Reader() {
        driver.press(Qt::Key_F1);
        manual = driver.window().findChild<app::Manual*>();
        view = &dynamic_cast<QTextBrowser&>(driver.widget("Page"));
    }

    void press(const QKeySequence& keys) const {
        manual->activateWindow();
        QVERIFY(eventually([this] { return manual->isActiveWindow(); }));
        QTest::keySequence(manual->windowHandle(), keys);
    }

    /// Scrolls to the first link with this address, and clicks it.
    void follow(const QString& address) const {
        QTextCursor cursor(view->document());
        while (cursor.charFormat().anchorHref() != address) {
            QVERIFY2(cursor.movePosition(QTextCursor::NextCharacter), qPrintable(address));
        }
        view->setTextCursor(cursor);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect().center());
        QCoreApplication::processEvents();
    }

    [[nodiscard]] QString topLine() const { return view->cursorForPosition({30, 16}).block().text(); }

    Driver driver;
    app::Manual* manual = nullptr;
    QTextBrowser* view = nullptr;
};

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

    QList<QUrl> opened_;

public slots:
    void browserOpened(const QUrl& url) { opened_ << url; }

private slots:
    static void costsNothingUntilItIsOpened() {
        const Driver driver;
        QVERIFY(driver.window().findChild<app::Manual*>() == nullptr);
        driver.choose({"Help", "Tutorial"});
        const auto* manual = driver.window().findChild<app::Manual*>();
        QVERIFY(manual->isVisible());
        QCOMPARE(manual->url(), manualUrl("tutorial.md"));
    }

    static void listsEveryPage() {
        const Reader reader;
        const QStringList titles = reader.driver.rows("Contents");
        QCOMPARE(titles.size(), QDir(SOURCE_DIR "/docs").entryList({"*.md"}).size());
        auto& contents = dynamic_cast<QListWidget&>(reader.driver.widget("Contents"));
        const QListWidgetItem* item = contents.item(static_cast<int>(titles.indexOf("The command line")));
        contents.scrollToItem(item);
        QTest::mouseClick(contents.viewport(), Qt::LeftButton, {}, contents.visualItemRect(item).center());
        QCOMPARE(reader.manual->url(), manualUrl("command-line.md"));
    }

    static void theFocusAloneTurnsNoPage() {
        const Reader reader;
        const QUrl unlisted("qrc:/manual/README.md");
        reader.manual->go(unlisted);
        reader.press(QKeySequence::Find);
        reader.driver.widget("Contents").setFocus(Qt::TabFocusReason);
        QCOMPARE(reader.manual->url(), unlisted);
    }

    static void followsALinkToAHeadingAndComesBack() {
        const Reader reader;
        reader.manual->go(manualUrl("command-line.md"));
        reader.follow("analysis.md#invariants");
        QCOMPARE(reader.manual->url(), manualUrl("analysis.md#invariants"));
        QCOMPARE(reader.topLine(), "Invariants");

        reader.driver.click("Previous page");
        QCOMPARE(reader.manual->url(), manualUrl("command-line.md"));
        QVERIFY(reader.view->verticalScrollBar()->value() > 0);
        reader.press(Qt::ALT | Qt::Key_Right);
        QCOMPARE(reader.topLine(), "Invariants");
        QVERIFY(!reader.driver.widget("Next page").isEnabled());
    }

    static void findsInThePageAndGoesRound() {
        const Reader reader;
        reader.manual->go(manualUrl("command-line.md"));
        reader.press(QKeySequence::Find);
        QTest::keyClicks(reader.manual->focusWidget(), "SCENARIO");
        QCOMPARE(reader.view->textCursor().selectedText().toLower(), "scenario");
        const int first = reader.view->textCursor().position();
        reader.press(Qt::SHIFT | Qt::Key_F3);
        QVERIFY(reader.view->textCursor().position() > first);
        reader.press(Qt::Key_Return);
        QCOMPARE(reader.view->textCursor().position(), first);
        QVERIFY(!reader.driver.says("Not on this page"));
        QTest::keyClicks(reader.manual->focusWidget(), "zz");
        QVERIFY(reader.driver.says("Not on this page"));
    }

    static void opensAChartAndShowsOtherExamples() {
        const Reader reader;
        reader.manual->go(manualUrl("cpp.md").resolved(QUrl("../resources/examples/")));
        reader.follow("qrc:/manual/resources/examples/guard.scxml");
        QCOMPARE(reader.driver.session().file.fileName(), "guard.scxml");
        reader.follow("qrc:/manual/resources/examples/figure_in_code.cpp");
        QVERIFY(reader.view->toPlainText().contains("#include <tickfsm/state_machine.hpp>"));
    }

    void handsOnlyWebLinksToTheDesktop() {
        const Reader reader;
        const QUrl before = reader.manual->url();
        for (const QUrl& url : {QUrl("https://example.invalid/"), QUrl::fromLocalFile(reader.driver.path(""))}) {
            QDesktopServices::setUrlHandler(url.scheme(), this, "browserOpened");
            reader.manual->go(url);
            QDesktopServices::unsetUrlHandler(url.scheme());
        }
        QCOMPARE(opened_, QList{QUrl("https://example.invalid/")});
        QCOMPARE(reader.manual->url(), before);
    }

    static void changesWithTheThemeAndKeepsItsPlace() {
        const Reader reader;
        reader.manual->go(manualUrl("command-line.md#why"));
        const QColor lightCode = app::theme().window;
        QVERIFY(Driver::pixels(*reader.view, lightCode, reader.view->rect()) > 5000);
        app::applyTheme(app::ThemeChoice::Dark);
        QCoreApplication::processEvents();
        QCOMPARE(Driver::pixels(*reader.view, lightCode, reader.view->rect()), 0);
        QCOMPARE(reader.topLine(), "Why");
    }

    static void systemThemeFollowsTheDesktop() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
        const Driver driver;
        const auto isDarkAfter = [](Qt::ColorScheme scheme) {
            emit QGuiApplication::styleHints() -> colorSchemeChanged(scheme);
            QCoreApplication::processEvents();
            return app::theme().window.lightness() < 128;
        };
        QVERIFY(isDarkAfter(Qt::ColorScheme::Dark));
        driver.choose({"View", "Theme", "Light"});
        QVERIFY(!isDarkAfter(Qt::ColorScheme::Dark));
        driver.choose({"View", "Theme", "System"});
        QVERIFY(!isDarkAfter(Qt::ColorScheme::Light));
#else
        QSKIP("Qt tells of the desktop's scheme from 6.5 on");
#endif
    }

    static void everyLinkAnchorAndPictureResolves() {
        QStringList broken;
        qsizetype checked = 0;
        for (const QUrl& url : app::manualContents()) {
            const ManualPage page(url);
            for (const QUrl& link : page.links() + page.pictures()) {
                const bool resolves = link.scheme().startsWith("http") ||
                                      (app::isInManual(link) &&
                                       (!link.hasFragment() || ManualPage(link).heading(link.fragment()).isValid()));
                broken << (resolves ? QStringList() : QStringList{url.fileName() + ": " + link.toString()});
                ++checked;
            }
            for (const QUrl& picture : page.pictures()) {
                QVERIFY2(!QImage(':' + picture.path()).isNull(), qPrintable(picture.toString()));
            }
        }
        QVERIFY2(broken.empty(), qPrintable(broken.join('\n')));
        QVERIFY(checked > 30);
        QVERIFY(!app::isInManual(manualUrl("missing.md")));
        QVERIFY(!ManualPage(manualUrl("analysis.md")).heading("missing").isValid());
    }

    static void noPageScrollsSideways() {
        const Reader reader;
        reader.manual->resize(1180, 700);
        for (const QUrl& url : app::manualContents() + QList{QUrl("qrc:/manual/README.md")}) {
            reader.manual->go(url);
            QCoreApplication::processEvents();
            QVERIFY2(reader.view->horizontalScrollBar()->maximum() == 0, qPrintable(url.toString()));
        }
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::ManualTest)
#include "manual_test.moc"
