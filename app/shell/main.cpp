#include "app/canvas/canvas.hpp"
#include "app/canvas/pictures.hpp"
#include "app/shell/main_window.hpp"
#include "app/widgets/saving.hpp"
#include "app/widgets/theme.hpp"
#include "core/base/platform.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>

#include <algorithm>
#include <cstdio>
#include <span>

namespace {

using namespace tickfsm;
using namespace tickfsm::app;

constexpr int unusableInput = 2;

// Off unless QT_LOGGING_RULES turns it on, as the start-up benchmark does.
Q_LOGGING_CATEGORY(startUp, "tickfsm.startup", QtWarningMsg)

struct Arguments {
    QStringList charts;
    std::optional<QString> picture;
};

[[noreturn]] void exitWithUsage(const QString& mistake) {
    qWarning("tickfsm: error: %s See --help.", qUtf8Printable(mistake));
    std::exit(unusableInput);
}

/// Exits on --help, --version or a mistake.
Arguments readArguments() {
    QCommandLineParser parser;
    parser.setApplicationDescription("Draw a state machine, step it and watch its delegate decide.");
    parser.addPositionalArgument(
        "CHART", "SCXML charts, state diagrams (.puml, .mmd, .md) or .tickrec recordings to open, each in a tab.",
        "[CHART...]");
    const QCommandLineOption picture("export-image",
                                     "Draw the chart to a .png, .svg or .pdf and exit. Needs no display.", "OUT");
    parser.addOption(picture);
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments())) {
        exitWithUsage(parser.errorText());
    }
    parser.process(QCoreApplication::arguments());
    if (parser.isSet(picture) && parser.positionalArguments().size() != 1) {
        exitWithUsage("--export-image takes one chart.");
    }
    return {parser.positionalArguments(), parser.isSet(picture) ? std::optional{parser.value(picture)} : std::nullopt};
}

int exportPicture(const QString& chart, const QString& picture) {
    const auto fail = [](const QString& file, const Diagnostic& problem) {
        qWarning("%s", qUtf8Printable(describeFailure(file, problem)));
        return unusableInput;
    };
    if (const Result<void> usable = checkPictureName(picture); !usable) {
        return fail(picture, usable.error());
    }
    const Result<ChartFile::Contents> contents = ChartFile::read(chart);
    if (!contents) {
        return fail(chart, contents.error());
    }
    if (!contents->warnings.empty()) {
        qWarning("%s", describe(chart.toStdString(), contents->warnings).c_str());
    }
    applyTheme(ThemeChoice::Light);
    SystemClock clock;
    Session session(clock);
    session.document.replace(contents->chart);
    session.document.finishCompiling();
    Scene scene(session);
    scene.layoutJob().wait();
    const Result<void> saved = savePicture(scene.diagram(), picture);
    return saved ? 0 : fail(picture, saved.error());
}

int showWindow(const QStringList& charts) {
    QApplication::setWindowIcon(QIcon(":/icons/tickfsm.svg"));
    applySavedTheme();
    SystemClock clock;
    MainWindow window(clock);
    if (charts.empty()) {
        window.openAtStart();
    } else if (std::ranges::count_if(charts, [&](const QString& chart) { return window.tabs().open(chart); }) == 0) {
        return unusableInput;
    }
    window.show();
    QObject::connect(
        &window.canvas(), &Canvas::painted, &window,
        [&window] {
            qCInfo(startUp, "ready");
            window.tabs().offerLostWork();
        },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("TickFSM");
    QCoreApplication::setApplicationName("TickFSM");
    QCoreApplication::setApplicationVersion(TICKFSM_VERSION);
    // Qt picks its platform before the arguments can be parsed.
    if (std::ranges::any_of(std::span(argv, static_cast<std::size_t>(argc)),
                            [](std::string_view word) { return word.starts_with("--export-image"); })) {
        platform::doWithoutDisplay();
    }
    if (!platform::hasDisplay()) {
        const QCoreApplication application(argc, argv);
        readArguments();
        qWarning("tickfsm: error: there is no display. tickfsm-cli runs and exports charts without one.");
        return unusableInput;
    }
    const QApplication application(argc, argv);
    const auto [charts, picture] = readArguments();
    return picture ? exportPicture(charts.front(), *picture) : showWindow(charts);
}
