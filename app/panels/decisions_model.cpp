#include "app/panels/decisions_model.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace tickfsm::app {
namespace {

std::string describeInputs(const Moment& last, std::size_t count) {
    if (count == 1) {
        return last.row(0).input;
    }
    return last.record.input.kind == sim::Input::Kind::Tick
               ? fmt::format("tick {}–{}", last.record.ticks + 1 - count, last.record.ticks)
               : fmt::format("{} ×{}", last.row(0).input, count);
}

QString textOf(const sim::Row& row, int column) {
    switch (column) {
    case DecisionsModel::InputColumn: return oneLine(row.input);
    case DecisionsModel::StatesColumn: return oneLine(row.states);
    case DecisionsModel::ResultColumn: return oneLine(row.result);
    default: break;
    }
    const std::string effects = row.effects();
    return oneLine(row.why + (row.why.empty() || effects.empty() ? "" : "  ·  ") + effects);
}

} // namespace

void DecisionsModel::follow(bool isFilterNew) {
    const bool isCovered = run_->step() >= digest_.first && run_->step() < digest_.end;
    if (!isFilterNew && isCovered && revision_ == history_->revision()) {
        return;
    }
    revision_ = history_->revision();
    rows_.clear();
    Digest next(*history_, run_->step(), filter);
    const auto isSameRow = [](const Digest::Entry& one, const Digest::Entry& other) {
        return one.first == other.first && one.row == other.row;
    };
    const bool isOnlyLonger =
        std::ranges::mismatch(digest_.entries, next.entries, isSameRow).in1 == digest_.entries.end();
    if (!isOnlyLonger) {
        beginResetModel();
        digest_ = std::move(next);
        endResetModel();
    } else if (next.entries.size() > digest_.entries.size()) {
        beginInsertRows({}, rowCount({}), static_cast<int>(next.entries.size()) - 1);
        digest_ = std::move(next);
        endInsertRows();
    } else {
        digest_ = std::move(next);
    }
}

const DecisionsModel::Shown& DecisionsModel::shown(int row) const {
    const auto [found, isNew] = rows_.try_emplace(row);
    if (isNew) {
        const Digest::Entry& entry = digest_.entries[static_cast<std::size_t>(row)];
        const Moment moment = history_->replay(entry.last()).moment;
        const sim::Record& record = moment.record;
        Shown& made = found->second = {moment.row(entry.row), entry.last()};
        if (made.words.outcome != none) {
            made.transition = moment.transitionOf(record.outcomes[made.words.outcome]);
            const auto after =
                std::ranges::upper_bound(record.microsteps, made.words.outcome, {}, &sim::Microstep::firstOutcome);
            made.microstep = static_cast<std::uint32_t>(after - record.microsteps.begin()) - 1;
        }
        if (row == 0 || digest_.entries[static_cast<std::size_t>(row - 1)].first != entry.first) {
            made.words.input = describeInputs(moment, entry.count);
        }
    }
    return found->second;
}

int DecisionsModel::currentRow() const {
    const auto hasHappened = [this](int row) {
        const Digest::Entry& entry = digest_.entries[static_cast<std::size_t>(row)];
        if (entry.first > run_->step() || entry.last() < run_->step() || run_->microstep() == none) {
            return entry.first <= run_->step();
        }
        return shown(row).microstep == none || shown(row).microstep <= run_->microstep();
    };
    // By halving: a loop makes thousands of rows of one input, and looking at one of them replays it.
    const auto rows = std::views::iota(0, rowCount({}));
    return static_cast<int>(std::ranges::partition_point(rows, hasHappened) - rows.begin()) - 1;
}

int DecisionsModel::rowCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(digest_.entries.size());
}

QVariant DecisionsModel::data(const QModelIndex& index, int role) const {
    const int column = index.column();
    const bool isCode = column == InputColumn || column == DetailColumn;
    if (role == Qt::FontRole) {
        return isCode ? codeFont(12) : textFont(13, column == ResultColumn ? QFont::Medium : QFont::Normal);
    }
    if (revision_ != history_->revision()) {
        return {};
    }
    const auto row = [&]() -> const sim::Row& { return shown(index.row()).words; };
    const auto mark = [&] { return markOf(row().verdict); };
    switch (role) {
    case Qt::DisplayRole: return textOf(row(), column);
    case Qt::ToolTipRole: return toolTipText(textOf(row(), column));
    case Qt::DecorationRole: return column == ResultColumn ? iconOf(mark()) : QVariant();
    case Qt::BackgroundRole: return index.row() == currentRow() ? theme().soft(colourOf(mark())) : QVariant();
    case Qt::ForegroundRole: {
        const QColor plain = isCode ? theme().muted : theme().text;
        return faded(column == ResultColumn ? colourOf(mark()) : plain, index.row() > currentRow() ? 0.62 : 1);
    }
    default: return {};
    }
}

} // namespace tickfsm::app
