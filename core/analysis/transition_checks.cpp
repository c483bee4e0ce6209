#include "core/analysis/checks.hpp"
#include "core/analysis/fixes.hpp"
#include "core/sim/why.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using compiler::Transition;
using Obstacle = Prospects::Obstacle;

std::vector<std::string_view> descriptorsOf(const Program& program, TransitionId id) {
    return model::descriptorsIn(program.structure->transitions()[id].events());
}

/// The compiler has dropped the plainest cases, behind the transition that is always enabled.
TransitionId shadowOf(const Outlook& outlook, TransitionId id) {
    const Program& program = outlook.program;
    if (const TransitionId sibling = outlook.prospects.ofTransition(id).sibling; sibling != none) {
        return sibling;
    }
    const auto candidates = program.state(program.transitions[id].source)
                                .reactions.on(program.events.find(descriptorsOf(program, id).front()));
    return std::ranges::find_if(candidates,
                                [&](const auto& each) { return program.transitions[each.transition].isAlwaysEnabled; })
        ->transition;
}

/// A tick whose target is already active only runs its actions, and the table is not asked.
bool mayRest(const Outlook& outlook, TransitionId id) {
    const Transition& transition = outlook.program.transitions[id];
    return transition.restsAtTarget && std::ranges::count(descriptorsOf(outlook.program, id), model::tickEvent) > 0 &&
           (outlook.program.isWithin(transition.target, transition.source) ||
            outlook.prospects.isInParallel(transition.source));
}

/// Whether the one that shadows it would still have a turn.
bool canComeFirst(const Outlook& outlook, TransitionId id) {
    const Program& program = outlook.program;
    const bool takesAllItsEvents = descriptorsOf(program, id) == descriptorsOf(program, shadowOf(outlook, id));
    const std::optional<Duration> sure = outlook.prospects.sureAfter(id);
    return !takesAllItsEvents || !sure ||
           (!program.transitions[id].isEventless && sure > outlook.prospects.sureAfter(shadowOf(outlook, id)));
}

void checkWhetherTaken(const Outlook& outlook, TransitionId id, Findings& findings) {
    const Program& program = outlook.program;
    const Prospects::OfTransition& prospect = outlook.prospects.ofTransition(id);
    std::string_view code = prospect.obstacle == Obstacle::NeverEnabled ? "never-enabled" : "shadowed";
    if (prospect.obstacle == Obstacle::None) {
        code = prospect.mayBeRejected && !prospect.mayMove() && !mayRest(outlook, id) ? "always-rejected" : "";
    }
    Finding* finding = code.empty() ? nullptr : addFor(program, id, code, findings);
    if (finding == nullptr) {
        return;
    }
    finding->message = fmt::format("{} {}", sim::describeTransition(program, id), whyNeverTaken(outlook, id));
    if (prospect.obstacle == Obstacle::None) {
        finding->fix = fixes::accept(program, id);
    } else if (prospect.obstacle == Obstacle::Sibling && canComeFirst(outlook, id)) {
        finding->fix = fixes::putBefore(program, id, shadowOf(outlook, id));
    } else {
        finding->fix = fixes::remove(*program.structure->transitions()[id].element);
    }
}

void checkElapsed(const Program& program, TransitionId id, Findings& findings) {
    const Transition& transition = program.transitions[id];
    if (transition.condition == none || transition.target == none || transition.target == transition.source ||
        transition.timer != none || transition.weight != none) {
        return;
    }
    const std::optional<Fix> fix = fixes::makeTimeout(program, id);
    const bool isPolled =
        fix && (transition.isEventless || descriptorsOf(program, id) == std::vector{model::tickEvent});
    if (Finding* finding = isPolled ? addFor(program, id, "elapsed-guard", findings) : nullptr) {
        finding->message =
            fmt::format("{} waits for elapsed(), which is only looked at when an input comes: a timeout fires on "
                        "time at any frame rate, and nextDeadline() knows of it",
                        sim::describeTransition(program, id));
        finding->fix = fix;
    }
}

} // namespace

std::string whyNeverTaken(const Outlook& outlook, TransitionId id) {
    const Program& program = outlook.program;
    const Prospects::OfTransition& prospect = outlook.prospects.ofTransition(id);
    switch (prospect.obstacle) {
    case Obstacle::NeverEnabled:
        return "is never enabled, as its condition is always false or its weight is not above 0";
    case Obstacle::Children: return "is never selected, as every state inside its source takes the event first";
    case Obstacle::Sibling:
        return fmt::format("is never selected, as {} comes first and is enabled whenever it is",
                           sim::describeTransition(program, shadowOf(outlook, id)));
    case Obstacle::None: break;
    }
    if (prospect.mayBeAccepted || (!prospect.mayBeRejected && prospect.redirects.empty())) {
        return {};
    }
    if (!prospect.redirects.empty()) {
        return "is never accepted, as the table redirects it to " + program.nameOf(prospect.redirects.front());
    }
    return prospect.rejecter != none ? fmt::format("is always rejected, by rule {}", prospect.rejecter + 1)
                                     : "is always rejected, as no rule accepts it and the table's default is to reject";
}

void checkTransitions(const Outlook& outlook, Findings& findings) {
    for (TransitionId id = 0; id < outlook.program.transitions.size(); ++id) {
        checkWhetherTaken(outlook, id, findings);
        checkElapsed(outlook.program, id, findings);
    }
}

} // namespace tickfsm::analysis
