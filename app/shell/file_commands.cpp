#include "app/shell/file_commands.hpp"

#include "app/canvas/pictures.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/dialogs.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/saving.hpp"
#include "core/codegen/export.hpp"
#include "core/diagrams/export.hpp"

#include <QDir>
#include <QSettings>

namespace tickfsm::app {
namespace {

constexpr const char* recentSetting = "recentFiles";
constexpr qsizetype mostRecent = 10;

} // namespace

QString chartFilter() {
    return QObject::tr("Charts and state diagrams (*.scxml *.puml *.plantuml *.mmd *.md);;All files (*)");
}

bool FileCommands::save() {
    const ChartFile& file = session_->file;
    if (!file.isOnDisk()) {
        return saveAs();
    }
    if (!Field::commitFocused()) {
        return false;
    }
    const auto mayReplace = [&] {
        return ask(window_, tr("Another program has changed %1 since it was opened here.").arg(file.fileName()),
                   tr("Replace those changes with yours? Cancel, and Save as keeps both."),
                   QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save;
    };
    return (!file.changedOnDisk() || mayReplace()) && saveTo(file.path());
}

bool FileCommands::saveAs() {
    if (!Field::commitFocused()) {
        return false;
    }
    const QString path =
        askWhereToSave({tr("Save the chart"), tr("SCXML charts (*.scxml);;All files (*)"), session_->file.fileName()},
                       folder(), window_);
    return !path.isEmpty() && saveTo(path);
}

void FileCommands::reload() {
    Field::commitFocused();
    if (const Result<void> reloaded = session_->file.reload(); !reloaded) {
        complain(window_, tr("The chart could not be reloaded."),
                 describeFailure(session_->file.path(), reloaded.error()));
    }
}

void FileCommands::exportPicture(const Diagram& diagram) {
    Field::commitFocused();
    const QString path =
        askWhereToSave({tr("Export a picture"), tr("PNG images (*.png);;SVG drawings (*.svg);;PDF documents (*.pdf)"),
                        session_->file.stem()},
                       folder(), window_);
    if (path.isEmpty()) {
        return;
    }
    if (const Result<void> saved = savePicture(diagram, path)) {
        emit session_->document.noted(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
    } else {
        complain(window_, tr("The picture could not be saved."), describeFailure(path, saved.error()));
    }
}

void FileCommands::exportDiagram() {
    Field::commitFocused();
    const QString path =
        askWhereToSave({tr("Export a diagram"), tr("PlantUML (*.puml);;Mermaid (*.mmd);;Graphviz (*.dot)"),
                        session_->file.stem(), QFileDialog::DontConfirmOverwrite},
                       folder(), window_);
    if (path.isEmpty()) {
        return;
    }
    const auto fail = [&](const Diagnostic& problem) {
        complain(window_, tr("The diagram could not be exported."), describeFailure(path, problem));
    };
    const std::filesystem::path file = toPath(path);
    const std::optional<diagrams::Language> language = diagrams::languageFor(file);
    if (!language) {
        fail({"the name must end in .puml, .mmd or .dot"});
        return;
    }
    const std::string text = diagrams::exportDiagram(session_->document.structure(), *language);
    const bool isSource = !source().isEmpty() && QFileInfo(path) == QFileInfo(source());
    const QString question =
        isSource ? tr("This chart was imported from %1. Replace it?") : tr("TickFSM did not generate %1. Replace it?");
    if (codegen::wouldReplaceOthersWork(file, text) && (isSource || !diagrams::isExportedDiagram(file)) &&
        ask(window_, question.arg(QFileInfo(path).fileName()), {}, QMessageBox::Yes | QMessageBox::No,
            QMessageBox::No) != QMessageBox::Yes) {
        return;
    }
    codegen::writeIfChanged(file, text)
        .map([&] { emit session_->document.noted(tr("Exported %1").arg(QDir::toNativeSeparators(path))); })
        .map_error(fail);
}

bool FileCommands::mayDiscard() {
    Field::commitFocused();
    if (session_->document.undoStack().isClean()) {
        return true;
    }
    const int choice = ask(window_, tr("Save the changes to %1?").arg(session_->file.fileName()), {},
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return choice == QMessageBox::Save ? save() : choice == QMessageBox::Discard;
}

QString FileCommands::folder() const {
    const QString known = source().isEmpty() ? recentFiles().value(0) : source();
    return known.isEmpty() ? QDir::currentPath() : QFileInfo(known).path();
}

QStringList FileCommands::recentFiles() {
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return files;
}

bool FileCommands::saveTo(const QString& path) {
    const Result<void> saved = session_->file.saveAs(path);
    if (saved) {
        remember();
        emit session_->document.noted(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    } else {
        complain(window_, tr("The chart could not be saved. It is still open, and Save as can put it elsewhere."),
                 describeFailure(path, saved.error()));
    }
    return saved.has_value();
}

QString FileCommands::source() const {
    return session_->file.isOnDisk() ? session_->file.path() : session_->file.importedFrom();
}

void FileCommands::remember() const {
    if (!source().isEmpty()) {
        QStringList files = QStringList{source()} + recentFiles();
        files.removeDuplicates();
        QSettings().setValue(recentSetting, files.mid(0, mostRecent));
    }
}

} // namespace tickfsm::app
