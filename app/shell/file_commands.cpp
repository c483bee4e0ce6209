#include "app/shell/file_commands.hpp"

#include "app/canvas/pictures.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/dialogs.hpp"
#include "app/widgets/field.hpp"

#include <QDir>
#include <QFileDialog>
#include <QSettings>

namespace tickfsm::app {
namespace {

constexpr const char* recentSetting = "recentFiles";
constexpr qsizetype mostRecent = 10;

} // namespace

QString chartFilter() {
    return QObject::tr("SCXML charts (*.scxml);;All files (*)");
}

QString describeFailure(const QString& path, const Diagnostic& problem) {
    return fromUtf8(describe(QDir::toNativeSeparators(path).toStdString(), problem));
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
    // The dialog itself adds the suffix, so that it asks about the file that would really be replaced.
    QFileDialog dialog(window_, tr("Save the chart"), folder(), chartFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("scxml");
    dialog.selectFile(session_->file.fileName());
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().front());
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
    QFileDialog dialog(window_, tr("Export a picture"), folder(),
                       tr("PNG images (*.png);;SVG drawings (*.svg);;PDF documents (*.pdf)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    dialog.selectFile(QFileInfo(session_->file.fileName()).completeBaseName());
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.right(4).chopped(1)); });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().front();
    if (const Result<void> saved = savePicture(diagram, path)) {
        emit session_->document.noted(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
    } else {
        complain(window_, tr("The picture could not be saved."), describeFailure(path, saved.error()));
    }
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
    const QString known = session_->file.isOnDisk() ? session_->file.path() : recentFiles().value(0);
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

void FileCommands::remember() const {
    if (session_->file.isOnDisk()) {
        QStringList files = QStringList{session_->file.path()} + recentFiles();
        files.removeDuplicates();
        QSettings().setValue(recentSetting, files.mid(0, mostRecent));
    }
}

} // namespace tickfsm::app
