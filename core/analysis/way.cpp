#include "core/analysis/way.hpp"

#include "core/analysis/checks.hpp"
#include "core/analysis/witness.hpp"
#include "core/base/text.hpp"
#include "core/sim/why.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

using compiler::Program;

struct Found {
    std::optional<Witness> witness;
    /// Why there is none. Empty if there can be none.
    std::string doubt;
};

Found searchFor(const Relevance& relevance, const Goal& goal, const Bounds& bounds, const Progress& progress) {
    Search search(relevance, bounds, progress);
    const auto [found, ending] = lookFor(goal, search);
    if (found) {
        return {witnessOf(relevance, search.movesThrough(*found), goal, progress),
                "the way there is too long, or needs draws that no seed was found for"};
    }
    if (ending == Ending::Enough) {
        return {{}, "if so, it " + search.whyBeyondScenarios()};
    }
    return {{}, ending != Ending::Complete ? whyCutShort(ending, bounds) : join(search.describeSamples(), "; ")};
}

/// If the chart cannot get there by itself, variables that it never assigns are likely the host's to write.
Found findWay(const Program& program, const Goal& goal, const Bounds& bounds, const Progress& progress) {
    const Relevance alone(program, false);
    const Found found = searchFor(alone, goal, bounds, progress);
    return found.witness || alone.constants().empty() ? found
                                                      : searchFor(Relevance(program, true), goal, bounds, progress);
}

Way describe(Found found, std::string_view place, std::string_view what) {
    if (!found.witness) {
        return {{},
                found.doubt.empty()
                    ? fmt::format("No way leads to {}: guards, rules or timers block each one.", place)
                    : fmt::format("No way to {} was found, though there may be one: {}.", place, found.doubt)};
    }
    const std::size_t length = found.witness->length;
    const std::string when = length == 0 ? "at the start" : "after " + countOf(length, "input");
    const std::string_view quality =
        found.witness->isShortest ? "The shortest way" : "A way, but not the shortest, which needs too much luck";
    return {std::move(found.witness), fmt::format("{}: {} is {} {}.", quality, place, what, when)};
}

} // namespace

Way wayToState(const Program& program, StateId state, const Bounds& bounds, const Progress& progress) {
    if (const Outlook outlook(program); !outlook.reach.mayBeEntered(state)) {
        return {{}, whyUnreachable(outlook, state) + '.'};
    }
    const Goal entering = [state](const sim::Record& record, std::string_view) {
        return std::ranges::count(record.entered, state) > 0;
    };
    return describe(findWay(program, entering, bounds, progress), program.nameOf(state), "entered");
}

Way wayToTransition(const Program& program, TransitionId transition, const Bounds& bounds, const Progress& progress) {
    const Outlook outlook(program);
    const std::string name = sim::describeTransition(program, transition);
    if (const StateId source = program.transitions[transition].source; !outlook.reach.mayBeEntered(source)) {
        return {{}, whyUnreachable(outlook, source) + '.'};
    }
    if (outlook.prospects.ofTransition(transition).obstacle != Prospects::Obstacle::None) {
        return {{}, fmt::format("{} {}.", name, whyNeverTaken(outlook, transition))};
    }
    const auto selecting = [transition](bool mustBeTaken) -> Goal {
        return [=](const sim::Record& record, std::string_view) {
            return std::ranges::any_of(record.outcomes, [&](const sim::Outcome& outcome) {
                const bool isTaken = outcome.verdict == Verdict::Accept || outcome.verdict == Verdict::Unchanged;
                return outcome.transition == transition && (isTaken || !mustBeTaken);
            });
        };
    };
    if (whyNeverTaken(outlook, transition).empty()) {
        if (Found taken = findWay(program, selecting(true), bounds, progress); taken.witness || !taken.doubt.empty()) {
            return describe(std::move(taken), name, "taken");
        }
    }
    return describe(findWay(program, selecting(false), bounds, progress), name, "never accepted, but proposed");
}

} // namespace tickfsm::analysis
