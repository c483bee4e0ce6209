#include "core/codegen/blueprint.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::codegen {
namespace {

using compiler::Program;
using compiler::State;
using expr::Op;

bool hasOp(const Program& program, Op op) {
    // A header does not check invariants, so it does not pay for them.
    const compiler::Range own{0, program.invariants.empty() ? nextId(program.code) : program.invariants[0].code.begin};
    return std::ranges::count(own.of(program.code), op, &expr::Node::op) > 0;
}

void noteStates(const Program& program, const Places& places, Sheet& sheet) {
    const auto anyState = [&](const auto& has) { return std::ranges::any_of(program.states, has); };
    sheet.use("nested", !std::ranges::all_of(program.states, &State::isLeaf));
    sheet.use("parallel", places.of(none).width > 1);
    sheet.use("histories", program.historyCount > 0);
    sheet.use("finals", anyState(&State::endsMachine));
    sheet.use("tickActions", program.hasTickActions);
    sheet.use("eventless", program.hasEventless);
}

void noteEvents(const Program& program, Sheet& sheet) {
    for (const compiler::Send& send : program.sends) {
        const expr::Node& name = program.code[send.name];
        sheet.use("delays", send.delayValue != none || send.delay > Duration{});
        sheet.use("sendsTick",
                  name.op != Op::Constant ||
                      program.eventOfString[static_cast<expr::StringId>(name.constant)] == compiler::EventNames::tick);
    }
    const auto takesAny = [](const State& state) { return state.reactions.first(none) != none; };
    sheet.use("fields", !program.symbols.fields.empty());
    sheet.use("eventNames", hasOp(program, Op::EventName));
    sheet.use("lastEvent", sheet.uses("eventNames") || hasOp(program, Op::Field));
    sheet.use("events", program.events.names().size() > 1 || !program.sends.empty() || sheet.uses("fields") ||
                            sheet.uses("lastEvent") || takesAny(program.root) ||
                            std::ranges::any_of(program.states, takesAny));
    const auto cancels = [](const compiler::Action& action) { return action.kind == compiler::Action::Kind::Cancel; };
    sheet.use("cancels", sheet.uses("delays") && std::ranges::any_of(program.actions, cancels));
    sheet.use("strings", sheet.uses("cancels") || sheet.uses("eventNames"));
    sheet.use("settles", sheet.uses("events") || program.hasEventless);
}

void noteTime(const Program& program, const Roles& roles, Sheet& sheet) {
    for (const compiler::Timer& timer : program.timers) {
        const compiler::Transition& transition = program.transitions[timer.transition];
        sheet.use("timers", roles.keepsTimer(timer.transition));
        sheet.use("timeouts", transition.isEventless);
        sheet.use("entryTimes", timer.after && transition.source != none);
    }
    sheet.use("entryTimes", hasOp(program, Op::Elapsed));
    sheet.use("deadlines", sheet.uses("timeouts") || sheet.uses("delays"));
    sheet.use("clock", !program.timers.empty() || sheet.uses("delays") || sheet.uses("entryTimes"));
}

void noteTransitions(const Program& program, const Roles& roles, Sheet& sheet) {
    for (const TransitionId id : roles.named()) {
        sheet.use("transitions");
        sheet.use("steps", roles.isShared(id));
        sheet.use("rejections", program.transitions[id].isEventless && program.transitions[id].target != none);
    }
    sheet.use("work", sheet.uses("events") || sheet.uses("steps") || sheet.uses("rejections"));
}

std::set<StateId> statesAskedAboutInActions(const Program& program) {
    std::set<StateId> states;
    const VisitNode note = [&](const expr::Node& node) {
        if (node.op == Op::In) {
            states.insert(node.first);
        }
    };
    forEachNode(program, compiler::Actions{0, nextId(program.actions)}, note);
    for (const compiler::Timer& timer : program.timers) {
        forEachNode(program.code, timer.afterValue, note);
    }
    return states;
}

} // namespace

void forEachNode(const Program& program, compiler::Actions actions, const VisitNode& visit) {
    for (const compiler::Action& action : actions.of(program.actions)) {
        program.forEachExpression(action, [&](expr::ExprId id) { forEachNode(program.code, id, visit); });
    }
}

std::string Blueprint::delegateCall(std::string_view member, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), sheet.uses("crowd") ? 1 : 0, "Agent{agent}...");
    return fmt::format("delegate.{}({})", member, join(arguments, ", "));
}

Blueprint::Blueprint(const Program& compiled, const Options& options)
    : program(compiled), names(program, options), places(program), roles(program, places),
      transitionNames(program.transitions.size()), flagged(statesAskedAboutInActions(program)) {
    sheet.use("crowd", options.withCrowd);
    noteStates(program, places, sheet);
    noteEvents(program, sheet);
    noteTime(program, roles, sheet);
    noteTransitions(program, roles, sheet);

    std::vector<std::string> described;
    for (const TransitionId id : roles.named()) {
        const compiler::Transition& named = program.transitions[id];
        described.push_back((named.source != none ? names.states[named.source] : "anywhere") + '_' +
                            (named.target != none ? names.states[named.target] : "stays"));
    }
    described = identifiersFor(described);
    for (std::size_t index = 0; index < described.size(); ++index) {
        transitionNames[roles.named()[index]] = described[index];
    }
}

} // namespace tickfsm::codegen
