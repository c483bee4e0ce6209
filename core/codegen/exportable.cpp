#include "core/codegen/header.hpp"
#include "core/compile/reporter.hpp"

#include <fmt/core.h>

namespace tickfsm::codegen {

Diagnostics checkExportable(const compiler::Program& program) {
    using model::Tag;
    const model::Structure& structure = *program.structure;
    const model::Chart& chart = structure.chart();
    compiler::Reporter reporter;
    const auto refuseIf = [&reporter](bool applies, const xml::Element& element, std::string_view what) {
        if (applies) {
            reporter.leaveOut(compiler::unsupportedIn(
                element, {}, fmt::format("{} cannot be exported as C++ by this version, only run", what)));
        }
    };
    for (StateId state = 0; state < program.states.size(); ++state) {
        refuseIf(!program.states[state].isLeaf(), structure.elementOf(state),
                 program.states[state].isHistory() ? "a history" : "a state with states in it");
    }
    for (const xml::Element* element : chart.all({Tag::Data, Tag::Query, Tag::Field})) {
        refuseIf(true, *element, '<' + element->name->written() + '>');
    }
    for (TransitionId id = 0; id < program.transitions.size(); ++id) {
        const compiler::Transition& transition = program.transitions[id];
        const xml::Element& element = *structure.transitions()[id].element;
        refuseIf(transition.condition != none, element, "a condition");
        refuseIf(transition.weight != none, element, "a weight");
        refuseIf(transition.timer != none, element, "a timer");
    }
    for (RuleId rule = 0; rule < program.rules.size(); ++rule) {
        refuseIf(structure.table().rules()[rule].isConditional(), *structure.table().rules()[rule].element,
                 "a condition");
    }
    for (const compiler::Action& action : program.actions) {
        const compiler::Call* call =
            action.kind == compiler::Action::Kind::Call ? &program.calls[action.subject] : nullptr;
        refuseIf(call == nullptr || call->isLog, *action.element, '<' + action.element->name->written() + '>');
        refuseIf(call != nullptr && !call->isLog && call->literals.size() != call->arguments.size(), *action.element,
                 "an argument that is not a literal");
    }
    return reporter.located(chart);
}

} // namespace tickfsm::codegen
