#include "app/debugger/digest.hpp"

#include <algorithm>

namespace tickfsm::app {
namespace {

using Rows = std::vector<std::size_t>;

std::string wordsOf(const ProgramPtr& program, const History::Gist& gist, std::size_t row) {
    sim::Record bare;
    bare.input = gist.step.input;
    bare.microsteps.emplace_back();
    bare.outcomes = gist.outcomes;
    bare.leaves = gist.leaves;
    for (sim::Outcome& outcome : bare.outcomes) {
        outcome.firstCall = 0;
    }
    const sim::Row words = sim::rowOf(*program, bare, row, gist.step.eventName);
    const bool isTick = gist.step.input.kind == sim::Input::Kind::Tick;
    std::string text = (isTick ? "tick" : sim::rowOf(*program, bare, 0, gist.step.eventName).input) + ' ' +
                       words.states + ' ' + words.result + ' ' + words.why;
    const std::size_t next = words.outcome != none ? words.outcome + 1 : 0;
    const std::size_t end = next < gist.outcomes.size() ? gist.outcomes[next].firstCall : gist.calls.size();
    for (std::size_t call = row == 0 ? 0 : gist.outcomes[words.outcome].firstCall; call < end; ++call) {
        text.append(" ").append(program->calls[gist.calls[call].call].name).append("()");
    }
    return text;
}

Rows rowsOf(const ProgramPtr& program, const History::Gist& gist, const Digest::Filter& filter) {
    const std::size_t entryRows = sim::hasEntryRow(gist.step.input.kind, gist.outcomes.size()) ? 1 : 0;
    Rows rows;
    for (std::size_t row = 0; row < entryRows + gist.outcomes.size(); ++row) {
        const Verdict verdict = row < entryRows ? Verdict::Unchanged : gist.outcomes[row - entryRows].verdict;
        if (filter.verdict.value_or(verdict) == verdict &&
            (!filter.matches || filter.matches(wordsOf(program, gist, row)))) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// Neighbouring steps with the same gist.
struct Stretch {
    std::size_t first;
    std::size_t end;
    const History::Chapter* chapter;
    Rows rows;

    [[nodiscard]] bool continues(const Stretch& earlier) const {
        return earlier.end == first && earlier.chapter->program == chapter->program &&
               earlier.chapter->gist(earlier.first) == chapter->gist(first);
    }
};

/// Goes through the history one way, until it has enough rows.
struct Collector {
    const Digest::Filter* filter;
    bool forwards;
    /// The boundary before this step.
    std::size_t edge;
    std::vector<Stretch> found{};
    std::size_t count = 0;

    [[nodiscard]] std::size_t nextStep() const { return forwards ? edge : edge - 1; }
    [[nodiscard]] bool goesOn(std::size_t first, std::size_t end) const {
        return count < Digest::reach && edge != (forwards ? end : first);
    }

    void collect(const History& history) {
        while (goesOn(history.first(), history.end())) {
            collect(*history.chapterOf(nextStep()));
        }
    }

    void collect(const History::Chapter& chapter) {
        std::vector<Rows> rows(chapter.gists.size());
        std::ranges::transform(chapter.gists, rows.begin(),
                               [&](const auto& gist) { return rowsOf(chapter.program, *gist, *filter); });
        if (std::ranges::all_of(rows, &Rows::empty)) {
            edge = forwards ? chapter.end() : chapter.first;
        }
        // A chapter's first stretch may well fold into its neighbour, and so does not count.
        for (bool counts = !filter->folds; goesOn(chapter.first, chapter.end()); counts = true) {
            const std::size_t start = edge;
            const std::uint16_t gist = passStretch(chapter);
            if (!rows[gist].empty()) {
                found.push_back({std::min(start, edge), std::max(start, edge), &chapter, rows[gist]});
                count += counts ? rows[gist].size() : 0;
            }
        }
    }

    std::uint16_t passStretch(const History::Chapter& chapter) {
        const std::uint16_t gist = chapter.gistOfStep[nextStep() - chapter.first];
        do {
            forwards ? ++edge : --edge;
        } while (filter->folds && goesOn(chapter.first, chapter.end()) &&
                 chapter.gistOfStep[nextStep() - chapter.first] == gist);
        return gist;
    }
};

} // namespace

Digest::Digest(const History& history, std::size_t around, const Filter& filter) {
    const std::size_t edge = std::clamp(around, history.first(), history.end());
    Collector earlier{&filter, false, edge};
    Collector later{&filter, true, edge};
    earlier.collect(history);
    later.collect(history);
    first = earlier.edge;
    end = later.edge;
    std::vector<Stretch> stretches = std::move(earlier.found);
    std::ranges::reverse(stretches);
    std::ranges::move(later.found, std::back_inserter(stretches));

    for (auto stretch = stretches.begin(); stretch != stretches.end();) {
        auto next = std::next(stretch);
        while (filter.folds && next != stretches.end() && next->continues(*std::prev(next))) {
            ++next;
        }
        for (const std::size_t row : stretch->rows) {
            entries.push_back({stretch->first, std::prev(next)->end - stretch->first, row});
        }
        stretch = next;
    }
}

} // namespace tickfsm::app
