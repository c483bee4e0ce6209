#include "app/panels/panel.hpp"

#include "app/debugger/on_demand.hpp"

#include <QEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QTableView>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

class ViewWatcher : public QObject {
public:
    ViewWatcher(QWidget& panel, OnDemand& results) : QObject(&panel), results_(&results) {}

    bool eventFilter(QObject* /*panel*/, QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
            results_->setWanted(event->type() == QEvent::Show);
        }
        return false;
    }

private:
    OnDemand* results_;
};

} // namespace

QVBoxLayout* panelLayout(QWidget* panel) {
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(12, 2, 12, 10);
    layout->setSpacing(6);
    return layout;
}

void wantWhileInView(QWidget& panel, OnDemand& results) {
    panel.installEventFilter(new ViewWatcher(panel, results));
    // A widget is deleted without being hidden, and by then is in no state to hear of the change.
    QObject::connect(&panel, &QObject::destroyed, &results, [&results](const QObject* gone) {
        results.disconnect(gone);
        results.setWanted(false);
    });
}

void makePlain(QTableView& view, const QString& name, QAbstractItemModel* model) {
    view.setAccessibleName(name);
    view.setModel(model);
    view.setFrameShape(QFrame::NoFrame);
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.setTabKeyNavigation(false);
    view.setIconSize({18, 18});
    view.setMinimumHeight(28);
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setSelectionMode(QAbstractItemView::SingleSelection);
    view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view.horizontalHeader()->hide();
    view.horizontalHeader()->setStretchLastSection(true);
    view.verticalHeader()->hide();
    view.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view.verticalHeader()->setDefaultSectionSize(28);
}

QListWidget* wrappingList(const QString& name) {
    auto* list = new QListWidget;
    list->setAccessibleName(name);
    list->setProperty("role", "card");
    list->setWordWrap(true);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setMinimumHeight(28);
    return list;
}

void onRowChosen(QAbstractItemView& view, const std::function<void(std::size_t row)>& choose) {
    const auto chooseSelected = [&view, choose] {
        if (const QItemSelection rows = view.selectionModel()->selection(); !rows.empty() && !view.signalsBlocked()) {
            choose(static_cast<std::size_t>(rows.front().top()));
        }
    };
    QObject::connect(view.selectionModel(), &QItemSelectionModel::selectionChanged, &view, chooseSelected);
    QObject::connect(&view, &QAbstractItemView::clicked, &view, chooseSelected);
    QObject::connect(&view, &QAbstractItemView::activated, &view, [&view](const QModelIndex& row) {
        view.selectionModel()->select(row, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    });
}

QWidget* sideBySide(const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return row;
}

QLineEdit* findField(const QString& name) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(QObject::tr("Find…"));
    field->setAccessibleName(name);
    const auto giveUp = [field] {
        field->clear();
        field->clearFocus();
    };
    new QShortcut(Qt::Key_Escape, field, field, giveUp, Qt::WidgetShortcut);
    return field;
}

void setBesideTitle(QWidget& panel, QWidget* control) {
    control->setObjectName("besideTitle");
    control->setParent(&panel);
    control->hide();
}

QWidget* besideTitle(const QWidget& panel) {
    return panel.findChild<QWidget*>("besideTitle", Qt::FindDirectChildrenOnly);
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The bar's room is always kept, or content whose height follows its width could make it come and go for ever.
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QScrollBar* bar = area->verticalScrollBar();
    bar->setEnabled(false);
    QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                     [bar](int least, int most) { bar->setEnabled(most > least); });
    content->layout()->setContentsMargins(0, 0, 0, 0);
    content->setContentsMargins(12, 2, 2, 10);
    content->setMinimumWidth(1); // In a narrow panel it is squeezed, where it would run on under the bar.
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

} // namespace tickfsm::app
