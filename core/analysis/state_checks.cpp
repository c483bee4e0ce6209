#include "core/analysis/checks.hpp"
#include "core/analysis/fixes.hpp"
#include "core/sim/why.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

using compiler::Program;

/// A transition into the state from outside, if possible from one that can be entered. `none` if there is none.
TransitionId wayInto(const Outlook& outlook, StateId state) {
    const Program& program = outlook.program;
    TransitionId found = none;
    for (TransitionId id = 0; id < program.transitions.size(); ++id) {
        const compiler::Transition& transition = program.transitions[id];
        const auto isInside = [&](StateId each) { return each != none && program.isWithin(each, state); };
        if (!isInside(transition.source) && std::ranges::any_of(transition.targets.of(program.targets), isInside) &&
            (found == none || outlook.reach.mayBeEntered(transition.source))) {
            found = id;
        }
    }
    return found;
}

bool isRefused(const Prospects::OfTransition& prospect) {
    return prospect.obstacle == Prospects::Obstacle::None && prospect.mayBeRejected && !prospect.mayMove();
}

bool inheritsAny(const Program& program, StateId state) {
    const StateId parent = program.states[state].parent;
    const compiler::Reactions& reactions = program.state(parent).reactions;
    return !reactions.byEvent.empty() || !reactions.eventless.empty() ||
           (parent != none && inheritsAny(program, parent));
}

void explainStuck(const Outlook& outlook, StateId leaf, Finding& finding) {
    const Program& program = outlook.program;
    std::vector<TransitionId> ways = program.structure->transitionsFrom(leaf);
    std::erase_if(ways, [&](TransitionId id) {
        return program.transitions[id].target == none ||
               outlook.prospects.leafOf(program.transitions[id].target) == leaf;
    });
    finding.message = program.nameOf(leaf) + " cannot be left: ";
    if (ways.empty()) {
        finding.message += inheritsAny(program, leaf) ? "no transition that can be taken there leads out of it"
                                                      : "no transition leads out of it";
        finding.fix = fixes::makeFinal(program, leaf);
        return;
    }
    finding.message +=
        fmt::format("{} {}{}", sim::describeTransition(program, ways.front()), whyNeverTaken(outlook, ways.front()),
                    ways.size() > 1 ? ", and no other way out can be taken either" : "");
    if (isRefused(outlook.prospects.ofTransition(ways.front()))) {
        finding.fix = fixes::accept(program, ways.front());
    }
}

} // namespace

std::string whyUnreachable(const Outlook& outlook, StateId state) {
    const Program& program = outlook.program;
    const std::string start = program.nameOf(state) + " can never be reached: ";
    if (const StateId parent = program.states[state].parent; !outlook.reach.mayBeEntered(parent)) {
        return start + fmt::format("it is in {}, which cannot be", program.nameOf(parent));
    }
    const TransitionId way = wayInto(outlook, state);
    if (way == none) {
        return start + "no transition leads to it";
    }
    if (const StateId source = program.transitions[way].source; !outlook.reach.mayBeEntered(source)) {
        return start + fmt::format("only states that cannot be reached lead to it, such as {}", program.nameOf(source));
    }
    return start + fmt::format("{} {}", sim::describeTransition(program, way), whyNeverTaken(outlook, way));
}

void addUnreachable(const Outlook& outlook, StateId state, Findings& findings) {
    const model::Structure& structure = *outlook.program.structure;
    if (Finding* finding = findings.add(structure, "unreachable", structure.elementOf(state), state)) {
        finding->message = whyUnreachable(outlook, state);
        if (const TransitionId way = wayInto(outlook, state);
            way != none && isRefused(outlook.prospects.ofTransition(way))) {
            finding->fix = fixes::accept(outlook.program, way);
        }
    }
}

void checkStates(const Outlook& outlook, Findings& findings) {
    const auto& [program, prospects, reach] = outlook;
    for (StateId id = 0; id < program.states.size(); ++id) {
        const compiler::State& state = program.states[id];
        if (!state.isHistory() && !reach.mayBeEntered(id) && reach.mayBeEntered(state.parent)) {
            addUnreachable(outlook, id, findings);
        }
        if (state.isLeaf() && !state.isFinal() && !reach.isPermanent(id) && !reach.mayBeLeft(id)) {
            if (Finding* finding = findings.add(*program.structure, "stuck", program.structure->elementOf(id), id)) {
                explainStuck(outlook, id, *finding);
            }
        }
    }
}

} // namespace tickfsm::analysis
