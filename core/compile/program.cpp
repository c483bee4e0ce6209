#include "core/compile/program.hpp"

#include <algorithm>

namespace tickfsm::compiler {

TransitionId Reactions::select(EventId event) const {
    const auto found = std::ranges::lower_bound(byEvent, event, {}, &Reaction::event);
    if (found != byEvent.end() && found->event == event) {
        return found->transition;
    }
    return event == EventNames::tick ? none : otherwise;
}

void EventNames::add(std::string_view name) {
    if (!ids_.contains(name)) {
        ids_.emplace(name, nextId(names_));
        names_.emplace_back(name);
    }
}

EventId EventNames::resolve(std::string_view name) const {
    while (true) {
        if (const auto found = ids_.find(name); found != ids_.end()) {
            return found->second;
        }
        const std::size_t dot = name.rfind('.');
        if (dot == std::string_view::npos) {
            return none;
        }
        name = name.substr(0, dot);
    }
}

std::vector<EventId> EventNames::startingWith(std::string_view prefix) const {
    std::vector<EventId> events{resolve(prefix)};
    const std::string dotted = std::string(prefix) + '.';
    for (auto entry = ids_.lower_bound(dotted); entry != ids_.end() && entry->first.starts_with(dotted); ++entry) {
        events.push_back(entry->second);
    }
    return events;
}

TransitionId Program::select(StateId state, EventId event) const {
    const TransitionId own = states[state].reactions.select(event);
    return own != none ? own : everyState.select(event);
}

model::Ruling Program::rulingOn(TransitionId transition, StateId from) const {
    const Transition& drawn = transitions[transition];
    return drawn.source != none ? drawn.ruling : structure->table().rule(from, drawn.target);
}

Actions Program::actionsOf(const model::Ruling& ruling) const {
    return ruling.rule != none ? ruleActions[ruling.rule] : Actions{};
}

} // namespace tickfsm::compiler
