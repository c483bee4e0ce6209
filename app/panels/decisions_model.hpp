#pragma once

#include "app/debugger/digest.hpp"
#include "app/debugger/run.hpp"

#include <QAbstractTableModel>

#include <unordered_map>

namespace tickfsm::app {

/// The rows of a run's digest. Each is put into words only when it is first asked for.
class DecisionsModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { InputColumn, StatesColumn, ResultColumn, DetailColumn, ColumnCount };

    DecisionsModel(const Run& run, QObject* parent)
        : QAbstractTableModel(parent), run_(&run), history_(&run.history()) {}

    Digest::Filter filter;

    /// Catches up with the history, and with where in it the machine is.
    void follow(bool isFilterNew);

    /// A row as it is shown, and where a click on it leads.
    struct Shown {
        sim::Row words;
        std::size_t step = 0;
        std::uint32_t microstep = none;
        Key transition = Key::None;
    };

    /// A fold has the values of its last step.
    [[nodiscard]] const Shown& shown(int row) const;

    /// The last one that is not in the future, or -1.
    [[nodiscard]] int currentRow() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    const Run* run_;
    const History* history_;
    std::size_t revision_ = 0;
    Digest digest_;
    mutable std::unordered_map<int, Shown> rows_;
};

} // namespace tickfsm::app
