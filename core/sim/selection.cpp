#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"

#include <algorithm>

namespace tickfsm::sim {

template <bool eventless>
bool Interpreter::step(EventId event) {
    const bool isShared = now_.leaves.size() > 1;
    selected_.clear();
    ++selection_;
    if (inquiry_ != nullptr) {
        beginSelection(eventless);
    }
    for (const StateId leaf : now_.leaves) {
        const compiler::Transition* transition = selectFor<eventless>(leaf, event, isShared);
        if (transition == nullptr) {
            continue;
        }
        const bool isTick = !eventless && event == compiler::EventNames::tick;
        const bool rests =
            transition->target == none || (isTick && transition->restsAtTarget && isActive(transition->target));
        if (!isShared && !rests && isFree(*transition)) {
            takeFreely(*transition);
            return true;
        }
        addUnlessPreempted({transition, leaf, transition->domain, !rests});
    }
    if (!selected_.empty()) {
        microstep();
    }
    return !selected_.empty();
}

template bool Interpreter::step<false>(EventId event);
template bool Interpreter::step<true>(EventId event);

template <bool eventless>
const compiler::Transition* Interpreter::selectFor(StateId leaf, EventId event, bool isShared) {
    for (StateId id = leaf;; id = program_->states[id].parent) {
        const compiler::State& state = program_->state(id);
        // Leaves share what an ancestor has chosen, and its draw.
        if ((eventless && !state.reachesEventless) ||
            (isShared &&
             std::exchange(examinedIn_[std::min<std::size_t>(id, active_.size())], selection_) == selection_)) {
            return nullptr;
        }
        const TransitionId chosen = choose(eventless ? state.reactions.eventless : state.reactions.on(event));
        if (chosen != none || id == none) {
            return chosen != none ? &program_->transitions[chosen] : nullptr;
        }
    }
}

TransitionId Interpreter::choose(std::span<const Reaction> candidates) {
    for (; !candidates.empty(); candidates = candidates.subspan(1)) {
        const TransitionId id = candidates.front().transition;
        const Cause cause = program_->transitions[id].isAlwaysEnabled ? Cause::Chosen : obstacleTo(id);
        if (cause == Cause::Chosen && program_->transitions[id].weight != none) {
            return draw(candidates);
        }
        note(id, cause);
        if (cause == Cause::Chosen) {
            return id;
        }
    }
    return none;
}

/// Conditions and weights change nothing, so they can be worked out again in place of being kept.
TransitionId Interpreter::draw(std::span<const Reaction> candidates) {
    const auto weightOf = [this](const Reaction& candidate) {
        const expr::ExprId weight = program_->transitions[candidate.transition].weight;
        return weight != none && obstacleTo(candidate.transition) == Cause::Chosen
                   ? static_cast<float>(evaluate(weight))
                   : 0;
    };
    float total = 0;
    for (const Reaction& candidate : candidates) {
        total += weightOf(candidate);
    }
    const float drawn = now_.random.next() * total;
    float sum = 0;
    TransitionId winner = none;
    for (auto candidate = candidates.begin(); candidate != candidates.end() && !(sum > drawn); ++candidate) {
        const float weight = weightOf(*candidate);
        sum += weight;
        winner = weight > 0 ? candidate->transition : winner;
    }
    for (const Reaction& candidate : inquiry_ != nullptr ? candidates : std::span<const Reaction>{}) {
        if (const TransitionId id = candidate.transition; program_->transitions[id].weight != none) {
            const Cause cause = obstacleTo(id);
            addFinding(id, cause == Cause::Chosen && id != winner ? Cause::LostDraw : cause, winner);
            inquiry_->findings.back().chance = weightOf(candidate) / total;
        }
    }
    return winner;
}

Cause Interpreter::obstacleTo(TransitionId id) {
    const compiler::Transition& transition = program_->transitions[id];
    if (transition.isEventless && rejectedIn_[id] == moment_) {
        return Cause::JustRejected;
    }
    if (transition.timer != none) {
        const auto [due, ready, wasTaken] = now_.timers[transition.timer];
        if (now_.now < due || now_.now < ready) {
            return now_.now < due ? Cause::TooEarly : Cause::CoolingDown;
        }
        if (wasTaken && transition.isEventless && !program_->timers[transition.timer].cooldown) {
            return Cause::Spent;
        }
    }
    if (transition.condition != none && !expr::isTrue(evaluate(transition.condition))) {
        return Cause::GuardFalse;
    }
    return transition.weight == none || evaluate(transition.weight) > 0 ? Cause::Chosen : Cause::NoWeight;
}

/// SCXML's removeConflictingTransitions. The domains of those kept so far are apart and in document order, so the ones
/// in conflict are the last.
void Interpreter::addUnlessPreempted(const Selected& candidate) {
    auto rivals = selected_.end();
    for (auto other = selected_.end(); candidate.moves && other != selected_.begin();) {
        if ((--other)->moves) {
            if (!conflict(candidate, *other)) {
                break;
            }
            if (!program_->structure->isInside(candidate.transition->source, other->transition->source)) {
                note(idOf(candidate), Cause::LostConflict, idOf(*other));
                return;
            }
            rivals = other;
        }
    }
    if (rivals != selected_.end()) {
        const auto loses = [&](const Selected& rival) {
            if (rival.moves) {
                note(idOf(rival), Cause::LostConflict, idOf(candidate));
            }
            return rival.moves;
        };
        selected_.erase(std::remove_if(rivals, selected_.end(), loses), selected_.end());
    }
    selected_.push_back(candidate);
}

/// Two transitions exit a state in common exactly if one's domain holds the other's.
bool Interpreter::conflict(const Selected& one, const Selected& other) const {
    return one.moves && other.moves &&
           (program_->isWithin(one.domain, other.domain) || program_->isWithin(other.domain, one.domain));
}

} // namespace tickfsm::sim
