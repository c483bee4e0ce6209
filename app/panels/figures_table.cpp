#include "app/panels/figures_table.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/theme.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace tickfsm::app {
namespace {

constexpr int barRole = Qt::UserRole;

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem plain = option;
        plain.state &= ~QStyle::State_HasFocus;
        QStyledItemDelegate::paint(painter, plain, index);
        QRectF bar = QRectF(option.rect).adjusted(0, 3, 0, -3);
        bar.setWidth(bar.width() * index.data(barRole).toDouble());
        painter->fillRect(bar, faded(theme().accent, 0.2));
    }
};

} // namespace

class FiguresTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Where only the numbers differ, the view keeps its place.
    void show(std::shared_ptr<const analysis::Table> table) {
        const bool hasSameShape =
            table && table_ && table->noun == table_->noun && table->rows.size() == table_->rows.size();
        if (hasSameShape) {
            table_ = std::move(table);
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        } else {
            beginResetModel();
            table_ = std::move(table);
            endResetModel();
        }
    }

    [[nodiscard]] std::span<const analysis::Table::Row> rows() const {
        return table_ ? table_->rows : std::span<const analysis::Table::Row>{};
    }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(rows().size()); }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return table_ ? static_cast<int>(table_->columns.size()) + 1 : 0;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const analysis::Table::Row& row = rows()[static_cast<std::size_t>(index.row())];
        const auto value = static_cast<std::size_t>(index.column() - 1);
        switch (role) {
        case Qt::DisplayRole:
            return oneLine(index.column() == 0 ? row.name : table_->columns[value].print(row.values[value]));
        case Qt::ToolTipRole: return index.column() == 0 ? toolTipText(oneLine(row.name)) : QVariant();
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        case barRole: return index.column() == 0 ? row.bar : 0.0;
        default: return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::DisplayRole && orientation == Qt::Horizontal) {
            return section == 0 ? QString() : fromUtf8(table_->columns[static_cast<std::size_t>(section - 1)].title);
        }
        if (role == Qt::ForegroundRole) {
            return theme().muted;
        }
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

private:
    static QVariant alignmentOf(int column) {
        return QVariant::fromValue(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    }

    std::shared_ptr<const analysis::Table> table_;
};

FiguresTable::FiguresTable(Session& session) : session_(&session), model_(new Model(this)) {
    makePlain(*this, tr("Statistics"), model_);
    setProperty("role", "card");
    setItemDelegate(new BarDelegate(this));
    verticalHeader()->setDefaultSectionSize(24);
    horizontalHeader()->show();
    horizontalHeader()->setStretchLastSection(false);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setResizeContentsPrecision(0);
    connect(&session.simulation, &Simulation::changed, this, &FiguresTable::refill);
    connect(&session.document, &Document::selectionChanged, this, &FiguresTable::followSelection);
    onRowChosen(*this, [this](std::size_t row) {
        if (const Key key = model_->rows()[row].key; session_->document.structure().has(key)) {
            session_->document.select(key);
        }
    });
    refill();
}

void FiguresTable::showTable(std::size_t index) {
    index_ = index;
    refill();
}

void FiguresTable::refill() {
    const std::shared_ptr<const Simulation::Outcome>& outcome = session_->simulation.outcome();
    model_->show(outcome ? std::shared_ptr<const analysis::Table>(outcome, &outcome->tables.at(index_)) : nullptr);
    fitColumns();
}

void FiguresTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void FiguresTable::fitColumns() {
    const int leastForNames = index_ == 0 ? 96 : 170;
    int left = viewport()->width();
    bool fits = true;
    for (int column = 1; column < model_->columnCount({}); ++column) {
        setColumnHidden(column, false);
        const int width = std::max(horizontalHeader()->sectionSizeHint(column), sizeHintForColumn(column)) + 4;
        fits = fits && (column == 1 || left - width >= leastForNames);
        setColumnWidth(column, width);
        setColumnHidden(column, !fits);
        left -= fits ? width : 0;
    }
    setColumnWidth(0, left);
}

void FiguresTable::followSelection() {
    const QSignalBlocker quiet(this);
    const Key selected = session_->document.selectedKey();
    const auto row = std::ranges::find(model_->rows(), selected, &analysis::Table::Row::key);
    if (selected != Key::None && row != model_->rows().end()) {
        selectRow(static_cast<int>(row - model_->rows().begin()));
    } else {
        clearSelection();
    }
}

} // namespace tickfsm::app
