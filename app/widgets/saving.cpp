#include "app/widgets/saving.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/dialogs.hpp"
#include "core/base/files.hpp"

namespace tickfsm::app {

QDir folderOf(const ChartFile& file) {
    return file.isOnDisk() ? QFileInfo(file.path()).dir() : QDir::current();
}

QString askWhereToSave(const SaveDialog& asking, const QString& folder, QWidget* window) {
    QFileDialog dialog(window, asking.title, folder, asking.filter);
    // The dialog itself adds the suffix, so that it asks about the file that would really be replaced.
    const auto useSuffixOf = [&dialog](const QString& kind) {
        if (kind.contains("*.")) {
            dialog.setDefaultSuffix(kind.section('.', -1).chopped(1));
        }
    };
    dialog.setOptions(asking.options);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    useSuffixOf(dialog.nameFilters().front());
    dialog.selectFile(asking.name);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

bool saveBeside(Session& session, const SaveDialog& asking, std::string_view text, QWidget* window) {
    const std::string kept(text); // Whatever holds it may be replaced while the dialog is open.
    const QString path = askWhereToSave(asking, folderOf(session.file).path(), window);
    if (path.isEmpty()) {
        return false;
    }
    const Result<void> written = writeFile(toPath(path), kept);
    if (written) {
        emit session.document.noted(QObject::tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    } else {
        complain(window, QObject::tr("It was not saved."), describeFailure(path, written.error()));
    }
    return written.has_value();
}

QString describeFailure(const QString& path, const Diagnostic& problem) {
    return fromUtf8(describe(QDir::toNativeSeparators(path).toStdString(), problem));
}

} // namespace tickfsm::app
