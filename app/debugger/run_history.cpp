#include "app/debugger/run.hpp"
#include "app/debugger/versions.hpp"
#include "app/document/qt_text.hpp"

#include <fmt/core.h>

namespace tickfsm::app {

namespace {

/// Otherwise the start has been dropped, even if Replay has numbered the rest from 0 again.
bool beginsRun(const History::Chapter& chapter) {
    return chapter.first == 0 && chapter.before.leaves.empty();
}

} // namespace

Moment Run::moveTo(std::size_t step, std::uint32_t microstep) {
    step = std::clamp(step, history_.first(), history_.end() - 1);
    History::Replayed replayed = history_.replay(step, microstep);
    // The last microstep is shown together with the rest of its input.
    if (microstep != none && microstep + 1 >= replayed.moment.record.microsteps.size()) {
        return moveTo(step);
    }
    const ProgramPtr& then = replayed.moment.program;
    machine_.emplace(*program_,
                     then == program_ ? std::move(replayed.after) : sim::carryOver(replayed.after, *then, *program_));
    isAsRecorded_ = then == program_;
    end_ = step + 1;
    microstep_ = microstep;
    isFollowing_ = !isInPast();
    question_.reset();
    return std::move(replayed.moment);
}

void Run::goTo(std::size_t step, std::uint32_t microstep) {
    if (history_.size() > 0) {
        const Moment moment = moveTo(step, microstep);
        emit jumped();
        emit visited(moment);
        emit changed();
    }
}

bool Run::canGoBack() const {
    return question_ || end_ > history_.first() + 1;
}

void Run::back() {
    if (history_.size() == 0) {
        reset();
    } else if (canGoBack()) {
        goTo(question_ ? step() : step() - 1); // An open question is the last input.
    }
}

void Run::forward() {
    if (isInPast()) {
        const bool isWithinStep = microstep_ != none;
        const Moment moment = moveTo(isWithinStep ? step() : step() + 1);
        emit jumped();
        isWithinStep ? emit visited(moment) : emit stepped(moment, {});
        emit changed();
    }
}

void Run::backOneMicrostep() {
    const auto current = [this] {
        return microstep_ != none ? microstep_ + 1 : nextId(history_.replay(step()).moment.record.microsteps);
    };
    if (const std::uint32_t count = question_ || history_.size() == 0 ? 0 : current(); count > 1) {
        goTo(step(), count - 2);
    } else {
        back();
    }
}

void Run::forwardOneMicrostep() {
    if (microstep_ != none) {
        goTo(step(), microstep_ + 1);
    } else if (isInPast()) {
        goTo(step() + 1, 0);
    }
}

bool Run::isOutdated() const {
    return !isRemote() && history_.size() > 0 && history_.chapters().front().program != program_;
}

bool Run::wentAsRecorded(const Step& step) const {
    const History::Chapter& chapter = *history_.chapterOf(end_);
    const Versions versions(*chapter.program, *program_);
    return versions.translate(chapter.step(end_)) == step &&
           versions.agree(history_.replay(end_).moment.record, latest_.record);
}

void Run::forgetHistory() {
    history_.clear();
    end_ = 0;
    microstep_ = none;
    question_.reset();
}

void Run::beginAgain(sim::Snapshot snapshot) {
    forgetHistory();
    machine_.emplace(*program_, std::move(snapshot));
}

bool Run::replay() {
    if (!canRun() || history_.size() == 0 || isRemote()) {
        return true;
    }
    const std::deque<History::Chapter> old = history_.chapters();
    const History::Chapter& oldest = old.front();
    beginAgain(beginsRun(oldest) ? sim::Snapshot(*program_, seed_)
                                 : sim::carryOver(oldest.before, *oldest.program, *program_));
    if (!beginsRun(oldest) && snapshot().leaves.empty()) {
        record({}, false);
    }
    std::optional<std::size_t> differentAt;
    std::string difference;
    for (const History::Chapter& chapter : old) {
        const Versions versions(*chapter.program, *program_);
        History::replay(chapter, [&](std::size_t number, const Moment& then) {
            const Step given = chapter.step(number);
            const bool isRestart = given.input.kind == sim::Input::Kind::Start && !snapshot().leaves.empty();
            const std::optional<Step> same = isRestart ? std::nullopt : versions.translate(given);
            if (same) {
                record(*same, false);
            }
            if (!differentAt && !isRestart && (!same || !versions.agree(then.record, latest_.record))) {
                differentAt = step();
                difference = same ? describeDifference(then, latest_)
                                  : fmt::format("{}: the chart no longer has what it names", then.row(0).input);
            }
            return true;
        });
    }
    goTo(differentAt.value_or(step()));
    emit document_->noted(
        differentAt ? tr("First difference at %1").arg(oneLine(difference))
                    : tr("Replayed %1 with no difference.").arg(fromUtf8(countOf(history_.size() - 1, "input"))));
    return !differentAt;
}

Result<void> Run::load(const sim::Scenario& scenario) {
    if (isRemote()) {
        return failure("this tab shows a real program: open the scenario in the chart's own tab");
    }
    std::uint64_t inputs = 0;
    for (const auto& [command, position] : scenario.lines) {
        const auto* give = std::get_if<sim::Scenario::Give>(&command);
        inputs += give != nullptr ? std::min<std::uint64_t>(give->times, History::mostSteps + 1) : 0;
        if (inputs > History::mostSteps) {
            return failure(
                fmt::format("the history holds at most {} inputs: tickfsm-cli run plays more", History::mostSteps),
                position);
        }
    }
    seed_ = scenario.seed;
    beginAgain(sim::Snapshot(*program_, seed_));
    Result<void> played = sim::play(*program_, scenario, [this](const sim::Record& made, std::string_view eventName) {
        record({made.input, sim::answersIn(made), std::string(made.input.subject == none ? eventName : "")}, false);
    });
    goTo(played ? 0 : step());
    return played;
}

Result<std::string> Run::asScenario() {
    if (!canRun() || history_.size() == 0) {
        return failure("the chart has not run");
    }
    if (const std::size_t resumed = history_.lastResumption(history_.end() - 1);
        !history_.chapterOf(resumed)->particulars.empty() &&
        (resumed > history_.first() ||
         history_.chapterOf(resumed)->gist(resumed).step.input.kind == sim::Input::Kind::Resume)) {
        return failure("a scenario needs every input of an exported machine from its start: let the program write a "
                       "recording, with RecordTo");
    }
    if (!beginsRun(history_.chapters().front())) {
        return failure("the start of this run is no longer in its history");
    }
    if (isOutdated() && !replay()) {
        return failure("the chart has changed, and the same inputs now go differently. The window shows where: save "
                       "again to keep the new run");
    }
    sim::ScenarioWriter writer(*program_, seed_, history_.chapters().front().before.values);
    for (const History::Chapter& chapter : history_.chapters()) {
        History::replay(chapter, [&writer](std::size_t /*step*/, const Moment& moment) {
            writer.add(moment.record);
            return true;
        });
    }
    return writer.finish();
}

} // namespace tickfsm::app
