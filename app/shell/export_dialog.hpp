#pragma once

#include "app/debugger/session.hpp"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace tickfsm::app {

/// Writes the chart as a C++ header. It offers the file, and that file's namespace, of the chart's last export.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, QWidget* window);

    /// `folder` is where to suggest, the first time.
    void ask(const QString& folder);
    void accept() override;

private:
    void browse();
    void describeFiles();
    [[nodiscard]] QString headerPath() const;
    [[nodiscard]] QString stubPath() const;
    /// What was written, in words.
    Result<QString> write();

    Session* session_;
    QString folder_;
    QLineEdit* header_;
    QLineEdit* nameSpace_;
    QCheckBox* crowd_;
    QCheckBox* stub_;
    QLabel* failure_;
};

} // namespace tickfsm::app
