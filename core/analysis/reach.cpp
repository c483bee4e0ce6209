#include "core/analysis/reach.hpp"

#include "core/compile/entry.hpp"

#include <algorithm>
#include <unordered_set>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using Kind = compiler::State::Kind;

bool hasShallowHistory(const Program& program, StateId state) {
    return std::ranges::any_of(program.state(state).histories,
                               [&](StateId history) { return program.states[history].kind == Kind::ShallowHistory; });
}

} // namespace

Reach::Reach(const Program& program, const Prospects& prospects)
    : program_(&program), prospects_(&prospects), isEntered_(program.states.size()),
      childCount_(program.states.size() + 1), shaken_(childCount_.size()), interrupted_(childCount_.size()) {
    for (const compiler::State& state : program.states) {
        childCount_[program.slotOf(state.parent)] += state.isHistory() ? 0U : 1U;
    }
    for (TransitionId id = 0; id < program.transitions.size() && prospects.holdsParallel(none); ++id) {
        if (const Prospects::OfTransition& prospect = prospects.ofTransition(id);
            prospect.obstacle == Prospects::Obstacle::None) {
            if (prospect.mayBeAccepted) {
                markBystanders(id, program.transitions[id].domain);
            }
            for (const StateId target : prospect.redirects) {
                markBystanders(id, program.domainOf(program.transitions[id].source, std::span(&target, 1)));
            }
        }
    }
    findEntered();
}

/// A history leads either along its default, or to what has been entered before.
void Reach::findEntered() {
    compiler::EntryPlanner planner(*program_);
    const compiler::EntryPlanner::Memories nothing(program_->historyCount);
    std::vector<StateId> pending{none};
    std::unordered_set<std::uint64_t> planned;
    const auto enter = [&](std::span<const compiler::EntryStep> steps) {
        for (const auto [state, isDefaultActions] : steps) {
            if (!isDefaultActions && !isEntered_[state]) {
                isEntered_[state] = true;
                pending.push_back(state);
            }
        }
    };
    const auto plan = [&](StateId domain, std::span<const StateId> targets) {
        if (targets.size() != 1 || planned.insert(pairId(domain, targets.front())).second) {
            enter(planner.plan(domain, targets, nothing));
        }
    };
    const auto follow = [&](const compiler::Reactions::Reaction& reaction) {
        const compiler::Transition& transition = program_->transitions[reaction.transition];
        const Prospects::OfTransition& prospect = prospects_->ofTransition(reaction.transition);
        if (prospect.obstacle != Prospects::Obstacle::None) {
            return;
        }
        if (prospect.mayBeAccepted) {
            transition.entry.empty() ? plan(transition.domain, transition.targets.of(program_->targets))
                                     : enter(transition.entry.of(program_->entrySteps));
        }
        for (const StateId& target : prospect.redirects) {
            plan(program_->domainOf(transition.source, std::span(&target, 1)), std::span(&target, 1));
        }
    };
    plan(none, {});
    while (!pending.empty()) {
        const StateId id = pending.back();
        pending.pop_back();
        const compiler::State& state = program_->state(id);
        std::ranges::for_each(state.reactions.byEvent, follow);
        std::ranges::for_each(state.reactions.eventless, follow);
        if (id != none && hasShallowHistory(*program_, state.parent)) {
            plan(id, {}); // It may be entered again by default, however it was at first.
        }
    }
}

void Reach::markBystanders(TransitionId id, StateId domain) {
    const compiler::Transition& transition = program_->transitions[id];
    StateId outermost = transition.source;
    bool hasBystanders = prospects_->holdsParallel(outermost);
    for (StateId state = transition.source; state != domain; state = program_->states[state].parent) {
        if (program_->states[state].kind == Kind::Parallel) {
            outermost = state;
            hasBystanders = true;
        }
    }
    if (const std::size_t slot = program_->slotOf(outermost); hasBystanders) {
        shaken_[slot] = true;
        interrupted_[slot] = interrupted_[slot] || transition.isEventless;
    }
}

bool Reach::isMarked(const std::vector<bool>& marks, StateId leaf) const {
    StateId state = leaf;
    while (state != none && !marks[state]) {
        state = program_->states[state].parent;
    }
    return prospects_->isInParallel(leaf) && marks[program_->slotOf(state)];
}

bool Reach::mayBeLeft(StateId leaf) const {
    for (StateId source = leaf;; source = program_->states[source].parent) {
        const auto leadsOut = [&](const compiler::Reactions::Reaction& each) {
            return mayLeadOutOf(each.transition, leaf);
        };
        const auto getsHereAndLeadsOut = [&](const compiler::Reactions::Reaction& each) {
            StateId below = leaf;
            while (below != source && !prospects_->takesSurely(below, each.event)) {
                below = program_->states[below].parent;
            }
            return below == source && leadsOut(each);
        };
        const compiler::Reactions& reactions = program_->state(source).reactions;
        if (std::ranges::any_of(reactions.eventless, leadsOut) ||
            std::ranges::any_of(reactions.byEvent, getsHereAndLeadsOut)) {
            return true;
        }
        if (source == none) {
            return isMarked(shaken_, leaf);
        }
    }
}

bool Reach::mayLeadOutOf(TransitionId id, StateId leaf) const {
    const Prospects::OfTransition& prospect = prospects_->ofTransition(id);
    bool leadsOut = false;
    if (prospect.obstacle == Prospects::Obstacle::None && prospect.mayMove()) {
        const bool comesBack = prospects_->leafOf(program_->transitions[id].target) == leaf;
        prospects_->forEachVerdict(
            id, leaf, [&leadsOut, comesBack](RuleId /*rule*/, Verdict verdict, StateId /*target*/) {
                leadsOut = leadsOut || verdict == Verdict::Redirect || (verdict == Verdict::Accept && !comesBack);
            });
    }
    return leadsOut;
}

bool Reach::isPermanent(StateId state) const {
    if (state == none) {
        return true;
    }
    const StateId parent = program_->states[state].parent;
    return (program_->state(parent).kind == Kind::Parallel || childCount_[program_->slotOf(parent)] == 1) &&
           isPermanent(parent);
}

} // namespace tickfsm::analysis
