#include "app/panels/text_table.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QShortcut>

#include <unordered_set>

namespace tickfsm::app {

class TextTable::Model : public QAbstractTableModel {
public:
    Model(const Document& document, const Rows& rows, QObject* parent)
        : QAbstractTableModel(parent), document_(&document), rows_(&rows) {}

    /// A reset would lose the place that the view has scrolled to.
    void resize(int count) {
        if (count > count_) {
            beginInsertRows({}, count_, count - 1);
            count_ = count;
            endInsertRows();
        } else if (count < count_) {
            beginRemoveRows({}, count, count_ - 1);
            count_ = count;
            endRemoveRows();
        }
    }

    /// How many of the rows can be read, which is none while they are those of an earlier chart.
    std::size_t readable = 0;

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return count_; }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return std::max(static_cast<int>(rows_->headers.size()), 1);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Horizontal && role == Qt::ForegroundRole) {
            return theme().muted;
        }
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? rows_->headers.value(section) : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        const auto row = static_cast<std::size_t>(cell.row());
        if (row >= readable) {
            return {};
        }
        if (QVariant look = rows_->look ? rows_->look(row, cell.column(), role) : QVariant();
            look.isValid() || !rows_->cell || (role != Qt::DisplayRole && role != Qt::FontRole)) {
            return look;
        }
        const Property property = rows_->cell(row, cell.column());
        if (role == Qt::FontRole) {
            return property.text == Property::Text::Prose || property.text == Property::Text::States ? textFont(13)
                                                                                                     : codeFont(12);
        }
        return property.read ? oneLine(property.read(document_->structure())) : QString();
    }

private:
    const Document* document_;
    const Rows* rows_;
    int count_ = 0;
};

TextTable::TextTable(Document& document, const QString& name, Rows rows)
    : document_(&document), rows_(std::move(rows)), model_(new Model(document, rows_, this)),
      editor_(new ChartField(document, tr("Cell"), this)) {
    makePlain(*this, name, model_);
    setSelectionMode(rows_.key ? ExtendedSelection : SingleSelection);
    setEditTriggers(NoEditTriggers);
    horizontalHeader()->setVisible(!rows_.headers.empty());
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    editor_->hide();
    connect(editor_, &Field::finished, this, &TextTable::stopEditing);
    connect(editor_, &Field::left, this, &TextTable::stopEditing);
    connect(this, &QTableView::doubleClicked, this, &TextTable::editCell);
    connect(document_, &Document::changed, this, &TextTable::refill);
    if (rows_.key) {
        connect(document_, &Document::selectionChanged, this, &TextTable::followSelection);
        connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TextTable::shareSelection);
    }
}

void TextTable::refill() {
    model_->readable = 0;
    if (isVisible()) {
        const std::size_t count = rows_.refill();
        {
            const QScopedValueRollback quiet(isSyncing_, true);
            model_->readable = count;
            model_->resize(static_cast<int>(count));
        }
        followSelection();
        viewport()->update();
    }
}

QLineEdit* TextTable::makeFindField(const QString& name) {
    QLineEdit* find = findField(name);
    const auto goToRows = [this] {
        setCurrentIndex(model_->index(0, 0));
        setFocus();
    };
    connect(find, &QLineEdit::textChanged, this, &TextTable::refill);
    connect(find, &QLineEdit::returnPressed, this, goToRows);
    new QShortcut(Qt::Key_Down, find, this, goToRows, Qt::WidgetShortcut);
    return find;
}

void TextTable::editCell(const QModelIndex& cell) {
    const Property property =
        cell.isValid() && rows_.cell ? rows_.cell(static_cast<std::size_t>(cell.row()), cell.column()) : Property{};
    if (property.write) {
        scrollTo(cell);
        editor_->bind(property);
        editor_->setGeometry(visualRect(cell).translated(viewport()->pos()));
        editor_->show();
        editor_->setFocus();
        editor_->selectAll();
    }
}

/// Keys that mean something here do not go to the canvas's commands.
bool TextTable::event(QEvent* event) {
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        event->type() == QEvent::ShortcutOverride && hasFocus() &&
        (key->key() == Qt::Key_F2 ||
         (rows_.remove && (key->key() == Qt::Key_Delete || key->key() == Qt::Key_Backspace)))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void TextTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    refill();
}

void TextTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_F2 || isEnter(event->key())) {
        editCell(currentIndex());
    } else if (rows_.remove && currentIndex().isValid() &&
               (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace)) {
        rows_.remove(static_cast<std::size_t>(currentIndex().row()));
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TextTable::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    editor_->setGeometry(visualRect(currentIndex()).translated(viewport()->pos()));
}

void TextTable::followSelection() {
    if (!rows_.key || isSyncing_) {
        return;
    }
    const QScopedValueRollback quiet(isSyncing_, true);
    const std::vector<Key>& keys = document_->selection().elements;
    const std::unordered_set<Key> selected(keys.begin(), keys.end());
    QItemSelection ranges;
    for (std::size_t row = 0; row < model_->readable && !selected.empty(); ++row) {
        const std::size_t first = row;
        while (row < model_->readable && selected.contains(rows_.key(row))) {
            ++row;
        }
        if (row > first) {
            ranges.select(model_->index(static_cast<int>(first), 0),
                          model_->index(static_cast<int>(row) - 1, model_->columnCount({}) - 1));
        }
    }
    selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
    if (!ranges.empty() && !ranges.contains(currentIndex())) {
        selectionModel()->setCurrentIndex(model_->index(ranges.front().top(), std::max(currentIndex().column(), 0)),
                                          QItemSelectionModel::NoUpdate);
    }
}

void TextTable::shareSelection() {
    if (isSyncing_) {
        return;
    }
    const QScopedValueRollback quiet(isSyncing_, true);
    Selection selection;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (auto row = static_cast<std::size_t>(range.top());
             std::cmp_less_equal(row, range.bottom()) && row < model_->readable; ++row) {
            selection.elements.push_back(rows_.key(row));
        }
    }
    document_->select(selection);
    if (selection.elements.size() == 1) {
        emit document_->sought(selection.elements.front());
    }
}

void TextTable::stopEditing() {
    editor_->setModified(false);
    if (editor_->hasFocus()) {
        setFocus();
    }
    editor_->hide();
    editor_->bind({});
}

} // namespace tickfsm::app
