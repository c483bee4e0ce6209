#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"

#include <algorithm>
#include <ranges>

namespace tickfsm::sim {

using compiler::State;

void Interpreter::microstep() {
    if (record_ != nullptr) {
        record_->microsteps.push_back(
            {nextId(record_->outcomes), nextId(record_->exited), nextId(record_->entered), now_.now});
    }
    for (Selected& selected : selected_) {
        isFree(*selected.transition) ? countFree(*selected.transition, selected.moves) : decide(selected);
    }
    for (const Selected& selected : selected_) {
        if (selected.moves && program_->historyCount > 0) {
            recordHistories(selected.domain);
        }
    }
    for (const Selected& selected : std::views::reverse(selected_)) {
        if (selected.moves) {
            exitStates(selected.domain);
        }
    }
    for (const Selected& selected : selected_) {
        run(selected.runsActions ? selected.transition->actions : compiler::Actions{});
    }
    for (const Selected& selected : selected_) {
        const compiler::Transition& transition = *selected.transition;
        if (selected.detour != none) {
            enterStates(planner_.plan(selected.domain, std::span(&selected.detour, 1), now_.memories));
        } else if (selected.moves) {
            enterStates(transition.entry.empty()
                            ? planner_.plan(selected.domain, transition.targets.of(program_->targets), now_.memories)
                            : transition.entry.of(program_->entrySteps));
        }
    }
    if (inquiry_ != nullptr && inquiry_->wantedMicrostep == record_->microsteps.size() - 1) {
        inquiry_->afterMicrostep = now_;
    }
}

void Interpreter::takeFreely(const compiler::Transition& transition) {
    countFree(transition, true);
    if (program_->historyCount > 0) {
        recordHistories(transition.domain);
    }
    for (StateId id = now_.leaves.front(); id != transition.domain; id = program_->states[id].parent) {
        leave(id);
    }
    now_.leaves.clear();
    run(transition.actions);
    enterStates(transition.entry.of(program_->entrySteps));
}

void Interpreter::decide(Selected& selected) {
    const compiler::Transition& transition = *selected.transition;
    const StateId from = selected.from;
    Outcome outcome{{from, from, from, Verdict::Unchanged}, idOf(selected)};
    if (selected.moves) {
        consultHost(consultTable(selected), outcome);
        if (outcome.asked != none) {
            countCallback();
        }
    }
    if (outcome.verdict == Verdict::Redirect) {
        selected.domain = program_->domainOf(transition.source, std::span(&outcome.target, 1));
        if (std::ranges::any_of(
                selected_, [&](const Selected& other) { return &other != &selected && conflict(selected, other); })) {
            static_cast<Decision<StateId>&>(outcome) = applyAnswer<StateId>(outcome, false);
            outcome.by = Decider::Conflict;
        } else {
            selected.detour = outcome.target;
            selected.runsActions = false;
        }
    }
    if (outcome.verdict == Verdict::Reject) {
        selected.moves = selected.runsActions = false;
        if (transition.isEventless) {
            rejectedIn_[outcome.transition] = moment_;
        }
    } else if (transition.timer != none) {
        noteTaken(transition);
    }
    if (tally_ != nullptr) {
        tally_->count(outcome.transition, outcome.verdict, outcome.rule);
    }
    if (record_ != nullptr) {
        outcome.firstCall = nextId(record_->calls);
        record_->outcomes.push_back(outcome);
    }
    if (outcome.verdict != Verdict::Unchanged) {
        countCallback();
    }
    if (outcome.rule != none && outcome.by == Decider::Table) {
        run(program_->rules[outcome.rule].actions);
    }
}

model::Ruling Interpreter::consultTable(const Selected& selected) {
    const compiler::Transition& transition = *selected.transition;
    const model::DelegateTable& table = program_->structure->table();
    const StateId proposed = transition.proposed != none ? transition.proposed : leadsTo(transition.target);
    oldState_ = selected.from;
    RuleId rule = transition.firstRule ? *transition.firstRule : table.nextRule(selected.from, proposed);
    for (; rule != none; rule = table.nextRule(selected.from, proposed, rule + 1)) {
        if (tally_ != nullptr) {
            ++tally_->rules[rule].tests;
        }
        if (program_->rules[rule].condition == none) {
            break;
        }
        const bool holds = expr::isTrue(evaluate(program_->rules[rule].condition));
        if (inquiry_ != nullptr) {
            addRuleTest(rule, holds);
        }
        if (holds) {
            break;
        }
    }
    return table.apply(rule, selected.from, proposed, [this](StateId state) { return leadsTo(state); });
}

void Interpreter::consultHost(const model::Ruling& ruling, Outcome& outcome) const {
    Decision<StateId>& decision = outcome;
    decision = ruling.decision;
    outcome.rule = ruling.rule;
    outcome.target = ruling.target;
    outcome.asked = decision.verdict != Verdict::Reject ? decision.to : none;
    if (outcome.asked == none || host_ == nullptr) {
        return;
    }
    const Answer answer = (*host_)(decision.from, decision.to);
    if (const StateId* state = std::get_if<StateId>(&answer); state == nullptr) {
        decision = applyAnswer(decision, std::get<bool>(answer));
    } else if (*state != decision.to) {
        decision = applyAnswer(decision, leadsTo(*state));
        outcome.target = *state;
    }
    if (decision.verdict != ruling.decision.verdict ||
        (decision.verdict == Verdict::Redirect && outcome.target != ruling.target)) {
        outcome.by = Decider::Host;
    }
    if (outcome.by == Decider::Table || decision.verdict == Verdict::Reject) { // The state that it named had no effect.
        outcome.target = ruling.target;
    }
}

void Interpreter::noteTaken(const compiler::Transition& transition) {
    now_.timers[transition.timer].wasTaken = true;
    if (const std::optional<Duration> cooldown = program_->timers[transition.timer].cooldown) {
        now_.timers[transition.timer].ready = now_.now + *cooldown;
    }
}

StateId Interpreter::leadsTo(StateId state) const {
    while (!program_->states[state].isLeaf()) {
        const State& passed = program_->states[state];
        state = passed.isHistory() && !now_.memories[passed.memory].empty() ? now_.memories[passed.memory].front()
                                                                            : passed.onward;
    }
    return state;
}

/// In reverse document order: from each leaf upwards, as far as the ancestors that it shares with the leaf before it.
void Interpreter::exitStates(StateId domain) {
    std::vector<StateId>& leaves = now_.leaves;
    const std::span<const StateId> exited = leavesWithin(domain);
    for (std::size_t index = exited.size(); index-- > 0;) {
        for (StateId id = exited[index]; id != domain && (index == 0 || id > exited[index - 1]);
             id = program_->states[id].parent) {
            leave(id);
        }
    }
    const auto first = leaves.begin() + (exited.data() - leaves.data());
    leaves.erase(first, first + std::ssize(exited));
}

inline void Interpreter::leave(StateId id) {
    run(program_->states[id].onExit);
    active_[id] = 0;
    if (record_ != nullptr) {
        record_->exited.push_back(id);
    }
    if (tally_ != nullptr) {
        tally_->leave(id, now_.now - now_.enteredAt[id]);
    }
}

void Interpreter::recordHistories(StateId domain) {
    StateId before = none;
    for (const StateId leaf : leavesWithin(domain)) {
        for (StateId id = leaf; id != domain && (before == none || id > before); id = program_->states[id].parent) {
            for (const StateId history : program_->states[id].histories) {
                std::vector<StateId>& memory = now_.memories[program_->states[history].memory];
                memory.clear();
                for (StateId kept : leavesWithin(id)) {
                    while (program_->states[history].kind == State::Kind::ShallowHistory &&
                           program_->states[kept].parent != id) {
                        kept = program_->states[kept].parent;
                    }
                    if (memory.empty() || memory.back() != kept) {
                        memory.push_back(kept);
                    }
                }
            }
        }
        before = leaf;
    }
}

void Interpreter::enterStates(std::span<const compiler::EntryStep> steps) {
    for (const auto [state, isDefaultActions] : steps) {
        isDefaultActions ? run(program_->state(state).defaultActions) : enter(state);
    }
}

inline void Interpreter::enter(StateId id) {
    const State& state = program_->states[id];
    active_[id] = 1;
    now_.enteredAt[id] = now_.now;
    if (std::vector<StateId>& leaves = now_.leaves; state.isLeaf()) {
        if (leaves.empty() || leaves.back() < id) {
            leaves.push_back(id);
        } else {
            leaves.insert(std::ranges::lower_bound(leaves, id), id);
        }
    }
    if (record_ != nullptr) {
        record_->entered.push_back(id);
    }
    if (tally_ != nullptr) {
        tally_->enter(id);
    }
    if (state.actsOnEntry) {
        arrive(state);
    }
}

void Interpreter::arrive(const State& state) {
    run(state.onEntry);
    startTimers(state);
    if (state.endsMachine()) {
        done_ = true;
        now_.delayed.clear();
    } else if (state.isFinal()) {
        raiseDone(program_->states[state.parent]);
    }
}

void Interpreter::startTimers(const State& state) {
    for (std::uint32_t index = state.timers.begin; index < state.timers.end; ++index) {
        const compiler::Timer& timer = program_->timers[index];
        now_.timers[index].due =
            now_.now + (timer.afterValue != none ? millisecondsOf(timer.afterValue) : timer.after.value_or(Duration{}));
        now_.timers[index].wasTaken = false;
    }
}

void Interpreter::raiseDone(const State& parent) {
    enqueue(internal_, {.due = {}, .id = 0, .name = parent.doneEvent, .fields = {}});
    if (program_->state(parent.parent).kind == State::Kind::Parallel && isInFinalState(parent.parent)) {
        enqueue(internal_, {.due = {}, .id = 0, .name = program_->states[parent.parent].doneEvent, .fields = {}});
    }
}

bool Interpreter::isInFinalState(StateId id) const {
    const State& state = program_->states[id];
    if (state.kind != State::Kind::Parallel) {
        const std::span<const StateId> leaves = leavesWithin(id);
        return leaves.size() == 1 && program_->states[leaves[0]].isFinal() && program_->states[leaves[0]].parent == id;
    }
    for (StateId region = id + 1; region < state.end; region = program_->states[region].end) {
        if (!program_->states[region].isHistory() && !isInFinalState(region)) {
            return false;
        }
    }
    return true;
}

std::span<const StateId> Interpreter::leavesWithin(StateId state) const {
    const std::vector<StateId>& leaves = now_.leaves;
    if (state == none) {
        return leaves;
    }
    const auto first = std::ranges::lower_bound(leaves, state);
    return {first, std::lower_bound(first, leaves.end(), program_->states[state].end)};
}

} // namespace tickfsm::sim
