#pragma once

#include "app/document/document.hpp"

#include <QAbstractTableModel>

#include <unordered_set>

namespace tickfsm::app {

/// The cells of the delegate table for some of the chart's states: the old state by row, the new by column.
class DelegateModel : public QAbstractTableModel {
public:
    /// In pixels. Longer names are cut short in the headers.
    static constexpr int widestName = 90;

    DelegateModel(const Document& document, QObject* parent) : QAbstractTableModel(parent), document_(&document) {}

    /// In document order.
    void show(std::vector<StateId> states);

    [[nodiscard]] model::StatePair pairAt(const QModelIndex& cell) const;
    /// Invalid if it is not shown.
    [[nodiscard]] QModelIndex cellOf(model::StatePair pair) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override { return rowCount(parent); }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;

    [[nodiscard]] model::Ruling rulingAt(const QModelIndex& cell) const;

    /// Whether some transition proposes this pair.
    [[nodiscard]] bool isDrawn(const QModelIndex& cell) const;

private:
    [[nodiscard]] StateId stateAt(int place) const { return states_[static_cast<std::size_t>(place)]; }

    const Document* document_;
    std::vector<StateId> states_;
    std::unordered_set<std::uint64_t> drawn_;
};

} // namespace tickfsm::app
