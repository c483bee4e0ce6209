#include "app/widgets/saving.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/dialogs.hpp"
#include "core/base/files.hpp"

#include <QFileDialog>

namespace tickfsm::app {

QDir folderOf(const ChartFile& file) {
    return file.isOnDisk() ? QFileInfo(file.path()).dir() : QDir::current();
}

bool saveBeside(Session& session, const SaveDialog& asking, std::string_view text, QWidget* window) {
    const std::string kept(text); // Whatever holds it may be replaced while the dialog is open.
    QFileDialog dialog(window, asking.title, folderOf(session.file).path(), asking.filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(asking.name).suffix());
    dialog.selectFile(asking.name);
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const QString path = QDir::toNativeSeparators(dialog.selectedFiles().front());
    const Result<void> written = writeFile(toPath(path), kept);
    written
        ? emit session.document.noted(QObject::tr("Saved %1").arg(path))
        : complain(window, QObject::tr("It was not saved."), fromUtf8(describe(path.toStdString(), written.error())));
    return written.has_value();
}

} // namespace tickfsm::app
