// What the panels have in common.
#pragma once

#include <QList>
#include <QString>

#include <functional>

class QAbstractItemModel;
class QAbstractItemView;
class QLineEdit;
class QListWidget;
class QTableView;
class QVBoxLayout;
class QWidget;

namespace tickfsm::app {

class OnDemand;

QVBoxLayout* panelLayout(QWidget* panel);

/// Has the results made for as long as the panel is in view.
void wantWhileInView(QWidget& panel, OnDemand& results);

/// Rows without headers or lines. Unlike a list view, a table view does not lay out every row when one is added.
void makePlain(QTableView& view, const QString& name, QAbstractItemModel* model);

/// A list whose rows wrap.
QListWidget* wrappingList(const QString& name);

/// For each row that the user selects, or clicks again. A view makes its first row current as soon as it has the focus,
/// which is no choice of theirs: Enter makes it one. Nothing is chosen while the view's signals are blocked.
void onRowChosen(QAbstractItemView& view, const std::function<void(std::size_t row)>& choose);

QWidget* sideBySide(const QList<QWidget*>& widgets);

QLineEdit* findField(const QString& name);

/// Gives the panel a control for its title bar. Until a dock takes that, it is the panel's own hidden child.
void setBesideTitle(QWidget& panel, QWidget* control);
/// Null if it has none.
QWidget* besideTitle(const QWidget& panel);

/// Lets `content` scroll up and down when its panel is too short for it.
QWidget* scrolling(QWidget* content);

} // namespace tickfsm::app
