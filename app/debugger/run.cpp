#include "app/debugger/run.hpp"

#include "app/document/qt_text.hpp"
#include "core/model/geometry.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

namespace tickfsm::app {
namespace {

/// The outcome in which the host was asked for the `count`th time, counting from 0.
std::size_t outcomeOfQuestion(const sim::Record& record, std::size_t count) {
    std::size_t index = 0;
    while (record.outcomes[index].asked == none || count-- > 0) {
        ++index;
    }
    return index;
}

} // namespace

Run::Run(Document& document, const Breakpoints& breakpoints) : document_(&document), breakpoints_(&breakpoints) {
    connect(document_, &Document::replaced, this, [this] {
        machine_.reset();
        head_.reset();
        program_.reset();
        forgetHistory();
        seed_ = 0;
        emit jumped();
        emit changed();
    });
    connect(document_, &Document::changed, this, [this] {
        // The states that an answer can name are those of the chart on screen.
        if (question_ && !document_->isSmall() &&
            !model::differOnlyInLooks(program_->structure->chart(), document_->chart())) {
            followEdit();
        }
    });
    connect(document_, &Document::compiled, this, &Run::followEdit);
    followEdit();
}

void Run::tick(std::size_t times, QDeadlineTimer until) {
    constexpr std::size_t mostTold = 64;
    constexpr std::size_t betweenLooksAtTheClock = 16;
    if (isRemote()) {
        give(sim::Input::tick({}));
        return;
    }
    if (takesInput()) {
        prepare();
    }
    const Step step{sim::Input::tick(program_ ? program_->period : Duration{})};
    for (bool goesOn = takesInput(); goesOn && times > 0; --times) {
        if (times % betweenLooksAtTheClock == 0 && until.hasExpired()) {
            times = std::min(times, betweenLooksAtTheClock - 1);
        }
        goesOn = play(step, times <= mostTold) && !isDone();
    }
    emit changed();
}

void Run::waitForTimer() {
    if (!takesInput() || isRemote()) {
        return;
    }
    prepare();
    if (const Duration stop = machine_->nextStop(); stop != Duration::max()) {
        give(sim::Input::wait(std::max(stop - snapshot().now, Duration{})));
    } else {
        emit document_->noted(tr("No timeout or delayed event is pending."));
        emit changed();
    }
}

void Run::send(std::string_view event, std::string_view fields) {
    // A scenario cannot spell every name, so it is asked only for the fields.
    const Result<void> sent = inputOf(fmt::format("send {} {}", model::tickEvent, fields)).map([&](sim::Input input) {
        input.subject = program_->events.resolve(event);
        give(input);
    });
    if (!sent) {
        emit document_->noted(tr("Not sent: %1").arg(oneLine(sent.error().message)));
    }
}

Result<void> Run::command(std::string_view line) {
    return inputOf(line).map([this](const sim::Input& input) { give(input); });
}

Result<sim::Input> Run::inputOf(std::string_view line) {
    document_->finishCompiling();
    if (!takesInput()) {
        return failure("the machine takes no input now");
    }
    const auto scenario = sim::parseScenario(line, *program_);
    if (!scenario) {
        return failure(scenario.error().listed().front().message);
    }
    const auto* given =
        scenario->lines.size() == 1 ? std::get_if<sim::Scenario::Give>(&scenario->lines.front().command) : nullptr;
    const auto kind = given != nullptr && given->input.subject != none ? given->input.kind : sim::Input::Kind::Start;
    if (kind != sim::Input::Kind::Send && kind != sim::Input::Kind::Set) {
        return failure("send one of the chart's events, or set one of its variables");
    }
    return given->input;
}

void Run::force(Key state) {
    document_->finishCompiling();
    if (const StateId id = document_->structure().stateOf(state);
        takesInput() && id != none && !document_->structure().isHistory(id)) {
        give(sim::Input::force(id));
    }
}

void Run::reset() {
    if (canRun() && !isRemote()) {
        forgetHistory();
        startFrom(sim::Snapshot(*program_, seed_));
    }
}

void Run::setSeed(std::uint32_t seed) {
    seed_ = isRemote() ? seed_ : seed;
    reset();
}

void Run::setGoal(const std::optional<Breakpoint>& goal) {
    goal_ = goal && program_ ? std::optional{Trap(*goal, *program_)} : std::nullopt;
}

void Run::setAsking(bool asking) {
    asking_ = asking && !isRemote();
    if (!asking) {
        answer(true);
    }
}

void Run::answer(const sim::Answer& answer) {
    if (std::optional<Question> asked = std::exchange(question_, std::nullopt)) {
        asked->step.answers.push_back(answer);
        play(asked->step, true, asked->outcome);
        emit changed();
    }
}

bool Run::isDone() const {
    return std::ranges::any_of(snapshot().leaves,
                               [this](StateId leaf) { return program_->states[leaf].endsMachine(); });
}

const sim::Snapshot& Run::snapshot() const {
    static const sim::Snapshot beforeAnyChart;
    return machine_ ? machine_->snapshot() : beforeAnyChart;
}

void Run::followEdit() {
    if (std::exchange(question_, std::nullopt)) {
        emit document_->noted(tr("The chart changed, so the open proposal was withdrawn."));
    }
    if (document_->program() && isRemote()) { // Its diagram has drawn more of itself.
        const ProgramPtr old = std::exchange(program_, document_->program());
        machine_.emplace(*program_, old ? sim::carryOver(snapshot(), *old, *program_) : sim::Snapshot(*program_));
        if (head_) {
            head_.emplace(*program_, sim::carryOver(head(), *old, *program_));
        }
    } else if (document_->program()) {
        const ProgramPtr old = std::exchange(program_, document_->program());
        setGoal(goal_ ? std::optional{goal_->breakpoint()} : std::nullopt);
        if (history_.end() <= 1) {
            reset(); // Nothing has happened yet, so a new initial state takes effect too.
            return;
        }
        std::vector<std::string> losses;
        const std::string before = sim::describeStates(*old, snapshot().leaves);
        sim::Snapshot carried = sim::carryOver(snapshot(), *old, *program_, &losses);
        const bool isVisiting = isInPast() || snapshot().leaves.empty();
        // Nothing may be emitted until here: whoever listens reads the machine by the new program's ids.
        machine_.emplace(*program_, std::move(carried));
        isAsRecorded_ = false;
        if (snapshot().leaves.empty() && !isVisiting) {
            emit document_->noted(
                tr("%1 is gone, so the machine has entered its initial state again.").arg(oneLine(before)));
            startFrom(snapshot());
            return;
        }
        if (!losses.empty()) {
            emit document_->noted(tr("The machine runs on, but %1.").arg(oneLine(join(losses, "; "))));
        }
        if (isVisiting) {
            goTo(step(), microstep_);
            return;
        }
    }
    emit jumped();
    emit changed();
}

void Run::startFrom(sim::Snapshot snapshot) {
    machine_.emplace(*program_, std::move(snapshot));
    isAsRecorded_ = false;
    microstep_ = none;
    question_.reset();
    emit jumped();
    play({});
    emit changed();
}

void Run::prepare() {
    if (microstep_ != none) {
        moveTo(step());
    }
    if (snapshot().leaves.empty()) { // The states of this moment have all been deleted since.
        play({});
    }
}

bool Run::play(const Step& step, bool isTold, std::optional<std::size_t> resumed) {
    record(step, asking_);
    const std::string why = question_ ? "" : whyStop(*machine_);
    const bool goesOn = why.empty() && !question_;
    if (isTold || !goesOn) {
        emit stepped(latest_, resumed);
    }
    if (!why.empty()) {
        emit stopped(oneLine(why));
    }
    return goesOn;
}

void Run::record(const Step& step, bool mayAsk) {
    const bool hasFuture = end_ < history_.end();
    const bool isKnown = hasFuture && isAsRecorded_ && history_.chapterOf(end_)->program == program_ &&
                         history_.chapterOf(end_)->step(end_) == step;
    std::optional<sim::Snapshot> before;
    if (mayAsk || (hasFuture ? !isKnown : !isAsRecorded_ || history_.wantsSnapshot(program_))) {
        before = snapshot();
    }
    if (latest_.program != program_) {
        latest_.program = program_;
    }
    latest_.eventName = step.eventName;

    std::size_t answered = 0;
    StateId openLeaf = none;
    const auto user = [&](StateId /*from*/, StateId leaf) -> sim::Answer {
        if (answered < step.answers.size()) {
            return step.answers[answered++];
        }
        openLeaf = openLeaf == none ? leaf : openLeaf;
        return false;
    };
    mayAsk ? machine_->apply(step.input, user, &latest_.record) : step.playOn(*machine_, &latest_.record);
    if (openLeaf != none) {
        question_ = Question{step, latest_, outcomeOfQuestion(latest_.record, answered), openLeaf};
        machine_.emplace(*program_, *before);
        return;
    }
    if (!isKnown) {
        const bool goesTheSame = hasFuture && wentAsRecorded(step);
        if (!goesTheSame) {
            history_.truncate(end_);
            const bool beginsChapter = !isAsRecorded_ || history_.wantsSnapshot(program_);
            history_.append(program_, beginsChapter ? &*before : nullptr, step, latest_.record);
        }
        isAsRecorded_ = !goesTheSame;
    }
    ++end_;
}

std::string Run::whyStop(sim::Interpreter& machine) {
    const sim::Record& record = latest_.record;
    if (record.hasFailed()) {
        return sim::describeFailure(*program_, record);
    }
    const auto springs = [&](const Trap& trap) { return trap.springs(record, machine); };
    const auto found = std::ranges::find_if(breakpoints_->traps(), springs);
    const bool isGoal = goal_ && springs(*goal_);
    if (!isGoal && found == breakpoints_->traps().end()) {
        return {};
    }
    const Breakpoint& hit = (isGoal ? *goal_ : *found).breakpoint();
    const std::string condition = hit.condition.empty() ? "" : " where " + hit.condition;
    return fmt::format("Stopped at {}{}", hit.describe(*program_), condition);
}

void Run::give(const sim::Input& input) {
    if (isRemote()) {
        if (takesInput()) {
            if (isInPast()) {
                follow();
            } else {
                isFollowing_ = true;
            }
            remote_->give(input);
        }
        return;
    }
    prepare();
    if (!question_) {
        play({input});
    }
    emit changed();
}

} // namespace tickfsm::app
