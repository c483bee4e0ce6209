#include "app/debugger/survey.hpp"

#include <algorithm>

namespace tickfsm::app {
namespace {

void add(Survey::Column& column, const compiler::Program& program, const History::Gist& gist) {
    for (const StateId leaf : gist.leaves) {
        column.leaves.push_back(program.structure->keyOf(leaf));
    }
    for (const sim::Outcome& outcome : gist.outcomes) {
        column.verdicts |= 1U << static_cast<unsigned>(outcome.verdict);
    }
    column.hasGap = column.hasGap || (gist.step.input.kind == sim::Input::Kind::Resume && gist.step.input.subject > 0);
    column.hasEvent = column.hasEvent || gist.step.input.kind > sim::Input::Kind::Wait;
}

} // namespace

void Survey::forEachChapter(const auto& visit) const {
    for (auto chapter = history_->chapterOf(first_); chapter != history_->chapters().end() && chapter->first < end_;
         ++chapter) {
        visit(*chapter, std::max(chapter->first, first_), std::min(chapter->end(), end_));
    }
}

Survey::Survey(const History& history, std::size_t first, std::size_t end, std::size_t count)
    : columns(count), history_(&history), first_(first), end_(end) {
    std::vector<std::uint8_t> isSeen;
    forEachChapter([&](const History::Chapter& chapter, std::size_t step, std::size_t stop) {
        // A chapter that is no wider than a column goes into one whole.
        const bool isNarrow = stop - step == chapter.gistOfStep.size() && (stop - step) * count <= end - first;
        while (step < stop) {
            const std::size_t column = columnOf(step);
            const std::size_t next = std::min(stop, first + ((((column + 1) * (end - first)) + count - 1) / count));
            isSeen.assign(chapter.gists.size(), isNarrow ? 1 : 0);
            for (const std::uint16_t gist :
                 std::span(chapter.gistOfStep).subspan(step - chapter.first, isNarrow ? 0 : next - step)) {
                isSeen[gist] = 1;
            }
            for (std::size_t gist = 0; gist < isSeen.size(); ++gist) {
                if (isSeen[gist] != 0) {
                    add(columns[column], *chapter.program, *chapter.gists[gist]);
                }
            }
            step = isNarrow ? stop : next;
        }
    });
}

std::vector<History::Extent> Survey::plot(const compiler::Program& program, std::uint32_t variable) const {
    // Past this many, each chapter stands for all its steps.
    constexpr std::ptrdiff_t mostReplayed = 24;
    const bool replays = history_->chapterOf(end_ - 1) - history_->chapterOf(first_) < mostReplayed;
    std::vector<History::Extent> extents(columns.size(), {HUGE_VAL, -HUGE_VAL});
    const auto widen = [&](std::size_t column, History::Extent by) {
        extents[column] = {std::min(extents[column].low, by.low), std::max(extents[column].high, by.high)};
    };
    forEachChapter([&](const History::Chapter& chapter, std::size_t first, std::size_t end) {
        const std::uint32_t own =
            chapter.program.get() == &program ? variable : sim::sameVariable(program, variable, *chapter.program);
        if (own != none && replays) {
            sim::Interpreter machine(*chapter.program, chapter.before);
            for (std::size_t step = chapter.first; step < end; ++step) {
                chapter.play(step, machine);
                if (step >= first) {
                    widen(columnOf(step), {machine.snapshot().values[own], machine.snapshot().values[own]});
                }
            }
        } else if (own != none) {
            for (std::size_t column = columnOf(first); column <= columnOf(end - 1); ++column) {
                widen(column, chapter.extents[own]);
            }
        }
    });
    return extents;
}

} // namespace tickfsm::app
