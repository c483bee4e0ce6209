#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"

#include <algorithm>

namespace tickfsm::sim {
namespace {

/// The first weight whose running sum is above `drawn`, else the last above 0. It has no branch for chance to upset.
std::size_t winnerAt(std::span<const float> weights, float drawn) {
    std::size_t passed = 0;
    std::size_t last = 0;
    float sum = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        sum += weights[index];
        passed += sum > drawn ? 0 : 1;
        last = weights[index] > 0 ? index : last;
    }
    return std::min(passed, last);
}

} // namespace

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
        if (inquiry_ != nullptr) {
            addHiddenObstacles(eventless);
        }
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
            (isShared && std::exchange(examinedIn_[program_->slotOf(id)], selection_) == selection_)) {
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
        const compiler::Transition& transition = program_->transitions[id];
        const Cause cause = transition.isAlwaysEnabled || transition.fixedWeight > 0 ? Cause::Chosen : obstacleTo(id);
        if (cause == Cause::Chosen && transition.weight != none) {
            return draw(candidates);
        }
        note(id, cause);
        if (cause == Cause::Chosen) {
            return id;
        }
    }
    return none;
}

TransitionId Interpreter::draw(std::span<const Reaction> candidates) {
    weights_.resize(std::max(weights_.size(), candidates.size()));
    const std::span<float> weights = std::span(weights_).first(candidates.size());
    float total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const TransitionId id = candidates[index].transition;
        const compiler::Transition& transition = program_->transitions[id];
        float weight = transition.fixedWeight;
        if (!(weight > 0)) {
            const bool isEnabled = transition.weight != none && obstacleTo(id) == Cause::Chosen;
            weight = isEnabled ? static_cast<float>(evaluate(transition.weight)) : 0;
        }
        total += weights[index] = weight;
    }
    const std::optional<std::size_t> chosen = chooser_ != nullptr ? chooser_->draw(weights) : std::nullopt;
    const TransitionId winner = candidates[chosen ? *chosen : winnerAt(weights, now_.random.next() * total)].transition;
    for (std::size_t index = 0; inquiry_ != nullptr && index < weights.size(); ++index) {
        if (const TransitionId id = candidates[index].transition; program_->transitions[id].weight != none) {
            const Cause cause = obstacleTo(id);
            addFinding(id, cause == Cause::Chosen && id != winner ? Cause::LostDraw : cause, winner);
            inquiry_->findings.back().chance = weights[index] / total;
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
