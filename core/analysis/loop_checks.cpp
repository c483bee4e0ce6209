#include "core/analysis/checks.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

/// A transition that is taken at once whenever a leaf is active, and the leaf that it surely comes to.
struct Hop {
    TransitionId transition = none;
    StateId to = none;
};

Hop hopFrom(const Outlook& outlook, StateId leaf) {
    const auto& [program, prospects, reach] = outlook;
    const compiler::State& state = program.states[leaf];
    if (!state.isLeaf() || !state.reachesEventless || state.endsMachine() || reach.mayBeInterrupted(leaf)) {
        return {};
    }
    StateId source = leaf;
    while (program.state(source).reactions.eventless.empty()) {
        source = program.states[source].parent;
    }
    const TransitionId id = program.state(source).reactions.eventless.front().transition;
    const compiler::Transition& transition = program.transitions[id];
    if (transition.timer != none || transition.weight != none || prospects.sureAfter(id) != Duration{}) {
        return {};
    }
    if (transition.target == none) {
        return {id, leaf};
    }
    const Prospects::OfTransition& prospect = prospects.ofTransition(id);
    if (prospect.redirects.size() + (prospect.mayBeAccepted ? 1 : 0) != 1) {
        return {};
    }
    return {id, prospects.leafOf(prospect.mayBeAccepted ? transition.target : prospect.redirects.front())};
}

void addLoop(const Outlook& outlook, StateId first, Findings& findings) {
    constexpr std::size_t mostNamed = 6;
    const compiler::Program& program = outlook.program;
    if (Finding* finding = addFor(program, hopFrom(outlook, first).transition, "loop", findings)) {
        std::vector<std::string> names{program.nameOf(first)};
        StateId leaf = hopFrom(outlook, first).to;
        for (; leaf != first && names.size() < mostNamed; leaf = hopFrom(outlook, leaf).to) {
            names.push_back(program.nameOf(leaf));
        }
        finding->message =
            fmt::format("{} → {} never comes to rest, as nothing in it waits for an event, a condition or a time",
                        join(names, " → "), leaf == first ? names.front() : "…");
    }
}

} // namespace

void checkLoops(const Outlook& outlook, Findings& findings) {
    std::vector<StateId> passedFrom(outlook.program.states.size(), none);
    for (StateId start = 0; start < passedFrom.size(); ++start) {
        StateId leaf = start;
        for (; leaf != none && passedFrom[leaf] == none; leaf = hopFrom(outlook, leaf).to) {
            passedFrom[leaf] = start;
        }
        if (leaf != none && passedFrom[leaf] == start) {
            addLoop(outlook, leaf, findings);
        }
    }
}

} // namespace tickfsm::analysis
