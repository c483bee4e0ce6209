// A range of a run, boiled down to a number of columns. Its cost follows the columns and chapters, not the steps.
#pragma once

#include "app/debugger/history.hpp"

#include <cmath>

namespace tickfsm::app {

struct Survey {
    struct Column {
        /// The leaves that were active after any of its steps.
        std::vector<Key> leaves{};
        /// One bit for each `Verdict`.
        unsigned verdicts = 0;
        /// Whether it has an input other than a tick.
        bool hasEvent = false;
        /// Whether inputs of a real program have been lost there.
        bool hasGap = false;
    };

    /// `count` is at most the number of steps.
    Survey(const History& history, std::size_t first, std::size_t end, std::size_t count);

    /// The least and the greatest value of one of the program's variables in each column. `low > high` where it had
    /// none.
    [[nodiscard]] std::vector<History::Extent> plot(const compiler::Program& program, std::uint32_t variable) const;

    std::vector<Column> columns;

private:
    [[nodiscard]] std::size_t columnOf(std::size_t step) const {
        return (step - first_) * columns.size() / (end_ - first_);
    }
    void forEachChapter(const auto& visit) const;

    const History* history_;
    std::size_t first_;
    std::size_t end_;
};

} // namespace tickfsm::app
