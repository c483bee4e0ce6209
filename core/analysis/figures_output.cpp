#include "core/analysis/figures.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using Json = nlohmann::ordered_json;

std::string barOf(double share) {
    constexpr double cells = 20;
    constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const auto length = static_cast<std::size_t>(std::lround(share * cells * 8));
    return replaceAll(std::string(length / 8, '#'), "#", "█") + eighths.at(length % 8);
}

std::string textOf(const Table& table) {
    std::vector<std::vector<std::string>> lines{{std::string(table.noun)}};
    lines[0][0][0] = static_cast<char>(lines[0][0][0] - 'a' + 'A');
    for (const Table::Column& column : table.columns) {
        lines[0].emplace_back(column.title);
    }
    for (const Table::Row& row : table.rows) {
        std::vector<std::string>& cells = lines.emplace_back(1, printable(row.name));
        std::ranges::transform(table.columns, row.values, std::back_inserter(cells), &Table::Column::print);
    }
    std::vector<std::size_t> widths(lines[0].size());
    for (const std::vector<std::string>& cells : lines) {
        std::ranges::transform(widths, cells, widths.begin(), [](std::size_t width, const std::string& cell) {
            return std::max(width, characterCount(cell));
        });
    }
    std::string text;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string gap(widths[column] - characterCount(lines[line][column]), ' ');
            text += column == 0 ? lines[line][column] + gap : "  " + gap + lines[line][column];
        }
        const std::string bar = line > 0 ? barOf(table.rows[line - 1].bar) : "";
        text += (bar.empty() ? bar : "  " + bar) + '\n';
    }
    return text;
}

/// A spreadsheet would take some first characters for the start of a formula.
std::string csvField(std::string_view text) {
    const std::string shown = printable(text);
    const bool looksLikeFormula = trimmed(shown).find_first_of("=+-@") == 0;
    return fmt::format("\"{}{}\"", looksLikeFormula ? "'" : "", replaceAll(shown, "\"", "\"\""));
}

Json jsonOf(const Table& table, const Table::Row& row) {
    Json object{{"name", row.name}};
    for (std::size_t index = 0; index < row.values.size(); ++index) {
        const double value = row.values[index];
        const bool isWhole = table.columns[index].unit == Table::Unit::Count && value < 0x1p64;
        object[std::string(table.columns[index].key)] = isWhole ? Json(static_cast<std::uint64_t>(value)) : Json(value);
    }
    return object;
}

} // namespace

std::string asText(const Program& program, const Statistics& statistics) {
    std::string text =
        fmt::format("{} in {}{}\n", countOf(statistics.tally.ticks, "tick"), countOf(statistics.runs, "run"),
                    statistics.wasCancelled ? ", until it was cancelled" : "");
    for (const Table& table : tablesOf(program, statistics)) {
        text += table.rows.empty() ? "" : '\n' + textOf(table);
    }
    return text;
}

std::string asCsv(const Program& program, const Statistics& statistics) {
    const Tables tables = tablesOf(program, statistics);
    std::vector<std::string_view> keys;
    for (const Table& table : tables) {
        for (const Table::Column& column : table.columns) {
            if (std::ranges::count(keys, column.key) == 0) {
                keys.push_back(column.key);
            }
        }
    }
    std::string text = "kind,name," + join(keys, ",") + '\n';
    for (const Table& table : tables) {
        for (const Table::Row& row : table.rows) {
            std::vector<std::string> cells(keys.size());
            for (std::size_t index = 0; index < row.values.size(); ++index) {
                const auto place =
                    static_cast<std::size_t>(std::ranges::find(keys, table.columns[index].key) - keys.begin());
                cells[place] = std::isnan(row.values[index]) ? "" : fmt::format("{}", row.values[index]);
            }
            text += fmt::format("{},{},{}\n", table.noun, csvField(row.name), join(cells, ","));
        }
    }
    return text;
}

std::string asJson(const Program& program, const Statistics& statistics) {
    const Tables tables = tablesOf(program, statistics);
    Json::object_t shares;
    for (const Table::Row& row : tables.front().rows) {
        shares.emplace_back(row.name, row.values.front()); // Adding by name would search all the others.
    }
    Json report{{"share", std::move(shares)},
                {"ticks", statistics.tally.ticks},
                {"runs", statistics.runs},
                {"failed_runs", statistics.failedRuns},
                {"cancelled", statistics.wasCancelled}};
    for (const Table& table : tables) {
        Json rows = Json::array();
        for (const Table::Row& row : table.rows) {
            Json& object = rows.emplace_back(jsonOf(table, row));
            if (const StateId state = program.structure->stateOf(row.key); state != none) {
                Json& stays = object["stays"] = Json::array();
                for (const auto [shortest, longest, count] : staysIn(statistics, state)) {
                    stays.push_back({{"from", shortest}, {"to", longest}, {"count", count}});
                }
            }
        }
        report[std::string(table.noun) + 's'] = std::move(rows);
    }
    return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace tickfsm::analysis
