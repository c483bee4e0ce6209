#include "core/xml/tree.hpp"
#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QSvgRenderer>

namespace tickfsm::test {
namespace {

constexpr const char* withoutDisplay =
    "env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM XDG_RUNTIME_DIR=$PWD/.. tickfsm ";

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    static void theMenuWritesEachFormat() {
        Driver user;
        for (const char* name : {"figure", "figure.svg", "figure.pdf"}) {
            user.willChooseFile(name);
            user.choose({"File", "Export a picture"});
        }
        const QImage png(user.path("figure.png"));
        QVERIFY(pixelsOf(png, app::theme().accept) > 200 && pixelsOf(png, app::theme().reject) > 100);
        QImage svg(png.size(), QImage::Format_RGB32);
        QPainter painter(&svg);
        QSvgRenderer(user.path("figure.svg")).render(&painter);
        painter.end();
        for (const QColor& colour : {app::theme().surface, app::theme().canvas}) {
            QVERIFY(std::abs(pixelsOf(svg, colour) - pixelsOf(png, colour)) < pixelsOf(png, colour) / 20);
        }
        QVERIFY(user.folder.read("figure.pdf").starts_with("%PDF-") &&
                user.folder.read("figure.pdf").find("/FontFile") != std::string::npos);
        QVERIFY(!user.window().isWindowModified());
    }

    static void theChartOrTheSelectionIsCopiedAsAnImage() {
        const Driver user;
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        const QImage whole = QGuiApplication::clipboard()->image();
        QVERIFY(pixelsOf(whole, app::theme().reject) > 100);
        user.click(user.name("Sitting"));
        user.choose({"Edit", "Copy as image"});
        const QImage part = QGuiApplication::clipboard()->image();
        QVERIFY(part.width() < whole.width() / 2 && pixelsOf(part, app::theme().surface) > 10'000);
    }

    static void theCommandLineNeedsNoDisplayAndKeepsTextAsText() {
        const Workspace folder;
        folder.write("odd.scxml", scxml("<state id='&lt;/text>&amp;'><transition event='e' cond='1 &lt; 2' "
                                        "target='B'/></state><state id='B'/>"));
        const Workspace::Outcome outcome = folder.run(withoutDisplay + std::string("odd.scxml --export-image odd.svg"));
        QCOMPARE(outcome.status, 0);
        QVERIFY(xml::parse(folder.read("odd.svg")).has_value());
        QVERIFY(folder.read("odd.svg").find("&lt;/text&gt;&amp;</text>") != std::string::npos);
    }

    static void aLargeChartIsDrawnWholeWithinTheLimits() {
        const Workspace folder;
        folder.write("large.scxml", largeChart(600));
        QCOMPARE(folder.run(withoutDisplay + std::string("large.scxml --export-image large.svg")).status, 0);
        QCOMPARE(folder.run("grep -c '>flee<' large.svg").out, std::string("600\n"));
    }

    static void aBadCommandLineSaysWhatIsWrong() {
        const Workspace folder;
        folder.write("a.scxml", scxml("<state id='A'/>"));
        for (const auto& [arguments, message] :
             {std::pair{"a.scxml --export-image a.gif", "a.gif: error: the name must end in .png"},
              {"b.scxml --export-image a.png", "b.scxml: error: cannot read the file"},
              {"a.scxml --export-image gone/a.png", "gone/a.png: error: cannot write the file"},
              {"--export-image a.png", "takes one chart"}}) {
            const Workspace::Outcome outcome = folder.run(withoutDisplay + std::string(arguments));
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.errors.find(message) != std::string::npos, outcome.errors.c_str());
        }
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::PicturesTest)
#include "pictures_test.moc"
