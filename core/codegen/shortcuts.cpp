#include "core/codegen/shortcuts.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

using compiler::Program;

constexpr std::size_t fewestShortcuts = 12;
/// Compilers limit the work that goes into a constant.
constexpr std::size_t mostShortcuts = 20'000;
constexpr std::size_t mostCellsForEach = 8;

/// The delegate's member that a transition calls, and then the types of its arguments. Empty if it has no actions.
using Shape = std::vector<std::string_view>;

const compiler::Call& callOf(const Program& program, const compiler::Transition& transition) {
    return program.calls[program.actions[transition.actions.begin].subject];
}

/// Nothing unless its only action is a call with literal arguments.
std::optional<Shape> shapeOf(const Blueprint& blueprint, const compiler::Transition& transition) {
    const std::span<const compiler::Action> actions = transition.actions.of(blueprint.program.actions);
    if (actions.empty()) {
        return Shape{};
    }
    if (actions.size() > 1 || actions[0].kind != compiler::Action::Kind::Call) {
        return std::nullopt;
    }
    const compiler::Call& call = callOf(blueprint.program, transition);
    if (call.isLog || !std::ranges::all_of(call.literals, &std::optional<expr::Literal>::has_value)) {
        return std::nullopt;
    }
    Shape shape{blueprint.names.members.at(call.name)};
    std::ranges::transform(call.literals, std::back_inserter(shape),
                           [](const auto& literal) { return argumentType(*literal); });
    return shape;
}

void writeList(Blueprint& blueprint, const Shape& shape, const std::vector<Candidate>& candidates) {
    std::string members;
    std::vector<std::string> arguments;
    for (std::size_t index = 1; index < shape.size(); ++index) {
        members += fmt::format("{} argument{};\n", shape[index], index);
        arguments.push_back(fmt::format("shortcut.argument{}", index));
    }
    std::string list;
    for (const Candidate& candidate : candidates) {
        const compiler::Transition& transition = blueprint.program.transitions[candidate.transition];
        std::string values;
        for (std::size_t index = 1; index < shape.size(); ++index) {
            values += ", " + argumentText(*callOf(blueprint.program, transition).literals[index - 1]);
        }
        list += fmt::format("{{{}, {}, {{true, {}{}}}}},\n", blueprint.names.state(transition.source),
                            blueprint.names.event(candidate.events.front()), blueprint.names.state(transition.proposed),
                            values);
    }
    Sheet& sheet = blueprint.sheet;
    sheet.use("shortcuts");
    sheet.use("hostAllows");
    sheet.use("shortcutArguments", !arguments.empty());
    sheet.set("shortcutMembers", members);
    sheet.set("shortcuts", list);
    sheet.set("shortcutCall", shape.empty() ? "" : blueprint.delegateCall(shape.front(), arguments) + ';');
}

} // namespace

void writeShortcuts(Blueprint& blueprint, const PassageWriter& passages) {
    const Program& program = blueprint.program;
    std::map<Shape, std::vector<Candidate>> byShape;
    std::size_t count = 0;
    for (StateId state = 0; state < program.states.size(); ++state) {
        for (const Candidate& candidate : blueprint.roles.candidatesOf(state, Trigger::Event)) {
            ++count;
            const compiler::Transition& transition = program.transitions[candidate.transition];
            const bool isCertain = transition.isAlwaysEnabled && candidate.events.size() == 1 &&
                                   program.states[state].reactions.first(candidate.events[0]) == candidate.transition;
            if (const auto shape =
                    isCertain && passages.onlyChangesLeaf(transition) ? shapeOf(blueprint, transition) : std::nullopt) {
                byShape[*shape].push_back(candidate);
            }
        }
    }
    const auto commonest = std::ranges::max_element(byShape, {}, [](const auto& entry) { return entry.second.size(); });
    const std::size_t found = commonest != byShape.end() ? commonest->second.size() : 0;
    if (found >= fewestShortcuts && found <= mostShortcuts && 2 * found >= count &&
        program.states.size() * blueprint.names.events.size() <= mostCellsForEach * found) {
        writeList(blueprint, commonest->first, commonest->second);
        for (const Candidate& candidate : commonest->second) {
            blueprint.roles.dropEventCandidate(candidate.transition);
        }
    }
}

} // namespace tickfsm::codegen
