#include "core/compile/linking.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/compile/entry.hpp"
#include "core/compile/reactions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::compiler {
namespace {

/// Longer entries are planned as they happen, which keeps the program linear in the chart.
constexpr std::size_t longestStaticEntry = 32;

State& stateOrRoot(Program& program, StateId id) {
    return id != none ? program.states[id] : program.root;
}

void linkStates(Program& program) {
    const auto mayBeDone = [&program](StateId id) {
        const std::string name = std::string(model::doneEvents) + program.structure->nameOf(id);
        program.events.add(name);
        program.states[id].doneEvent = program.symbols.strings.add(name);
    };
    for (StateId id = 0; id < program.states.size(); ++id) {
        State& state = program.states[id];
        if (state.isHistory()) {
            state.memory = program.historyCount++;
            if (state.onward != none) { // Else it has nothing to remember.
                stateOrRoot(program, state.parent).histories.push_back(id);
            }
        } else if (state.isFinal() && state.parent != none) {
            mayBeDone(state.parent);
            if (const StateId above = program.states[state.parent].parent;
                program.state(above).kind == State::Kind::Parallel) {
                mayBeDone(above);
            }
        }
    }
}

/// Puts each state's timers together.
void linkTimers(Program& program) {
    const auto sourceOf = [&program](const Timer& timer) { return program.transitions[timer.transition].source; };
    std::ranges::stable_sort(program.timers, {}, sourceOf);
    for (std::uint32_t index = 0; index < program.timers.size(); ++index) {
        program.transitions[program.timers[index].transition].timer = index;
        Range& timers = stateOrRoot(program, sourceOf(program.timers[index])).timers;
        timers = {timers.empty() ? index : timers.begin, index + 1};
    }
}

void linkStrings(Program& program) {
    for (const std::string& event : program.events.names()) {
        program.stringOfEvent.push_back(program.symbols.strings.add(event));
    }
    for (const std::string& text : program.symbols.strings.names()) {
        program.eventOfString.push_back(program.events.resolve(text));
        program.delayOfString.push_back(parseDuration(text).value_or(Duration{}));
    }
}

void linkTransition(Program& program, TransitionId id, EntryPlanner& planner) {
    Transition& transition = program.transitions[id];
    const std::span<const StateId> targets = transition.targets.of(program.targets);
    if (targets.empty()) {
        return;
    }
    const StateId source = transition.source;
    const bool isInternal =
        trimmed(program.structure->transitions()[id].element->value({"type"})) == "internal" &&
        program.state(source).kind == State::Kind::Compound &&
        std::ranges::all_of(targets, [&](StateId target) { return program.structure->isInside(target, source); });
    transition.domain = isInternal ? source : program.domainOf(source, targets);
    transition.restsAtTarget = targets.size() == 1 && !program.structure->isInside(source, transition.target);

    const std::span<const EntryStep> entry = planner.planStatically(transition.domain, targets, longestStaticEntry);
    transition.entry.begin = nextId(program.entrySteps);
    program.entrySteps.insert(program.entrySteps.end(), entry.begin(), entry.end());
    transition.entry.end = nextId(program.entrySteps);
    if (!entry.empty()) {
        transition.proposed = program.structure->leadsTo(transition.target);
        if (program.state(source).isLeaf() || program.rules.empty()) {
            transition.firstRule = program.structure->table().nextRule(source, transition.proposed);
            transition.passesFreely = transition.firstRule == none &&
                                      program.structure->table().fallback() == Verdict::Accept &&
                                      transition.timer == none;
        }
    }
}

} // namespace

void link(Program& program, Reporter& reporter) {
    linkStates(program);
    linkTimers(program);
    linkStrings(program);
    if (!compileReactions(program)) {
        reporter.setSubject(Key::None);
        reporter.mistake(
            program.structure->chart().root(), {},
            fmt::format("transitions match events in more than the limit of {} ways: use fewer * and dotted prefixes",
                        limits::reactions));
    }
    EntryPlanner planner(program);
    for (TransitionId transition = 0; transition < program.transitions.size(); ++transition) {
        linkTransition(program, transition, planner);
    }
}

} // namespace tickfsm::compiler
