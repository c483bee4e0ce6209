#include "core/sim/interpreter.hpp"

#include "core/base/limits.hpp"

#include <algorithm>

namespace tickfsm::sim {

Interpreter::Interpreter(const compiler::Program& program, Snapshot snapshot)
    : program_(&program), rejectedIn_(program.transitions.size()) {
    record_.after = snapshot;
    record_.done = active() != none && activeState().isFinal;
}

const Record& Interpreter::apply(const Input& input, const Host& host) {
    host_ = &host;
    selections_ = 0;
    ++inputCount_;
    record_.input = input;
    record_.looped = false;
    record_.outcomes.clear();
    record_.calls.clear();
    record_.exited.clear();
    record_.entered.clear();
    record_.after.ticks += input.kind == Input::Kind::Tick ? 1 : 0;
    if (record_.done) {
        return record_;
    }
    switch (input.kind) {
    case Input::Kind::Start: move(program_->initial, program_->initialActions); break;
    case Input::Kind::Tick: tick(input.dt); break;
    case Input::Kind::Wait: wait(input.dt); break;
    case Input::Kind::Send: send(input.subject); break;
    case Input::Kind::Force: move(input.subject, {}); break;
    }
    settle();
    return record_;
}

void Interpreter::tick(Duration dt) {
    wait(dt);
    settle();
    send(compiler::EventNames::tick);
    settle();
    if (!hasEnded()) {
        run(activeState().onTick);
    }
}

void Interpreter::wait(Duration dt) {
    Duration& now = record_.after.now;
    now += std::min(dt, Duration::max() - now);
}

void Interpreter::send(EventId event) {
    if (!maySelect()) {
        return;
    }
    if (const TransitionId selected = program_->select(active(), event); selected != none) {
        take(selected, event == compiler::EventNames::tick);
    }
}

void Interpreter::settle() {
    while (maySelect()) {
        const TransitionId selected = selectEventless();
        if (selected == none) {
            return;
        }
        if (take(selected, false) == Verdict::Reject) {
            rejectedIn_[selected] = inputCount_;
        }
    }
}

bool Interpreter::maySelect() {
    if (!hasEnded() && ++selections_ > limits::selectionsPerInput) {
        record_.looped = true;
    }
    return !hasEnded();
}

TransitionId Interpreter::selectEventless() const {
    for (const compiler::Reactions* reactions : {&activeState().reactions, &program_->everyState}) {
        for (const TransitionId transition : reactions->eventless) {
            if (rejectedIn_[transition] != inputCount_) {
                return transition;
            }
        }
    }
    return none;
}

Verdict Interpreter::take(TransitionId transition, bool onTick) {
    const compiler::Actions drawnActions = program_->transitions[transition].actions;
    const StateId from = active();
    Outcome outcome{{from, from, from, Verdict::Unchanged}, transition};
    outcome.firstCall = nextId(record_.calls);

    if (program_->staysPut(transition, from, onTick)) {
        run(drawnActions);
    } else {
        const model::Ruling ruling = program_->rulingOn(transition, from);
        Decision<StateId>& decision = outcome;
        decision = ruling.decision;
        if (decision.verdict != Verdict::Reject) {
            decision = std::visit([&](auto answer) { return applyAnswer(ruling.decision, answer); },
                                  (*host_)(from, decision.to));
        }
        outcome.rule = ruling.rule;
        outcome.byHost = decision.verdict != ruling.decision.verdict || decision.to != ruling.decision.to;
        if (!outcome.byHost) {
            run(program_->actionsOf(ruling));
        }
        if (decision.verdict != Verdict::Reject) {
            move(decision.to, decision.verdict == Verdict::Accept ? drawnActions : compiler::Actions{});
        }
    }
    record_.outcomes.push_back(outcome);
    return outcome.verdict;
}

void Interpreter::move(StateId target, compiler::Actions between) {
    if (active() != none) {
        run(activeState().onExit);
        record_.exited.push_back(active());
    }
    run(between);
    record_.after.active = target;
    record_.entered.push_back(target);
    run(activeState().onEntry);
    record_.done = activeState().isFinal;
}

void Interpreter::run(compiler::Actions actions) {
    for (CallId call = actions.begin; call != actions.end; ++call) {
        record_.calls.push_back(call);
    }
}

} // namespace tickfsm::sim
