#include "app/panels/delegate_grid.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/delegate_model.hpp"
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

#include <set>

namespace tickfsm::app {
namespace {

constexpr int narrowestColumn = 26;
constexpr int widestColumn = 110;
constexpr int flatHeader = 24;
constexpr std::size_t mostShown = 40;

/// The state and its partner, and those that it has a transition or a rule with, in document order.
std::vector<StateId> neighbourhoodOf(const model::Structure& structure, StateId state, StateId partner) {
    std::set<StateId> states{state, partner};
    const auto add = [&](StateId from, StateId to) {
        if ((from == state || to == state) && states.size() < mostShown) {
            states.insert({from, to});
        }
    };
    for (const model::Transition& transition : structure.transitions()) {
        add(transition.source, transition.target);
    }
    for (const model::Rule& rule : structure.table().rules()) {
        add(rule.from, rule.to);
    }
    return {states.begin(), states.lower_bound(nextId(structure.states()))};
}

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
    CellPainter(const Session& session, const DelegateModel& model, QObject* parent)
        : QStyledItemDelegate(parent), session_(&session), model_(&model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override {
        const Theme& colours = theme();
        const model::Structure& structure = session_->document.structure();
        const model::Ruling ruling = model_->rulingAt(cell);
        const bool isDrawn = model_->isDrawn(cell);
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        Mark mark = tableMark(structure, model_->pairAt(cell).from, model_->pairAt(cell).to);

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
        if (session_->document.selectedPair() == model_->pairAt(cell)) {
            border = QPen(colours.accent, 2);
        }

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const QRectF box = QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5);
        painter->setPen(border);
        painter->setBrush(fill);
        painter->drawRoundedRect(box, 6, 6);
        if (isDrawn || isHovered || decided != nullptr ||
            (ruling.rule != none && structure.states()[model_->pairAt(cell).to].isLeaf())) {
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
            const bool isHere = model_->pairAt(cell) == model::StatePair{structure.stateOf(proposal.from),
                                                                         structure.stateOf(proposal.proposed)};
            if (isHere && session_->playback.beat() != Playback::Beat::Propose &&
                proposal.verdict != Verdict::Unchanged) {
                return &proposal;
            }
        }
        return nullptr;
    }

    const Session* session_;
    const DelegateModel* model_;
};

} // namespace

DelegateGrid::DelegateGrid(Session& session)
    : session_(&session), model_(new DelegateModel(session.document, this)),
      legend_(plainLabel(tr("old ↓  new →"), "legend")) {
    setHorizontalHeader(new ColumnHeader(this));
    setModel(model_);
    setItemDelegate(new CellPainter(session, *model_, this));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAccessibleName(tr("Delegate table"));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setMinimumSectionSize(narrowestColumn);
        header->setSectionsClickable(false);
        header->setTextElideMode(Qt::ElideRight);
        header->setFont(textFont(12));
    }

    legend_->setParent(this);

    connect(this, &QTableView::clicked, this, &DelegateGrid::openVerdicts);
    connect(&session.playback, &Playback::changed, this, &DelegateGrid::followPlayback);
    connect(&session.document, &Document::changed, this, &DelegateGrid::refill);
    connect(&session.document, &Document::selectionChanged, this, &DelegateGrid::followSelection);
    refill();
    followSelection();
}

void DelegateGrid::setFilter(const QString& typed) {
    filter_ = typed.split(' ', Qt::SkipEmptyParts);
    refill();
}

void DelegateGrid::refill() {
    const model::Structure& structure = session_->document.structure();
    std::vector<StateId> states;
    for (StateId state = 0; state < structure.states().size(); ++state) {
        const auto isInName = [&](const QString& word) {
            return fromUtf8(structure.nameOf(state)).contains(word, Qt::CaseInsensitive);
        };
        const bool isWanted =
            filter_.empty() ? structure.states().size() <= mostShownWhole : std::ranges::any_of(filter_, isInName);
        if (isWanted && states.size() < mostShown) {
            states.push_back(state);
        }
    }
    // One name alone would make a table of one cell.
    if (states.size() == 1 || (filter_.empty() && states.size() < structure.states().size())) {
        const StateId focus = structure.stateOf(focus_) != none ? structure.stateOf(focus_) : structure.initial();
        states = neighbourhoodOf(structure, states.empty() ? focus : states.front(), structure.stateOf(partner_));
    }
    std::erase_if(states, [&](StateId state) { return structure.isHistory(state); }); // No rule can name one.
    model_->show(std::move(states));
    fitCells();
}

void DelegateGrid::focusOn(model::StatePair pair) {
    const model::Structure& structure = session_->document.structure();
    focus_ = structure.keyOf(pair.from);
    partner_ = structure.keyOf(pair.to);
    refill();
}

void DelegateGrid::followSelection() {
    const Document& document = session_->document;
    if (const std::optional<model::StatePair> pair = document.selectedPair()) {
        if (!model_->cellOf(*pair).isValid()) {
            focusOn(*pair);
        }
        setCurrentIndex(model_->cellOf(*pair));
    } else if (const StateId state = document.selectedState(); state != none) {
        focusOn({state, state});
    }
    viewport()->update();
}

QSize DelegateGrid::sizeHint() const {
    constexpr int mostRows = 7;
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
    if (isEnter(event->key())) {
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
    const int states = model()->columnCount();
    int longest = 0;
    for (int state = 0; state < states; ++state) {
        const QString name = model()->headerData(state, Qt::Horizontal).toString();
        longest = std::max(longest, horizontalHeader()->fontMetrics().horizontalAdvance(name) + 8);
    }
    longest = std::min(longest, DelegateModel::widestName);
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
        const model::StatePair pair{structure.stateOf(proposal->from), structure.stateOf(proposal->proposed)};
        const bool isFree = filter_.empty() && session_->document.selection() == Selection{};
        if (isFree && pair.from != none && pair.to != none && !model_->cellOf(pair).isValid()) {
            focusOn(pair);
        }
        scrollTo(model_->cellOf(pair));
    }
    viewport()->update();
}

/// With the transitions that propose it.
void DelegateGrid::selectCell(const QModelIndex& cell) {
    const model::Structure& structure = session_->document.structure();
    const auto [from, to] = model_->pairAt(cell);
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
        const model::StatePair pair = model_->pairAt(cell);
        selectCell(cell);
        QMenu* menu = transientMenu(this);
        addVerdictChoices(*menu, session_->document, pair);
        menu->popup(viewport()->mapToGlobal(visualRect(cell).bottomLeft()));
    }
}

} // namespace tickfsm::app
