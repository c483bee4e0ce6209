#include "app/debugger/history.hpp"

#include "core/sim/wording.hpp"

#include <algorithm>
#include <ranges>

namespace tickfsm::app {

constexpr std::size_t rowsPerChapter = 256;

void History::append(const ProgramPtr& program, const sim::Snapshot& before, Step step, std::size_t rows) {
    if (chapters_.empty() || chapters_.back().program != program ||
        endRow_ - chapters_.back().firstRow >= rowsPerChapter) {
        chapters_.push_back({.program = program, .before = before, .firstRow = endRow_});
        forgetOldPrograms();
    }
    chapters_.back().steps.push_back(std::move(step));
    endRow_ += rows;
    while (endRow_ - firstRow() > mostRows && chapters_.size() > 1) {
        chapters_.pop_front();
    }
}

void History::forgetOldPrograms() {
    std::size_t parts = 0;
    const compiler::Program* last = chapters_.back().program.get();
    const auto oldest = std::ranges::find_if(std::views::reverse(chapters_), [&](const Chapter& chapter) {
        const bool isAnother = std::exchange(last, chapter.program.get()) != chapter.program.get();
        parts += isAnother ? last->states.size() + last->transitions.size() : 0;
        return parts > mostOldParts;
    });
    chapters_.erase(chapters_.begin(), oldest.base());
}

void History::removeLast() {
    endRow_ -= row(endRow_ - 1).index + 1;
    rows_.clear();
    chapters_.back().steps.pop_back();
    if (chapters_.back().steps.empty()) {
        chapters_.pop_back();
    }
}

void History::clear() {
    *this = {};
}

bool History::hasSeveralSteps() const {
    return chapters_.size() > 1 || (!chapters_.empty() && chapters_.front().steps.size() > 1);
}

History::Row History::row(std::size_t number) const {
    if (number < rowsBegin_ || number >= rowsBegin_ + rows_.size()) {
        replay(*std::prev(std::ranges::upper_bound(chapters_, number, {}, &Chapter::firstRow)));
    }
    return rows_[number - rowsBegin_];
}

std::pair<ProgramPtr, sim::Snapshot> History::end() const {
    return {chapters_.back().program, replay(chapters_.back())};
}

sim::Snapshot History::replay(const Chapter& chapter) const {
    sim::Interpreter interpreter(*chapter.program, chapter.before);
    moments_.clear();
    for (const Step& step : chapter.steps) {
        auto next = step.answers.begin();
        const sim::Host host = [&](StateId, StateId) { return next != step.answers.end() ? *next++ : true; };
        interpreter.apply(step.input, host, &moments_.emplace_back(Moment{chapter.program, {}}).record);
    }
    rows_.clear();
    rowsBegin_ = chapter.firstRow;
    for (const Moment& moment : moments_) {
        for (std::size_t index = 0; index < sim::rowCount(moment.record); ++index) {
            rows_.push_back({&moment, index});
        }
    }
    return interpreter.snapshot();
}

} // namespace tickfsm::app
