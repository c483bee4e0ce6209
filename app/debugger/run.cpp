#include "app/debugger/run.hpp"

#include "app/document/qt_text.hpp"
#include "core/sim/wording.hpp"

namespace tickfsm::app {
namespace {

/// The outcome in which the host was asked for the `count`th time, counting from 0.
std::size_t outcomeOfQuestion(const sim::Record& record, std::size_t count) {
    std::size_t index = 0;
    while (!record.outcomes[index].hostWasAsked() || count-- > 0) {
        ++index;
    }
    return index;
}

} // namespace

Run::Run(const Document& document) : document_(&document) {
    connect(document_, &Document::replaced, this, [this] {
        program_.reset();
        snapshot_ = {};
        history_.clear();
    });
    connect(document_, &Document::changed, this, &Run::followEdit);
    followEdit();
}

void Run::tick(int times) {
    for (bool goesOn = takesInput(); goesOn && times > 0; --times) {
        goesOn = play({sim::Input::tick(program_->period)}) && !isDone();
    }
    emit changed();
}

void Run::send(std::string_view event) {
    if (!takesInput()) {
        return;
    }
    if (const EventId id = program_->events.resolve(event); id != none) {
        give(sim::Input::send(id));
    } else {
        emit noted(tr("The chart has no event named %1.").arg(oneLine(event)));
    }
}

void Run::force(Key state) {
    if (const StateId id = document_->structure().stateOf(state); takesInput() && id != none) {
        give(sim::Input::force(id));
    }
}

void Run::reset() {
    if (canRun()) {
        history_.clear();
        startFrom({});
    }
}

void Run::back() {
    if (!canRun()) {
        return;
    }
    // An open question is the last input. Otherwise go back to the last moment whose state still exists.
    bool arrived = std::exchange(question_, std::nullopt).has_value() && snapshot_.active != none;
    while (!arrived && history_.hasSeveralSteps()) {
        history_.removeLast();
        const Moment& last = *history_.row(history_.endRow() - 1).moment;
        arrived = carryOver(*last.program, last.record.after);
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
    return snapshot_.active != none && program_->states[snapshot_.active].isFinal;
}

Key Run::activeState() const {
    return snapshot_.active != none ? program_->structure->keyOf(snapshot_.active) : Key::None;
}

void Run::followEdit() {
    if (std::exchange(question_, std::nullopt)) {
        emit noted(tr("The chart changed, so the open proposal was withdrawn."));
    }
    if (canRun()) {
        const ProgramPtr old = std::exchange(program_, document_->program());
        if (snapshot_.active == none || (!history_.hasSeveralSteps() && snapshot_.ticks == 0)) {
            reset(); // Nothing has happened yet, so a new initial state takes effect too.
            return;
        }
        if (!carryOver(*old, snapshot_)) {
            emit noted(tr("%1 is gone, so the machine has entered its initial state again.")
                           .arg(oneLine(old->nameOf(snapshot_.active))));
            startFrom(snapshot_);
            return;
        }
    }
    emit jumped();
    emit changed();
}

bool Run::carryOver(const compiler::Program& program, sim::Snapshot snapshot) {
    snapshot.active = program_->structure->stateOf(program.structure->keyOf(snapshot.active));
    if (snapshot.active != none) {
        snapshot_ = snapshot;
    }
    return snapshot.active != none;
}

void Run::startFrom(sim::Snapshot snapshot) {
    snapshot.active = none;
    snapshot_ = snapshot;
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
    const Moment moment{program_, sim::Interpreter(*program_, snapshot_).apply(step.input, host)};

    if (openLeaf != none) {
        question_ = Question{std::move(step), moment, outcomeOfQuestion(moment.record, answered), openLeaf};
    } else {
        // A start after the active state was deleted is always in a new version of the chart, so in a new chapter.
        history_.append(program_, snapshot_, std::move(step), sim::rowCount(moment.record));
        snapshot_ = moment.record.after;
    }
    emit stepped(moment, resumed);
    if (!question_ && moment.record.looped) {
        emit faulted(oneLine(sim::describeLoop(*program_, moment.record)));
    }
    return !question_ && !moment.record.looped;
}

void Run::give(const sim::Input& input) {
    play({input});
    emit changed();
}

} // namespace tickfsm::app
