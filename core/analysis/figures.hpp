// Statistics as tables, the same in the window, as text, as CSV and as JSON.
#pragma once

#include "core/analysis/simulate.hpp"

namespace tickfsm::analysis {

struct Table {
    enum class Unit : std::uint8_t { Count, Share, Number, Seconds };

    struct Column {
        /// In CSV and JSON.
        std::string_view key;
        std::string_view title;
        Unit unit = Unit::Count;

        /// For people. A dash for NaN.
        [[nodiscard]] std::string print(double value) const;
    };

    struct Row {
        std::string name;
        /// Of its state, transition or rule. None for the table's default.
        Key key = Key::None;
        /// NaN where there was nothing to take a mean of.
        std::vector<double> values{};
        /// From 0 to 1: the length of its bar, for the first value.
        double bar = 0;
    };

    /// "state", "transition" or "rule".
    std::string_view noun;
    std::vector<Column> columns;
    std::vector<Row> rows{};
};

/// Of the states, the transitions and the rules.
using Tables = std::array<Table, 3>;
Tables tablesOf(const compiler::Program& program, const Statistics& statistics);

struct Bin {
    /// In ticks.
    std::uint64_t shortest = 0;
    std::uint64_t longest = 0;
    std::uint64_t stays = 0;
};

/// From the first that has any to the last.
std::vector<Bin> staysIn(const Statistics& statistics, StateId state);

std::string asText(const compiler::Program& program, const Statistics& statistics);
std::string asCsv(const compiler::Program& program, const Statistics& statistics);
std::string asJson(const compiler::Program& program, const Statistics& statistics);

} // namespace tickfsm::analysis
