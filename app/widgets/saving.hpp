// Files that belong beside a chart.
#pragma once

#include "app/debugger/session.hpp"

#include <QDir>

class QWidget;

namespace tickfsm::app {

QDir folderOf(const ChartFile& file);

struct SaveDialog {
    QString title;
    QString filter;
    /// What is offered. Its suffix is added to a name that has none.
    QString name;
};

/// Asks where, and tells the user how it went.
bool saveBeside(Session& session, const SaveDialog& asking, std::string_view text, QWidget* window);

} // namespace tickfsm::app
