#include "app/shell/file_commands.hpp"

#include "app/document/qt_text.hpp"
#include "app/shell/dialogs.hpp"
#include "app/widgets/field.hpp"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>

namespace tickfsm::app {
namespace {

constexpr const char* recentSetting = "recentFiles";
constexpr qsizetype mostRecent = 10;

QString chartFilter() {
    return QObject::tr("SCXML charts (*.scxml);;All files (*)");
}

QString describeFailure(const QString& path, const Diagnostic& problem) {
    return fromUtf8(describe(QDir::toNativeSeparators(path).toStdString(), problem));
}

} // namespace

void FileCommands::newChart() {
    if (mayDiscard()) {
        session_->file.openBlank();
    }
}

void FileCommands::chooseAndOpen() {
    if (const QString path = QFileDialog::getOpenFileName(window_, tr("Open a chart"), folder(), chartFilter());
        !path.isEmpty()) {
        open(path);
    }
}

bool FileCommands::open(const QString& path) {
    if (!mayDiscard()) {
        return false;
    }
    const Result<void> opened = session_->file.open(path);
    if (opened) {
        remember();
    } else {
        qWarning("%s", qUtf8Printable(describeFailure(path, opened.error())));
        complain(window_, tr("The chart could not be opened."), describeFailure(path, opened.error()));
    }
    return opened.has_value();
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

bool FileCommands::mayDiscard() {
    Field::commitFocused();
    if (session_->document.undoStack().isClean()) {
        return true;
    }
    const int choice = ask(window_, tr("Save the changes to %1?").arg(session_->file.fileName()), {},
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return choice == QMessageBox::Save ? save() : choice == QMessageBox::Discard;
}

void FileCommands::fillRecent(QMenu& menu) {
    for (const QString& path : recentFiles()) {
        menu.addAction(buttonText(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("None yet"))->setEnabled(false);
    }
}

void FileCommands::fillExamples(QMenu& menu) {
    for (const QFileInfo& example : QFileInfo(firstExample).dir().entryInfoList({"*.scxml"})) {
        menu.addAction(example.fileName(), this, [this, example] { open(example.filePath()); });
    }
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
        emit noted(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    } else {
        complain(window_, tr("The chart could not be saved. It is still open, and Save as can put it elsewhere."),
                 describeFailure(path, saved.error()));
    }
    return saved.has_value();
}

void FileCommands::remember() {
    if (session_->file.isOnDisk()) {
        QStringList files = QStringList{session_->file.path()} + recentFiles();
        files.removeDuplicates();
        QSettings().setValue(recentSetting, files.mid(0, mostRecent));
    }
}

} // namespace tickfsm::app
