#include "core/compile/program.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace tickfsm::compiler {

std::span<const Reactions::Reaction> Reactions::search(EventId event) const {
    const auto found = std::ranges::equal_range(byEvent, event, {}, &Reaction::event);
    return found.empty() && event != none ? search(none) : std::span(found.begin(), found.end());
}

EventId EventNames::resolve(std::string_view name) const {
    while (find(name) == none && name.find('.') != std::string_view::npos) {
        name = name.substr(0, name.rfind('.'));
    }
    return find(name);
}

std::vector<EventId> EventNames::matchedBy(std::string_view descriptor) const {
    if (descriptor == "*") {
        return {none};
    }
    std::vector<EventId> events{find(descriptor)};
    const std::string dotted = std::string(descriptor) + '.';
    for (auto entry = sorted().lower_bound(dotted); entry != sorted().end() && entry->first.starts_with(dotted);
         ++entry) {
        events.push_back(entry->second);
    }
    return events;
}

StateId Program::domainOf(StateId source, std::span<const StateId> itsTargets) const {
    StateId domain = state(source).parent;
    const auto isInside = [&](StateId target) { return target != domain && isWithin(target, domain); };
    while (domain != none &&
           (states[domain].kind != State::Kind::Compound || !std::ranges::all_of(itsTargets, isInside))) {
        domain = states[domain].parent;
    }
    return domain;
}

std::vector<std::string> Program::timerNames() const {
    std::map<std::string, int> twins;
    std::vector<std::string> names;
    for (const Timer& timer : timers) {
        const model::Transition& drawn = structure->transitions()[timer.transition];
        std::string name = drawn.source != none ? nameOf(drawn.source) : "";
        name += trimmed(drawn.events()).empty() ? "" : " on " + join(splitWords(drawn.events()), " ");
        name += drawn.target != none ? " to " + nameOf(drawn.target) : "";
        const int number = ++twins[name];
        names.push_back(number > 1 ? name + " #" + std::to_string(number) : name);
    }
    return names;
}

TransitionId Program::firstReaction(StateId leaf, EventId event) const {
    const TransitionId own = state(leaf).reactions.first(event);
    return own != none || leaf == none ? own : firstReaction(states[leaf].parent, event);
}

} // namespace tickfsm::compiler
