// What the panels have in common.
#pragma once

#include <QString>

class QAbstractItemModel;
class QTableView;
class QVBoxLayout;
class QWidget;

namespace tickfsm::app {

QVBoxLayout* panelLayout(QWidget* panel);

/// Rows without headers or lines. Unlike a list view, a table view does not lay out every row when one is added.
QTableView* plainList(const QString& name, QAbstractItemModel* model);

/// Lets `content` scroll up and down when its panel is too short for it.
QWidget* scrolling(QWidget* content);

} // namespace tickfsm::app
