#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"

#include <set>

namespace tickfsm::sim {

void Interpreter::beginSelection(bool isEventless) {
    inquiry_->selections.push_back({isEventless ? std::nullopt : std::optional{now_.eventName}, now_.now, now_.leaves,
                                    nextId(inquiry_->findings), nextId(record_->microsteps)});
}

void Interpreter::addFinding(TransitionId id, Cause cause, TransitionId rival) {
    const compiler::Transition& transition = program_->transitions[id];
    Inquiry::Finding finding{.transition = id, .cause = cause, .rival = rival};
    if (cause == Cause::TooEarly || cause == Cause::CoolingDown) {
        const Snapshot::Timer& timer = now_.timers[transition.timer];
        finding.left = (cause == Cause::TooEarly ? timer.due : timer.ready) - now_.now;
    }
    finding.readings.begin = nextId(inquiry_->readings);
    addReadings(cause == Cause::NoWeight ? transition.weight : transition.condition);
    finding.readings.end = nextId(inquiry_->readings);
    inquiry_->findings.push_back(finding);
}

void Interpreter::addHiddenObstacles(bool isEventless) {
    std::set<TransitionId> found;
    for (const Inquiry::Finding& finding :
         std::span(inquiry_->findings).subspan(inquiry_->selections.back().firstFinding)) {
        found.insert(finding.transition);
    }
    std::set<StateId> active{none};
    for (StateId state : now_.leaves) {
        while (active.insert(state).second) {
            state = program_->states[state].parent;
        }
    }
    for (const StateId state : active) {
        // The reactions lack those that are always shadowed.
        for (const TransitionId id : program_->structure->transitionsFrom(state)) {
            const bool isHidden = program_->transitions[id].isEventless == isEventless && !found.contains(id);
            if (const Cause cause = isHidden ? obstacleTo(id) : Cause::Chosen; cause != Cause::Chosen) {
                addFinding(id, cause, none);
                inquiry_->findings.back().hadTurn = false;
            }
        }
    }
}

void Interpreter::addRuleTest(RuleId rule, bool holds) {
    const std::uint32_t begin = nextId(inquiry_->readings);
    addReadings(program_->rules[rule].condition);
    inquiry_->ruleTests.push_back({nextId(record_->outcomes), rule, holds, {begin, nextId(inquiry_->readings)}});
}

/// An operand that `&&` or `?:` skips is not read, so these are the values that mattered.
void Interpreter::addReadings(expr::ExprId id) {
    const auto readAndTell = [this](const expr::Node& node) {
        const Value value = node.op == expr::Op::Variable ? now_.values[node.first] : read(node);
        inquiry_->readings.push_back({node, value});
        return value;
    };
    if (id != none) {
        expr::evaluate(program_->code, id, readAndTell);
    }
}

} // namespace tickfsm::sim
