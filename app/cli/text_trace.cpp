#include "app/cli/text_trace.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickfsm::cli {
namespace {

constexpr std::size_t widestColumn = 48;
constexpr std::size_t resultWidth = 10;
constexpr std::size_t mostRowsOfALoop = 10;

struct Mark {
    std::string_view glyph;
    std::string_view colour;
};
// In the order of Verdict.
constexpr std::array marks{Mark{"· ", "\x1b[2m"}, Mark{"✓ ", "\x1b[32m"}, Mark{"✗ ", "\x1b[31m"},
                           Mark{"↪ ", "\x1b[33m"}};
constexpr std::string_view plain = "\x1b[0m";

std::size_t padding(std::string_view text, std::size_t width) {
    return width - std::min(characterCount(text), width);
}

void appendCell(std::string& out, std::string_view text, std::size_t width) {
    out.append(printable(text)).append(padding(text, width) + 2, ' ');
}

} // namespace

TextTrace::TextTrace(const compiler::Program& program, const sim::Scenario& scenario, bool colour)
    : program_(&program), colour_(colour) {
    const auto widen = [](std::size_t& width, std::size_t needed) { width = std::clamp(needed, width, widestColumn); };
    double ticks = 0;
    double seconds = 0;
    std::size_t fractionWidth = 0;
    for (const sim::Scenario::Line& line : scenario.lines) {
        if (const auto* give = std::get_if<sim::Scenario::Give>(&line.command)) {
            const auto times = static_cast<double>(give->times);
            ticks += give->input.kind == sim::Input::Kind::Tick ? times : 0;
            seconds += times * std::chrono::duration<double>(give->input.dt).count();
            widen(fractionWidth, formatSeconds(give->input.dt % std::chrono::seconds(1)).size() - 1);
            widen(inputWidth_, characterCount("send " + give->eventName));
        }
    }
    for (const compiler::Timer& timer : program.timers) {
        widen(fractionWidth, formatSeconds(timer.after.value_or(Duration(1000)) % std::chrono::seconds(1)).size() - 1);
    }
    widen(inputWidth_, fmt::format("tick {:.0f}", ticks).size());
    widen(timeWidth_, fmt::format("{:.0f}", seconds).size() + std::max(fractionWidth, std::string_view(".0 s").size()));

    std::size_t longestName = 0;
    for (const model::State& state : program.structure->states()) {
        longestName = std::max(longestName, characterCount(state.name));
    }
    widen(statesWidth_, (2 * longestName) + characterCount(" → "));
}

void TextTrace::append(std::string& out, const sim::Record& record, std::string_view eventName) const {
    const std::size_t all = sim::rowCount(record);
    const std::size_t rows = record.fault == sim::Fault::Loop ? std::min(all, mostRowsOfALoop) : all;
    std::optional<Duration> shownTime;
    for (std::size_t index = 0; index < rows; ++index) {
        const sim::Row row = sim::rowOf(*program_, record, index, eventName);
        appendRow(out, row, std::exchange(shownTime, row.time) != row.time ? formatSeconds(row.time) : "");
    }
    if (rows < all) {
        out.append(timeWidth_ + inputWidth_ + 4, ' ').append("… and so on\n");
    }
}

void TextTrace::append(std::string& out, const std::vector<sim::Why>& whys) const {
    for (const sim::Why& why : whys) {
        out.append(timeWidth_ + inputWidth_ + 6, ' ')
            .append(printable(sim::describeTransition(*program_, why.transition) + ": " + why.text)) += '\n';
    }
}

void TextTrace::appendRow(std::string& out, const sim::Row& row, std::string_view time) const {
    appendCell(out.append(padding(time, timeWidth_), ' '), time, 0);
    appendCell(out, row.input, inputWidth_);
    appendCell(out, row.states, statesWidth_);
    const Mark& mark = marks.at(static_cast<std::size_t>(row.verdict));
    const std::string result = std::string(mark.glyph) + printable(row.result);
    out.append(colour_ ? mark.colour : "").append(result).append(colour_ ? plain : "");
    out.append(padding(result, resultWidth) + 2, ' ');
    if (!row.why.empty()) {
        appendCell(out, row.why, 0);
    }
    // As `Row::effects`, without a string for each of a million rows.
    out.append(printable(row.calls))
        .append(row.calls.empty() || row.changes.empty() ? "" : "; ")
        .append(printable(row.changes));
    out.resize(out.find_last_not_of(' ') + 1);
    out += '\n';
}

} // namespace tickfsm::cli
