#include "app/debugger/run.hpp"

#include "app/document/qt_text.hpp"
#include "core/model/geometry.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

namespace tickfsm::app {
namespace {

/// The outcome in which the host was asked for the `count`th time, counting from 0.
std::size_t outcomeOfQuestion(const sim::Record& record, std::size_t count) {
    std::size_t index = 0;
    while (!record.outcomes[index].hostWasAsked || count-- > 0) {
        ++index;
    }
    return index;
}

} // namespace

Run::Run(Document& document) : document_(&document) {
    connect(document_, &Document::replaced, this, [this] {
        program_.reset();
        snapshot_ = {};
        history_.clear();
        question_.reset();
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

void Run::tick(int times) {
    for (bool goesOn = takesInput(); goesOn && times > 0; --times) {
        goesOn = play({sim::Input::tick(program_->period)}) && !isDone();
    }
    emit changed();
}

void Run::send(std::string_view event, std::string_view fields) {
    // A scenario cannot spell every name, so it is asked only for the fields.
    const Result<void> sent = inputOf(fmt::format("send {} {}", model::tickEvent, fields)).map([&](sim::Input input) {
        input.subject = program_->events.resolve(event);
        give(input);
    });
    if (!sent) {
        emit noted(tr("Not sent: %1").arg(oneLine(sent.error().message)));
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
    if (canRun()) {
        history_.clear();
        startFrom(sim::Snapshot(*program_));
    }
}

void Run::back() {
    if (!canRun()) {
        return;
    }
    // An open question is the last input. Otherwise go back to the last moment of whose states some still exist.
    bool arrived = std::exchange(question_, std::nullopt).has_value() && !snapshot_.leaves.empty();
    while (!arrived && history_.hasSeveralSteps()) {
        history_.removeLast();
        const auto [program, snapshot] = history_.end();
        snapshot_ = sim::carryOver(snapshot, *program, *program_);
        arrived = !snapshot_.leaves.empty();
    }
    if (!arrived) {
        reset();
        return;
    }
    emit jumped();
    emit changed();
}

void Run::setAsking(bool asking) {
    asking_ = asking;
    if (!asking) {
        answer(true);
    }
}

void Run::answer(const sim::Answer& answer) {
    if (std::optional<Question> asked = std::exchange(question_, std::nullopt)) {
        asked->step.answers.push_back(answer);
        play(std::move(asked->step), asked->outcome);
        emit changed();
    }
}

bool Run::isDone() const {
    return std::ranges::any_of(snapshot_.leaves, [this](StateId leaf) { return program_->states[leaf].endsMachine(); });
}

void Run::followEdit() {
    if (std::exchange(question_, std::nullopt)) {
        emit noted(tr("The chart changed, so the open proposal was withdrawn."));
    }
    if (document_->program()) {
        const ProgramPtr old = std::exchange(program_, document_->program());
        if (snapshot_.leaves.empty() || (!history_.hasSeveralSteps() && snapshot_.ticks == 0)) {
            reset(); // Nothing has happened yet, so a new initial state takes effect too.
            return;
        }
        const sim::Snapshot before = std::exchange(snapshot_, sim::carryOver(snapshot_, *old, *program_));
        if (snapshot_.leaves.empty()) {
            emit noted(tr("%1 is gone, so the machine has entered its initial state again.")
                           .arg(oneLine(sim::describeStates(*old, before.leaves))));
            startFrom(snapshot_);
            return;
        }
    }
    emit jumped();
    emit changed();
}

void Run::startFrom(sim::Snapshot snapshot) {
    snapshot_ = std::move(snapshot);
    question_.reset();
    emit jumped();
    give({.kind = sim::Input::Kind::Start});
}

bool Run::play(Step step, std::optional<std::size_t> resumed) {
    std::size_t answered = 0;
    StateId openLeaf = none;
    const sim::Host host = [&](StateId /*from*/, StateId leaf) -> sim::Answer {
        if (answered < step.answers.size()) {
            return step.answers[answered++];
        }
        openLeaf = asking_ && openLeaf == none ? leaf : openLeaf;
        return !asking_;
    };
    Moment moment{program_, {}};
    sim::Interpreter interpreter(*program_, snapshot_);
    const bool faults = interpreter.apply(step.input, host, &moment.record) != sim::Fault::None;

    if (openLeaf != none) {
        question_ = Question{std::move(step), moment, outcomeOfQuestion(moment.record, answered), openLeaf};
    } else {
        // A start after the active state was deleted is always in a new version of the chart, so in a new chapter.
        history_.append(program_, snapshot_, std::move(step), sim::rowCount(moment.record));
        snapshot_ = interpreter.snapshot();
    }
    emit stepped(moment, resumed);
    if (!question_ && faults) {
        emit faulted(oneLine(sim::describeFault(*program_, moment.record)));
    }
    return !question_ && !faults;
}

void Run::give(const sim::Input& input) {
    play({input});
    emit changed();
}

} // namespace tickfsm::app
