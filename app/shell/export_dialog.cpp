#include "app/shell/export_dialog.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/dialogs.hpp"
#include "app/widgets/field.hpp"
#include "core/codegen/export.hpp"

#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QSettings>

namespace tickfsm::app {

constexpr const char* headersSetting = "exportedHeaders";

ExportDialog::ExportDialog(Session& session, QWidget* window)
    : QDialog(window), session_(&session), header_(new QLineEdit), nameSpace_(new QLineEdit),
      crowd_(new QCheckBox(tr("Add a class for crowds of agents"))), stub_(new QCheckBox),
      failure_(wrappingLabel({}, "failure")) {
    setWindowTitle(tr("Export C++"));
    setMinimumWidth(560);
    header_->setAccessibleName(tr("Header"));
    nameSpace_->setAccessibleName(tr("Namespace"));
    nameSpace_->setPlaceholderText(tr("none, or such as game::ai"));
    QPushButton* browse = plainButton(tr("Browse…"));
    auto* path = new QHBoxLayout;
    path->addWidget(header_);
    path->addWidget(browse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* write = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    write->setProperty("role", "primary");

    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 18, 18, 14);
    form->setSpacing(10);
    form->addRow(
        plainLabel(tr("One C++17 header with no dependencies, which does exactly what you see here."), "muted"));
    form->addRow(tr("Header"), path);
    form->addRow(tr("Namespace"), nameSpace_);
    form->addRow(QString(), crowd_);
    form->addRow(QString(), stub_);
    form->addRow(failure_);
    form->addRow(buttons);
    write->setDefault(true);

    connect(browse, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(header_, &QLineEdit::textChanged, this, &ExportDialog::describeFiles);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&session.document, &Document::replaced, this, [this] {
        header_->clear();
        nameSpace_->setText({});
        crowd_->setChecked(false);
    });
}

void ExportDialog::ask(const QString& folder) {
    if (!Field::commitFocused()) {
        return;
    }
    session_->document.finishCompiling();
    if (!session_->document.program()) {
        const Diagnostics& found = session_->document.problems();
        const QStringList problems = fromUtf8(describe(session_->file.fileName().toStdString(), found)).split('\n');
        complain(parentWidget(), tr("The chart cannot be exported."), problems.mid(0, 5).join('\n'));
        return;
    }
    folder_ = folder;
    if (header_->text().isEmpty()) {
        const QString stem = session_->file.stem();
        const QVariant last = QSettings()
                                  .value(headersSetting)
                                  .toMap()
                                  .value(session_->file.path(), QDir(folder).filePath(stem + ".hpp"));
        header_->setText(QDir::toNativeSeparators(last.toString()));
    }
    describeFiles();
    header_->setFocus();
    open();
}

void ExportDialog::accept() {
    const Result<QString> written = write();
    if (written) {
        if (session_->file.isOnDisk()) {
            QVariantMap headers = QSettings().value(headersSetting).toMap();
            headers[session_->file.path()] = headerPath();
            QSettings().setValue(headersSetting, headers);
        }
        emit session_->document.noted(*written);
        QDialog::accept();
    } else {
        failure_->setText(oneLine(written.error().message));
    }
}

void ExportDialog::browse() {
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Export C++"), headerPath(), tr("C++ headers (*.hpp *.h)"), nullptr,
                                     QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        header_->setText(QDir::toNativeSeparators(path));
    }
}

void ExportDialog::describeFiles() {
    const QFileInfo stub(stubPath());
    stub_->setEnabled(!stub.exists());
    stub_->setText(
        buttonText((stub.exists() ? tr("%1 exists, and is left as it is") : tr("Also write a delegate to fill in: %1"))
                       .arg(stub.fileName())));
    stub_->setChecked(stub_->isChecked() && !stub.exists());
    const codegen::Options used = codegen::optionsIn(toPath(headerPath()));
    if (!used.nameSpace.empty() && !nameSpace_->isModified()) {
        nameSpace_->setText(fromUtf8(used.nameSpace));
    }
    crowd_->setChecked(crowd_->isChecked() || used.withCrowd);
    failure_->clear();
}

QString ExportDialog::headerPath() const {
    const QString path = QDir(folder_).absoluteFilePath(header_->text().trimmed());
    return QFileInfo(path).suffix().isEmpty() && !QFileInfo(path).isDir() ? path + ".hpp" : path;
}

QString ExportDialog::stubPath() const {
    const QFileInfo header(headerPath());
    return header.dir().filePath(header.completeBaseName() + "_delegate." + header.suffix());
}

Result<QString> ExportDialog::write() {
    const QFileInfo header(headerPath());
    if (!codegen::isHeaderName(toPath(header.fileName()))) {
        return failure(tr("The header's name must end in .hpp or .h.").toStdString());
    }
    session_->document.finishCompiling();
    if (!session_->document.program()) {
        return failure(tr("The chart has been reloaded, and can no longer be exported.").toStdString());
    }
    const compiler::Program& program = *session_->document.program();
    const codegen::Options options{.chartFile = session_->file.fileName().toStdString(),
                                   .nameSpace = nameSpace_->text().trimmed().toStdString(),
                                   .withCrowd = crowd_->isChecked(),
                                   .chart = session_->document.chart()};
    const std::filesystem::path path = toPath(header.filePath());
    return codegen::checkNamespace(options.nameSpace)
        .and_then([&]() -> Result<void> {
            const std::string text = codegen::generateHeader(program, options);
            if (codegen::wouldReplaceOthersWork(path, text) &&
                app::ask(this, tr("TickFSM did not generate %1. Replace it?").arg(header.fileName()), {},
                         QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes) {
                return failure(tr("Choose another name for the header.").toStdString());
            }
            return codegen::writeIfChanged(path, text);
        })
        .and_then([&] {
            return stub_->isChecked() ? codegen::writeDelegateStub(program, options, toPath(stubPath()), path) : false;
        })
        .map([&](bool withStub) {
            return tr("Exported %1").arg(QDir::toNativeSeparators(header.filePath())) +
                   (withStub ? tr(" and %1").arg(QFileInfo(stubPath()).fileName()) : QString());
        });
}

} // namespace tickfsm::app
