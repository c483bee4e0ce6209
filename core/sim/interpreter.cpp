#include "core/sim/interpreter.hpp"

#include "core/expr/evaluate.hpp"

#include <algorithm>

namespace tickfsm::sim {

using compiler::State;

Interpreter::Interpreter(const compiler::Program& program, Snapshot snapshot)
    : program_(&program), now_(std::move(snapshot)), active_(program.states.size()),
      internal_(program.symbols.fields.size()), selfSent_(internal_),
      rejectedIn_(program.hasEventless ? program.transitions.size() : 0), examinedIn_(program.states.size() + 1),
      planner_(program), fields_(program.symbols.fields.size()) {
    markActive(1);
}

void Interpreter::markActive(std::uint16_t isActive) {
    done_ = !now_.leaves.empty() && program_->states[now_.leaves.front()].endsMachine();
    for (const StateId leaf : now_.leaves) {
        for (StateId state = leaf; state != none && active_[state] != isActive;
             state = program_->states[state].parent) {
            active_[state] = isActive;
        }
    }
}

void Interpreter::visitFromTop(StateId state, StateId visitedLeaf, const auto& visit) const {
    if (visitedLeaf == none || !program_->isWithin(visitedLeaf, state)) {
        if (state != none) {
            visitFromTop(program_->states[state].parent, visitedLeaf, visit);
        }
        visit(program_->state(state));
    }
}

void Interpreter::forEachActive(bool State::* reaches, const auto& visit) const {
    StateId visitedLeaf = none;
    for (const StateId leaf : now_.leaves) {
        if (program_->states[leaf].*reaches) {
            visitFromTop(leaf, std::exchange(visitedLeaf, leaf), visit);
        }
    }
}

Fault Interpreter::apply(const Input& input, const Host& host, Record* record, Inquiry* inquiry) {
    host_ = host ? &host : nullptr;
    record = record != nullptr ? record : echo_;
    record_ = record;
    inquiry_ = inquiry;
    isAlone_ = host_ == nullptr && record == nullptr && input.meddlings.empty();
    meddlings_ = input.meddlings;
    fault_ = Fault::None;
    selections_ = 0;
    ++moment_;
    if (record != nullptr) {
        record->microsteps.clear();
        record->outcomes.clear();
        record->calls.clear();
        record->arguments.clear();
        record->exited.clear();
        record->entered.clear();
        record->valuesBefore = now_.values;
        if (inquiry != nullptr) {
            *inquiry = {.wantedMicrostep = inquiry->wantedMicrostep};
        }
    }
    now_.ticks += input.kind == Input::Kind::Tick ? 1 : 0;
    if (!meddlings_.empty()) {
        meddle(callbacks_ = 0);
    }
    if (input.kind == Input::Kind::Set) {
        now_.values[input.subject] = input.values.front();
    } else if (!done_ && input.kind != Input::Kind::Resume) {
        switch (input.kind) {
        case Input::Kind::Start: start(); break;
        case Input::Kind::Tick: input.isTold() ? propose(input.subject) : tick(input.dt); break;
        case Input::Kind::Wait: wait(input.dt); break;
        case Input::Kind::Send:
            process(input.subject != none ? program_->stringOfEvent[input.subject] : 0, input.values);
            break;
        default: force(input.subject);
        }
        settle();
        dt_ = {};
    }
    if (hasEnded()) {
        internal_.clear();
        selfSent_.clear();
    }
    if (record != nullptr) {
        finishRecord(input);
    }
    return fault_;
}

void Interpreter::start() {
    startTimers(program_->root);
    enterStates(planner_.plan(none, {}, now_.memories));
}

void Interpreter::tick(Duration dt) {
    dt_ = dt;
    wait(dt);
    settle();
    process(program_->stringOfEvent[compiler::EventNames::tick], {});
    settle();
    if (program_->hasTickActions && !hasEnded()) {
        forEachActive(&State::reachesTickActions, [this](const State& state) { run(state.onTick); });
    }
}

void Interpreter::propose(TransitionId id) {
    if (id != Input::noProposal) {
        const compiler::Transition& transition = program_->transitions[id];
        selected_.assign(1, {&transition, now_.leaves.front(), transition.domain, true});
        microstep();
    }
}

void Interpreter::wait(Duration dt) {
    const Duration end = now_.now + std::min(dt, endOfTime - now_.now);
    if (!program_->timers.empty() || !now_.delayed.empty()) {
        stopUntil(end);
    }
    if (!hasEnded()) {
        moveClock(end);
    }
}

void Interpreter::stopUntil(Duration end) {
    for (Duration stop = nextStop(); stop <= end && !hasEnded(); stop = nextStop()) {
        moveClock(stop);
        settle();
        while (!hasEnded() && !now_.delayed.empty() && now_.delayed[0].due <= now_.now) {
            processFirst(now_.delayed);
            settle();
        }
    }
}

void Interpreter::force(StateId state) {
    recordHistories(none);
    exitStates(none);
    enterStates(planner_.plan(none, std::span(&state, 1), now_.memories));
}

void Interpreter::moveClock(Duration to) {
    if (to > now_.now) {
        now_.now = to;
        selections_ = 0;
        ++moment_;
    }
}

Duration Interpreter::nextStop() const {
    Duration stop = now_.delayed.empty() ? Duration::max() : now_.delayed[0].due;
    forEachActive(&State::reachesTimers, [&](const State& state) {
        for (std::uint32_t index = state.timers.begin; index < state.timers.end; ++index) {
            if (program_->transitions[program_->timers[index].transition].isEventless) {
                for (const Duration moment : {now_.timers[index].due, now_.timers[index].ready}) {
                    stop = moment > now_.now ? std::min(stop, moment) : stop;
                }
            }
        }
    });
    return stop;
}

void Interpreter::process(expr::StringId name, std::span<const Value> fields) {
    if (!maySelect()) {
        return;
    }
    now_.eventName = name;
    if (!now_.eventFields.empty()) {
        std::fill(std::ranges::copy(fields, now_.eventFields.begin()).out, now_.eventFields.end(), 0);
    }
    step<false>(program_->eventOfString[name]);
}

void Interpreter::processFirst(EventQueue& queue) {
    if (selections_ >= limits::selectionsPerInput) {
        fault_ = Fault::Loop; // A delayed event then stays due.
        return;
    }
    const expr::StringId name = queue[0].name;
    std::ranges::copy(queue[0].fields, fields_.begin());
    queue.pop();
    process(name, fields_);
}

void Interpreter::runToRest() {
    do {
        if (!program_->hasEventless || !step<true>(none)) {
            if (internal_.empty() && selfSent_.empty()) {
                return;
            }
            processFirst(internal_.empty() ? selfSent_ : internal_);
        }
    } while (maySelect());
}

void Interpreter::findBreaches(const Input& input, std::vector<std::uint32_t>& breaches) {
    breaches.clear();
    // A query's answer is the world's, and the machine has had no chance to notice it.
    if (now_.leaves.empty() || (input.kind == Input::Kind::Set && program_->symbols.variables[input.subject].isQuery)) {
        return;
    }
    for (std::uint32_t index = 0; index < program_->invariants.size(); ++index) {
        if (!expr::isTrue(evaluate(program_->invariants[index].condition()))) {
            breaches.push_back(index);
        }
    }
}

void Interpreter::finishRecord(const Input& input) {
    findBreaches(input, record_->breaches);
    record_->input = input;
    record_->now = now_.now;
    record_->ticks = now_.ticks;
    record_->leaves = now_.leaves;
    record_->values = now_.values;
    record_->done = done_;
    record_->fault = fault_;
    if (echo_ != nullptr && echo_ != record_) {
        *echo_ = *record_;
    }
}

} // namespace tickfsm::sim
