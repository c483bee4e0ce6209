#include "core/compile/reactions.hpp"

#include "core/base/limits.hpp"
#include "core/expr/evaluate.hpp"

#include <algorithm>

namespace tickfsm::compiler {
namespace {

using Reaction = Reactions::Reaction;

/// A `*` joins the list of each event that the state names too, so that one list has all of an event's candidates.
void mergeWildcards(std::vector<Reaction>& reactions, std::size_t& count) {
    const auto order = [](const Reaction& each) { return std::pair{each.event, each.transition}; };
    std::ranges::sort(reactions, {}, order);
    const auto named =
        static_cast<std::size_t>(std::ranges::lower_bound(reactions, none, {}, &Reaction::event) - reactions.begin());
    const std::size_t all = reactions.size();
    for (std::size_t index = 0; index < named; ++index) {
        const EventId event = reactions[index].event;
        const bool isNewEvent = event != EventNames::tick && (index == 0 || reactions[index - 1].event != event);
        for (std::size_t wildcard = named; isNewEvent && wildcard < all && ++count <= limits::reactions; ++wildcard) {
            reactions.push_back({event, reactions[wildcard].transition});
        }
    }
    std::ranges::sort(reactions, {}, order);
    reactions.erase(std::ranges::unique(reactions, {}, order).begin(), reactions.end());
}

/// After one that is always enabled, a transition is reached only as part of a draw that began before.
void dropShadowed(Program& program, std::vector<Reaction>& reactions) {
    std::optional<EventId> event;
    bool isSettled = false;
    bool mayDraw = false;
    std::erase_if(reactions, [&](const Reaction& reaction) {
        if (std::exchange(event, reaction.event) != reaction.event) {
            isSettled = mayDraw = false;
        }
        Transition& transition = program.transitions[reaction.transition];
        const bool isWeighted = transition.weight != none;
        const bool isReached = !isSettled || (mayDraw && isWeighted);
        mayDraw = mayDraw || (isWeighted && !isSettled);
        isSettled = isSettled || transition.isAlwaysEnabled;
        transition.shadowed = transition.shadowed && !isReached;
        return !isReached;
    });
}

void addReactions(Program& program, TransitionId id, std::size_t& count) {
    Transition& transition = program.transitions[id];
    State& source = transition.source != none ? program.states[transition.source] : program.root;
    transition.shadowed = !transition.isEventless && !source.isHistory();
    if (!transition.isEventless && transition.condition == none && transition.timer == none) {
        transition.isAlwaysEnabled = transition.weight == none;
        transition.fixedWeight = transition.weight != none
                                     ? static_cast<float>(expr::constantOf(program.code, transition.weight).value_or(0))
                                     : 0;
    }
    if (source.isHistory() || source.isFinal()) {
        return;
    }
    if (transition.isEventless) {
        source.reactions.eventless.push_back({none, id});
    }
    for (const std::string_view descriptor : model::descriptorsIn(program.structure->transitions()[id].events())) {
        for (const EventId event : program.events.matchedBy(descriptor)) {
            source.reactions.byEvent.push_back({event, id});
            ++count;
        }
        if (count > limits::reactions) {
            return;
        }
    }
}

} // namespace

bool compileReactions(Program& program) {
    std::size_t count = 0;
    for (TransitionId id = 0; id < program.transitions.size() && count <= limits::reactions; ++id) {
        addReactions(program, id, count);
    }
    const auto finish = [&](State& state, const State& parent) {
        mergeWildcards(state.reactions.byEvent, count);
        dropShadowed(program, state.reactions.byEvent);
        state.reactions.tickCount =
            static_cast<std::uint32_t>(std::ranges::count(state.reactions.byEvent, EventNames::tick, &Reaction::event));
        state.actsOnEntry = !state.onEntry.empty() || !state.timers.empty() || state.isFinal();
        state.reachesEventless = parent.reachesEventless || !state.reactions.eventless.empty();
        state.reachesTimers = parent.reachesTimers || !state.timers.empty();
        state.reachesTickActions = parent.reachesTickActions || !state.onTick.empty();
        program.hasEventless = program.hasEventless || state.reachesEventless;
        program.hasTickActions = program.hasTickActions || state.reachesTickActions;
    };
    finish(program.root, {});
    for (State& state : program.states) {
        finish(state, program.state(state.parent));
    }
    return count <= limits::reactions;
}

} // namespace tickfsm::compiler
