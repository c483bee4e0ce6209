#include "app/panels/delegate_model.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/menus.hpp"
#include "app/widgets/theme.hpp"

#include <QFontMetrics>

namespace tickfsm::app {

void DelegateModel::show(std::vector<StateId> states) {
    const model::Structure& structure = document_->structure();
    drawn_.clear();
    for (const model::Transition& transition : structure.transitions()) {
        if (transition.source == none || std::ranges::binary_search(states, transition.source)) {
            drawn_.insert(pairId(transition.source, transition.target));
        }
    }
    // A reset would lose the place that the view has scrolled to.
    if (states.size() != states_.size()) {
        beginResetModel();
        states_ = std::move(states);
        endResetModel();
    } else if (const int last = rowCount({}) - 1; last >= 0) {
        states_ = std::move(states);
        emit headerDataChanged(Qt::Horizontal, 0, last);
        emit headerDataChanged(Qt::Vertical, 0, last);
        emit dataChanged(index(0, 0), index(last, last));
    }
}

model::StatePair DelegateModel::pairAt(const QModelIndex& cell) const {
    return {stateAt(cell.row()), stateAt(cell.column())};
}

QModelIndex DelegateModel::cellOf(model::StatePair pair) const {
    const auto placeOf = [this](StateId state) {
        return static_cast<int>(std::ranges::find(states_, state) - states_.begin());
    };
    return index(placeOf(pair.from), placeOf(pair.to));
}

int DelegateModel::rowCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(states_.size());
}

QVariant DelegateModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const auto name = [&] { return oneLine(document_->structure().nameOf(stateAt(section))); };
    switch (role) {
    case Qt::DisplayRole: return QFontMetrics(textFont(12)).elidedText(name(), Qt::ElideMiddle, widestName - 8);
    case Qt::ToolTipRole:
        return toolTipText((orientation == Qt::Vertical ? tr("Old state: %1") : tr("New state: %1")).arg(name()));
    default: return {};
    }
}

QVariant DelegateModel::data(const QModelIndex& cell, int role) const {
    if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) {
        return {};
    }
    const QString text = describePair(document_->structure(), pairAt(cell)) + ": " +
                         fromUtf8(model::verdictName(rulingAt(cell).decision.verdict)) +
                         (isDrawn(cell) ? QString() : tr(", but no transition proposes it"));
    return role == Qt::ToolTipRole ? toolTipText(text) : text;
}

model::Ruling DelegateModel::rulingAt(const QModelIndex& cell) const {
    return document_->structure().rulingOn(pairAt(cell).from, pairAt(cell).to);
}

bool DelegateModel::isDrawn(const QModelIndex& cell) const {
    const auto [from, to] = pairAt(cell);
    return drawn_.contains(pairId(from, to)) || drawn_.contains(pairId(none, to));
}

} // namespace tickfsm::app
