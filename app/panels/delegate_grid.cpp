#include "app/panels/delegate_grid.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/menus.hpp"
#include "app/widgets/theme.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <unordered_set>

namespace tickfsm::app {
namespace {

constexpr int narrowestColumn = 28;
constexpr int widestColumn = 110;
constexpr int widestName = 90;
constexpr int flatHeader = 24;

model::StatePair pairAt(const QModelIndex& cell) {
    return {static_cast<StateId>(cell.row()), static_cast<StateId>(cell.column())};
}

class GridModel : public QAbstractTableModel {
public:
    GridModel(const Document& document, QObject* parent) : QAbstractTableModel(parent), document_(&document) {
        connect(document_, &Document::changed, this, &GridModel::refill);
        refill();
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return size_; }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return size_; }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const auto name = [&] { return oneLine(document_->structure().nameOf(static_cast<StateId>(section))); };
        switch (role) {
        case Qt::DisplayRole: return QFontMetrics(textFont(12)).elidedText(name(), Qt::ElideMiddle, widestName - 8);
        case Qt::ToolTipRole:
            return toolTipText((orientation == Qt::Vertical ? tr("Old state: %1") : tr("New state: %1")).arg(name()));
        default: return {};
        }
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) {
            return {};
        }
        const QString text = describePair(document_->structure(), pairAt(cell)) + ": " +
                             fromUtf8(model::verdictName(rulingAt(cell).decision.verdict)) +
                             (isDrawn(cell) ? QString() : tr(", but no transition proposes it"));
        return role == Qt::ToolTipRole ? toolTipText(text) : text;
    }

    [[nodiscard]] model::Ruling rulingAt(const QModelIndex& cell) const {
        return document_->structure().rulingOn(pairAt(cell).from, pairAt(cell).to);
    }

    /// Whether some transition proposes this pair.
    [[nodiscard]] bool isDrawn(const QModelIndex& cell) const {
        const auto [from, to] = pairAt(cell);
        return drawn_.contains(pairId(from, to)) || drawn_.contains(pairId(none, to));
    }

private:
    void refill() {
        drawn_.clear();
        for (const model::Transition& transition : document_->structure().transitions()) {
            drawn_.insert(pairId(transition.source, transition.target));
        }
        // A reset would lose the place that the view has scrolled to.
        if (const auto size = static_cast<int>(document_->structure().states().size()); size != size_) {
            beginResetModel();
            size_ = size;
            endResetModel();
        } else if (size > 0) {
            emit headerDataChanged(Qt::Horizontal, 0, size - 1);
            emit headerDataChanged(Qt::Vertical, 0, size - 1);
            emit dataChanged(index(0, 0), index(size - 1, size - 1));
        }
    }

    const Document* document_;
    int size_ = 0;
    std::unordered_set<std::uint64_t> drawn_;
};

/// Turns the names on end when it is tall enough for that.
class ColumnHeader : public QHeaderView {
public:
    explicit ColumnHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        if (height() <= flatHeader) {
            QHeaderView::paintSection(painter, rect, section);
            return;
        }
        const QString name = model()->headerData(section, Qt::Horizontal).toString();
        painter->translate(rect.bottomLeft());
        painter->rotate(-90);
        painter->setPen(theme().text);
        painter->drawText(QRect(4, 0, rect.height() - 4, rect.width()), Qt::AlignVCenter,
                          fontMetrics().elidedText(name, Qt::ElideRight, rect.height() - 4));
    }
};

class CellPainter : public QStyledItemDelegate {
public:
    CellPainter(const Session& session, const GridModel& model, QObject* parent)
        : QStyledItemDelegate(parent), session_(&session), model_(&model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override {
        const Theme& colours = theme();
        const model::Structure& structure = session_->document.structure();
        const model::Ruling ruling = model_->rulingAt(cell);
        const bool isDrawn = model_->isDrawn(cell);
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        Mark mark = tableMark(session_->document.structure(), pairAt(cell).from, pairAt(cell).to);

        QColor fill = isDrawn ? colours.surface : mix(colours.window, colours.border, 0.4);
        QPen border = isDrawn || isHovered ? QPen(isHovered ? colours.line : colours.border, 1) : Qt::NoPen;
        const Playback::Proposal* decided = decidedIn(cell);
        if (decided != nullptr) {
            const Playback& playback = session_->playback;
            const double flash = playback.beat() == Playback::Beat::Decide ? 1 - playback.progress() : 0;
            mark = decided->isQuestion ? Mark::Depends : markOf(decided->verdict);
            fill = mix(colours.soft(colourOf(mark)), colourOf(mark), decided->isQuestion ? 0 : 0.6 * flash);
            border = QPen(colourOf(mark), 1.5);
        }
        if (session_->document.selectedPair() == pairAt(cell)) {
            border = QPen(colours.accent, 2);
        }

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const QRectF box = QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5);
        painter->setPen(border);
        painter->setBrush(fill);
        painter->drawRoundedRect(box, 6, 6);
        if (isDrawn || isHovered || decided != nullptr ||
            (ruling.rule != none && structure.states()[pairAt(cell).to].isLeaf())) {
            painter->setOpacity(isDrawn ? 1 : 0.45);
            paintMark(*painter, mark, box.center(), 9.5, decided != nullptr ? 1 : 0);
        }
        painter->restore();
    }

private:
    /// The proposal on screen, once it has reached its gate, if this is its cell.
    [[nodiscard]] const Playback::Proposal* decidedIn(const QModelIndex& cell) const {
        const model::Structure& structure = session_->document.structure();
        for (const Playback::Proposal& proposal : session_->playback.proposals()) {
            const bool isHere = pairAt(cell) == model::StatePair{structure.stateOf(proposal.from),
                                                                 structure.stateOf(proposal.proposed)};
            if (isHere && session_->playback.beat() != Playback::Beat::Propose &&
                proposal.verdict != Verdict::Unchanged) {
                return &proposal;
            }
        }
        return nullptr;
    }

    const Session* session_;
    const GridModel* model_;
};

} // namespace

DelegateGrid::DelegateGrid(Session& session) : session_(&session), legend_(plainLabel(tr("old ↓  new →"), "legend")) {
    auto* grid = new GridModel(session.document, this);
    setHorizontalHeader(new ColumnHeader(this));
    setModel(grid);
    setItemDelegate(new CellPainter(session, *grid, this));
    setAccessibleName(tr("Delegate table"));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setSelectionMode(QAbstractItemView::NoSelection);
    setMinimumHeight(76);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setSectionsClickable(false);
        header->setTextElideMode(Qt::ElideRight);
        header->setFont(textFont(12));
    }

    legend_->setParent(this);

    connect(this, &QTableView::clicked, this, &DelegateGrid::openVerdicts);
    connect(&session.playback, &Playback::changed, this, &DelegateGrid::followPlayback);
    connect(&session.document, &Document::changed, this, [this] {
        for (int state = 0; state < model()->rowCount(); ++state) { // No rule can name a history.
            const bool isHistory = session_->document.structure().isHistory(static_cast<StateId>(state));
            setRowHidden(state, isHistory);
            setColumnHidden(state, isHistory);
        }
        fitCells();
    });
    connect(&session.document, &Document::selectionChanged, this, [this] {
        if (const std::optional<model::StatePair> pair = session_->document.selectedPair()) {
            setCurrentIndex(model()->index(static_cast<int>(pair->from), static_cast<int>(pair->to)));
        }
        viewport()->update();
    });
}

QSize DelegateGrid::sizeHint() const {
    constexpr int mostRows = 16;
    constexpr int roomForScrollBar = 10;
    const int rows = std::min(model()->rowCount(), mostRows);
    return {280, horizontalHeader()->height() + (verticalHeader()->defaultSectionSize() * rows) + roomForScrollBar};
}

void DelegateGrid::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitCells();
    if (session_->document.selectedPair()) {
        scrollTo(currentIndex());
    }
}

void DelegateGrid::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        openVerdicts(currentIndex());
        return;
    }
    const QModelIndex before = currentIndex();
    QTableView::keyPressEvent(event);
    if (currentIndex() != before) {
        selectCell(currentIndex());
    }
}

/// Columns share the width. Once that leaves too little for their names, the names turn and the cells get small.
void DelegateGrid::fitCells() {
    constexpr int mostNamesMeasured = 50;
    const int states = model()->columnCount();
    int longest = 0;
    for (int state = 0; state < std::min(states, mostNamesMeasured); ++state) {
        const QString name = model()->headerData(state, Qt::Horizontal).toString();
        longest = std::max(longest, horizontalHeader()->fontMetrics().horizontalAdvance(name) + 8);
    }
    longest = std::min(longest, widestName);
    const int rowNames = std::max(longest, legend_->sizeHint().width()) + 4;
    const int share = (width() - rowNames - verticalScrollBar()->sizeHint().width()) / std::max(states, 1);
    const bool turns = share < longest;
    verticalHeader()->setFixedWidth(rowNames);
    verticalHeader()->setDefaultSectionSize(turns ? 30 : 38);
    horizontalHeader()->setFixedHeight(turns ? std::max(longest, flatHeader + 1) : flatHeader);
    horizontalHeader()->setDefaultSectionSize(std::clamp(share, narrowestColumn, widestColumn));
    legend_->setGeometry(0, horizontalHeader()->height() - flatHeader, rowNames, flatHeader);
    legend_->setVisible(states > 0);
    updateGeometries();
    updateGeometry();
}

/// Brings the cell that is about to flash into view, unless the user is at work in the table.
void DelegateGrid::followPlayback() {
    const Playback::Proposal* proposal =
        session_->playback.proposals().empty() ? nullptr : &session_->playback.proposals().back();
    if (proposal != nullptr && session_->playback.beat() == Playback::Beat::Propose && !underMouse() && !hasFocus()) {
        const model::Structure& structure = session_->document.structure();
        scrollTo(model()->index(static_cast<int>(structure.stateOf(proposal->from)),
                                static_cast<int>(structure.stateOf(proposal->proposed))));
    }
    viewport()->update();
}

/// With the transitions that propose it.
void DelegateGrid::selectCell(const QModelIndex& cell) {
    const model::Structure& structure = session_->document.structure();
    const auto [from, to] = pairAt(cell);
    Selection selection{.cell = std::pair{structure.keyOf(from), structure.keyOf(to)}};
    for (const model::Transition& transition : structure.transitions()) {
        if (transition.source == from && transition.target == to) {
            selection.elements.push_back(transition.element->key);
        }
    }
    session_->document.select(selection);
}

void DelegateGrid::openVerdicts(const QModelIndex& cell) {
    if (cell.isValid()) {
        selectCell(cell);
        QMenu* menu = transientMenu(this);
        addVerdictChoices(*menu, session_->document, pairAt(cell));
        menu->popup(viewport()->mapToGlobal(visualRect(cell).bottomLeft()));
    }
}

} // namespace tickfsm::app
