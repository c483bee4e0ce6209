// Asking where to save a chart, or a file that belongs beside it.
#pragma once

#include "app/debugger/session.hpp"

#include <QDir>
#include <QFileDialog>

namespace tickfsm::app {

QDir folderOf(const ChartFile& file);

struct SaveDialog {
    QString title;
    /// Each kind is as "PNG images (*.png)". A name that is typed without a suffix gets that of the chosen kind.
    QString filter;
    /// What is offered.
    QString name;
    QFileDialog::Options options{};
};

/// Empty if the user cancels.
QString askWhereToSave(const SaveDialog& asking, const QString& folder, QWidget* window);

/// Asks where, and tells the user how it went.
bool saveBeside(Session& session, const SaveDialog& asking, std::string_view text, QWidget* window);

QString describeFailure(const QString& path, const Diagnostic& problem);

} // namespace tickfsm::app
