#include "app/debugger/history.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace tickfsm::app {
namespace {

/// A step is one unit of work, and so is each of its outcomes and leaves.
constexpr std::size_t workPerChapter = 4096;
constexpr std::size_t allocationOverhead = 16;

template <class T>
std::size_t bytesOf(const std::vector<T>& list) {
    return list.empty() ? 0 : (list.size() * sizeof(T)) + allocationOverhead;
}

std::size_t bytesOf(const sim::Snapshot& snapshot) {
    return bytesOf(snapshot.leaves) + bytesOf(snapshot.values) + bytesOf(snapshot.enteredAt) +
           bytesOf(snapshot.timers) + bytesOf(snapshot.memories) +
           (snapshot.delayed.size() * (snapshot.eventFields.size() + 3) * sizeof(sim::Value));
}

std::uint32_t hashOf(const sim::Record& record) {
    constexpr std::uint32_t prime = 16'777'619;
    std::uint32_t hash = record.input.subject;
    for (const sim::Outcome& outcome : record.outcomes) {
        hash = (hash ^ outcome.transition) * prime;
    }
    for (const StateId leaf : record.leaves) {
        hash = (hash ^ leaf) * prime;
    }
    return hash;
}

/// The place of that gist in the chapter, or else just past the last.
std::size_t find(const History::Chapter& chapter, std::uint32_t hash, const Step& step, const sim::Record& record) {
    const auto& hashes = chapter.hashes;
    for (auto each = std::ranges::find(hashes, hash); each != hashes.end();
         each = std::find(each + 1, hashes.end(), hash)) {
        const auto id = static_cast<std::size_t>(each - hashes.begin());
        if (const History::Gist& known = *chapter.gists[id]; known.step == step && known.outcomes == record.outcomes &&
                                                             known.leaves == record.leaves &&
                                                             known.calls == record.calls) {
            return id;
        }
    }
    return hashes.size();
}

sim::Interpreter machineBefore(const History::Chapter& chapter, std::size_t step) {
    sim::Interpreter machine(*chapter.program, chapter.before);
    for (std::size_t each = chapter.first; each < step; ++each) {
        chapter.play(each, machine);
    }
    return machine;
}

} // namespace

sim::Fault Step::playOn(sim::Interpreter& machine, sim::Record* record, sim::Inquiry* inquiry) const {
    auto next = answers.begin();
    const auto host = [&](StateId, StateId) { return next != answers.end() ? *next++ : true; };
    return machine.apply(input, answers.empty() ? sim::Host{} : host, record, inquiry);
}

void History::Chapter::add(const Step& step, const sim::Record& record, const Chapter* previous) {
    const std::uint32_t hash = hashOf(record);
    const std::size_t id = find(*this, hash, step, record);
    if (id == gists.size()) {
        if (const std::size_t old = previous != nullptr ? find(*previous, hash, step, record) : 0;
            previous != nullptr && old < previous->gists.size()) {
            gists.push_back(previous->gists[old]);
        } else {
            gists.push_back(std::make_shared<const Gist>(Gist{step, record.outcomes, record.leaves, record.calls}));
            bytes += sizeof(Gist) + (2 * allocationOverhead) + bytesOf(step.input.values) + bytesOf(record.outcomes) +
                     bytesOf(record.leaves) + bytesOf(record.calls);
        }
        hashes.push_back(hash);
        bytes += sizeof(gists.back()) + sizeof(hash);
    }
    gistOfStep.push_back(static_cast<std::uint16_t>(id));
    bytes += sizeof(std::uint16_t);
    work += 1 + record.outcomes.size() + record.leaves.size();

    extents.resize(record.values.size(), {HUGE_VAL, -HUGE_VAL});
    for (std::size_t variable = 0; variable < extents.size(); ++variable) {
        auto& [low, high] = extents[variable];
        low = std::min(low, record.values[variable]);
        high = std::max(high, record.values[variable]);
    }
}

void History::Chapter::addObserved(Step step, const sim::Record& record, const Chapter* previous) {
    const auto& [dt, meddlings] =
        particulars.emplace_back(std::exchange(step.input.dt, {}), std::exchange(step.input.meddlings, {}));
    bytes += sizeof(particulars.back()) + bytesOf(meddlings) +
             (meddlings.size() * (sizeof(sim::Value) + allocationOverhead));
    add(step, record, previous);
}

Step History::Chapter::step(std::size_t number) const {
    Step whole = gist(number).step;
    if (!particulars.empty()) {
        std::tie(whole.input.dt, whole.input.meddlings) = particulars[number - first];
    }
    return whole;
}

bool History::wantsSnapshot(const ProgramPtr& program) const {
    if (chapters_.empty() || chapters_.back().program != program) {
        return true;
    }
    // A large snapshot is worth a longer chapter.
    const Chapter& last = chapters_.back();
    return last.work >= workPerChapter && last.work >= std::min(bytesOf(last.before) / 16, 8 * workPerChapter);
}

void History::append(const ProgramPtr& program, const sim::Snapshot* before, const Step& step,
                     const sim::Record& record, bool isObserved) {
    if (before != nullptr) {
        const bool isNewVersion = chapters_.empty() || chapters_.back().program != program;
        if (!chapters_.empty()) {
            chapters_.back().gists.shrink_to_fit();
            chapters_.back().hashes.shrink_to_fit();
            chapters_.back().particulars.shrink_to_fit();
            chapters_.back().gistOfStep.shrink_to_fit();
            bytes_ += chapters_.back().bytes;
        }
        const std::size_t bytes = sizeof(Chapter) + bytesOf(*before) + (2 * bytesOf(before->values));
        chapters_.push_back({.program = program, .before = *before, .first = end(), .bytes = bytes});
        if (isNewVersion) {
            forgetOldPrograms();
        }
        while (size() > mostSteps || bytes_ > mostBytes) {
            dropOldest();
        }
    }
    const Chapter* previous = chapters_.size() > 1 ? &chapters_[chapters_.size() - 2] : nullptr;
    isObserved ? chapters_.back().addObserved(step, record, previous) : chapters_.back().add(step, record, previous);
    ++revision_;
}

void History::forgetOldPrograms() {
    std::size_t parts = 0;
    const compiler::Program* last = chapters_.back().program.get();
    const auto oldest = std::ranges::find_if(std::views::reverse(chapters_), [&](const Chapter& chapter) {
        const bool isAnother = std::exchange(last, chapter.program.get()) != chapter.program.get();
        parts += isAnother ? last->states.size() + last->transitions.size() : 0;
        return parts > mostOldParts;
    });
    for (auto count = oldest.base() - chapters_.begin(); count > 0; --count) {
        dropOldest();
    }
}

void History::dropOldest() {
    bytes_ -= chapters_.front().bytes;
    chapters_.pop_front();
}

void History::truncate(std::size_t step) {
    while (!chapters_.empty() && chapters_.back().end() > step) {
        const Chapter cut = std::move(chapters_.back());
        chapters_.pop_back();
        bytes_ -= chapters_.empty() ? 0 : chapters_.back().bytes;
        if (cut.first < step) {
            bytes_ += chapters_.empty() ? 0 : chapters_.back().bytes;
            Chapter& kept = chapters_.emplace_back(Chapter{
                .program = cut.program, .before = cut.before, .first = cut.first, .bytes = bytesOf(cut.before)});
            replay(cut, [&](std::size_t each, const Moment& moment) {
                cut.particulars.empty() ? kept.add(cut.step(each), moment.record, nullptr)
                                        : kept.addObserved(cut.step(each), moment.record, nullptr);
                return each + 1 < step;
            });
        }
        ++revision_;
    }
}

void History::clear() {
    chapters_.clear();
    bytes_ = 0;
    ++revision_;
}

std::deque<History::Chapter>::const_iterator History::chapterOf(std::size_t step) const {
    return std::prev(std::ranges::upper_bound(chapters_, step, {}, &Chapter::first));
}

std::size_t History::lastResumption(std::size_t step) const {
    const auto resumes = [](const Chapter& chapter) {
        return chapter.before.leaves.empty() || chapter.gist(chapter.first).step.input.kind == sim::Input::Kind::Resume;
    };
    auto chapter = chapterOf(step);
    while (chapter != chapters_.begin() && !resumes(*chapter)) {
        --chapter;
    }
    return chapter->first;
}

std::uint64_t History::ticksAt(std::size_t step) const {
    return machineBefore(*chapterOf(step), step + 1).snapshot().ticks;
}

History::Replayed History::replay(std::size_t step, std::uint32_t microstep) const {
    const Chapter& chapter = *chapterOf(step);
    sim::Interpreter machine = machineBefore(chapter, step);
    Replayed replayed{{chapter.program, {}, chapter.gist(step).step.eventName}, {.wantedMicrostep = microstep}, {}};
    chapter.play(step, machine, &replayed.moment.record, &replayed.inquiry);
    replayed.after = replayed.inquiry.afterMicrostep.value_or(machine.snapshot());
    return replayed;
}

bool History::replay(const Chapter& chapter, const std::function<bool(std::size_t step, const Moment&)>& visit) {
    sim::Interpreter machine(*chapter.program, chapter.before);
    Moment moment{chapter.program, {}};
    for (std::size_t step = chapter.first; step < chapter.end(); ++step) {
        chapter.play(step, machine, &moment.record);
        moment.eventName = chapter.gist(step).step.eventName;
        if (!visit(step, moment)) {
            return false;
        }
    }
    return true;
}

} // namespace tickfsm::app
