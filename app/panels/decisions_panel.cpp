#include "app/panels/decisions_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"
#include "core/sim/wording.hpp"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

enum Column : std::uint8_t { InputColumn, StatesColumn, ResultColumn, DetailColumn, ColumnCount };

class DecisionsModel : public QAbstractTableModel {
public:
    DecisionsModel(const Run& run, QObject* parent) : QAbstractTableModel(parent), history_(&run.history()) {}

    /// Catches up with the history, which changes at its two ends only.
    void follow() {
        if (history_->firstRow() < first_ || history_->firstRow() >= end_ || history_->endRow() < end_) {
            beginResetModel();
            first_ = history_->firstRow();
            end_ = history_->endRow();
            endResetModel();
        }
        if (history_->firstRow() > first_) {
            beginRemoveRows({}, 0, rowOf(history_->firstRow()) - 1);
            first_ = history_->firstRow();
            endRemoveRows();
        }
        if (history_->endRow() > end_) {
            beginInsertRows({}, rowOf(end_), rowOf(history_->endRow()) - 1);
            end_ = history_->endRow();
            endInsertRows();
        }
    }

    [[nodiscard]] Key transitionAt(const QModelIndex& index) const {
        const auto [moment, place] = history_->row(numberOf(index));
        const std::uint32_t outcome = sim::rowOf(*moment->program, moment->record, place).outcome;
        return outcome != none ? moment->transitionOf(moment->record.outcomes[outcome]) : Key::None;
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return rowOf(end_); }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const int column = index.column();
        const bool isCode = column == InputColumn || column == DetailColumn;
        if (role == Qt::FontRole) {
            return isCode ? codeFont(12) : textFont(13, column == ResultColumn ? QFont::Medium : QFont::Normal);
        }
        const std::size_t number = numberOf(index);
        if (number < history_->firstRow() || number >= history_->endRow()) {
            return {};
        }
        const auto row = [&] {
            const auto [moment, place] = history_->row(number);
            return sim::rowOf(*moment->program, moment->record, place);
        };
        const auto mark = [&] { return markOf(row().verdict); };
        switch (role) {
        case Qt::DisplayRole: return textOf(row(), column);
        case Qt::ToolTipRole: return toolTipText(textOf(row(), column));
        case Qt::DecorationRole: return column == ResultColumn ? iconOf(mark()) : QVariant();
        case Qt::BackgroundRole: return number + 1 == end_ ? theme().soft(colourOf(mark())) : QVariant();
        case Qt::ForegroundRole:
            if (column == ResultColumn) {
                return colourOf(mark());
            }
            return isCode ? theme().muted : theme().text;
        default: return {};
        }
    }

private:
    static QString textOf(const sim::Row& row, int column) {
        switch (column) {
        case InputColumn: return oneLine(row.input);
        case StatesColumn: return oneLine(row.states);
        case ResultColumn: return oneLine(row.result);
        default: return oneLine(row.why + (row.why.empty() || row.calls.empty() ? "" : "  ·  ") + row.calls);
        }
    }

    [[nodiscard]] int rowOf(std::size_t number) const { return static_cast<int>(number - first_); }
    [[nodiscard]] std::size_t numberOf(const QModelIndex& index) const {
        return first_ + static_cast<std::size_t>(index.row());
    }

    const History* history_;
    std::size_t first_ = 0;
    std::size_t end_ = 0;
};

/// Columns only grow, so that the list does not jitter as it scrolls.
void widenForLastRows(QTableView& list) {
    const QAbstractItemModel& model = *list.model();
    for (const int column : {InputColumn, StatesColumn, ResultColumn, DetailColumn}) {
        for (int row = std::max(model.rowCount() - 4, 0); row < model.rowCount(); ++row) {
            const int needed = std::min(list.sizeHintForIndex(model.index(row, column)).width() + 14, 280);
            if (needed > list.columnWidth(column)) {
                list.setColumnWidth(column, needed);
            }
        }
    }
}

} // namespace

DecisionsPanel::DecisionsPanel(Session& session) {
    auto* model = new DecisionsModel(session.run, this);
    auto* list = new QTableView;
    makePlain(*list, tr("Decisions"), model);
    list->setProperty("role", "card");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->horizontalHeader()->setDefaultSectionSize(64);
    panelLayout(this)->addWidget(list);

    // The list keeps to its newest row, unless the user has scrolled away from that.
    const QScrollBar* bar = list->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [list, bar, end = 0](int /*minimum*/, int maximum) mutable {
        if (bar->value() >= std::min(std::exchange(end, maximum), maximum)) {
            list->verticalScrollBar()->setValue(maximum);
        }
    });
    const auto follow = [model, list] {
        model->follow();
        widenForLastRows(*list);
        list->viewport()->update();
    };
    connect(&session.run, &Run::changed, this, follow);
    connect(&session.document, &Document::selectionChanged, this, [list] {
        if (!list->hasFocus()) {
            list->clearSelection();
        }
    });
    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [&session, model](const QItemSelection& rows) {
                const Key transition = rows.empty() ? Key::None : model->transitionAt(rows.front().topLeft());
                if (session.document.structure().has(transition)) {
                    session.document.select(transition);
                }
            });
    follow();
}

} // namespace tickfsm::app
