#include "app/widgets/scenario_files.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/dialogs.hpp"
#include "app/widgets/saving.hpp"
#include "core/base/files.hpp"

#include <QFileDialog>

namespace tickfsm::app {
namespace {

QString scenarioFilter() {
    return QObject::tr("Scenarios (*.scenario);;All files (*)");
}

/// One that makes it a test of the chart.
QString unusedName(const ChartFile& file) {
    const QString stem = file.stem();
    QString name = stem + ".scenario";
    for (int number = 2; folderOf(file).exists(name); ++number) {
        name = stem + '.' + QString::number(number) + ".scenario";
    }
    return name;
}

} // namespace

void saveScenario(Session& session, QWidget* window) {
    session.transport.setPlaying(false);
    session.document.finishCompiling();
    const Result<std::string> text = session.run.asScenario();
    text ? saveScenarioText(session, *text, window)
         : complain(window, QObject::tr("The run was not saved."), oneLine(text.error().message));
}

void saveScenarioText(Session& session, std::string_view text, QWidget* window) {
    if (saveBeside(session, {QObject::tr("Save as a scenario"), scenarioFilter(), unusedName(session.file)}, text,
                   window)) {
        session.tests.runAgain();
    }
}

void chooseScenario(Session& session, QWidget* window) {
    if (const QString path = QFileDialog::getOpenFileName(window, QObject::tr("Open a scenario"),
                                                          folderOf(session.file).path(), scenarioFilter());
        !path.isEmpty()) {
        openScenario(session, path, window);
    }
}

void openScenario(Session& session, const QString& path, QWidget* window) {
    session.transport.setPlaying(false);
    session.document.finishCompiling();
    const QString what = QObject::tr("The scenario could not be opened.");
    if (!session.run.canRun()) {
        complain(window, what, QObject::tr("The chart cannot run until its problems are fixed."));
        return;
    }
    const std::string name = QFileInfo(path).fileName().toStdString();
    const Result<std::string> text = readFile(toPath(path));
    if (!text) {
        complain(window, what, fromUtf8(describe(name, text.error())));
        return;
    }
    const auto scenario = sim::parseScenario(*text, *session.run.program());
    if (!scenario) {
        complain(window, what, fromUtf8(describe(name, scenario.error())).section('\n', 0, 9));
        return;
    }
    const Result<void> played = session.run.load(*scenario);
    emit session.document.noted(played ? QObject::tr("%1 passes. Forward steps through it.").arg(oneLine(name))
                                       : oneLine(describe(name, played.error())));
}

} // namespace tickfsm::app
