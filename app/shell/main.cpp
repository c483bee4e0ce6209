#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "core/base/platform.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>

#include <cstdio>
#include <list>

namespace {

using namespace tickfsm::app;

constexpr int unusableInput = 2;

// Off unless QT_LOGGING_RULES turns it on, as the start-up benchmark does.
Q_LOGGING_CATEGORY(startUp, "tickfsm.startup", QtWarningMsg)

/// The charts to open. Exits on --help, --version or a mistake.
QStringList readArguments() {
    QCommandLineParser parser;
    parser.setApplicationDescription("Draw a state machine, step it and watch its delegate decide.");
    parser.addPositionalArgument("CHART", "SCXML charts to open, each in a window.", "[CHART...]");
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments())) {
        qWarning("tickfsm: error: %s See --help.", qUtf8Printable(parser.errorText()));
        std::exit(unusableInput);
    }
    parser.process(QCoreApplication::arguments());
    return parser.positionalArguments();
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("TickFSM");
    QCoreApplication::setApplicationName("TickFSM");
    QCoreApplication::setApplicationVersion(TICKFSM_VERSION);
    if (!tickfsm::platform::hasDisplay()) {
        const QCoreApplication application(argc, argv);
        readArguments();
        qWarning("tickfsm: error: there is no display. tickfsm-cli runs and exports charts without one.");
        return unusableInput;
    }
    const QApplication application(argc, argv);
    const QStringList charts = readArguments();
    QApplication::setWindowIcon(QIcon(":/icons/tickfsm.svg"));
    applySavedTheme();

    SystemClock clock;
    std::list<MainWindow> windows;
    for (const QString& chart : charts) {
        if (!windows.emplace_back(clock).open(chart)) {
            windows.pop_back();
        }
    }
    if (charts.empty()) {
        windows.emplace_back(clock).openAtStart();
    }
    if (windows.empty()) {
        return unusableInput;
    }
    for (MainWindow& window : windows) {
        window.show();
    }
    QObject::connect(
        &windows.front().canvas(), &Canvas::painted, &clock, [] { qCInfo(startUp, "ready"); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    return QApplication::exec();
}
