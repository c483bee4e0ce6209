#include "core/codegen/tables.hpp"

#include "core/base/text.hpp"
#include "core/codegen/code.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/expressions.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

using compiler::Program;
using compiler::State;

std::string stateOrNone(const Blueprint& blueprint, StateId state) {
    return state != none ? blueprint.names.state(state) : "none";
}

std::string nodeOf(const Blueprint& blueprint, StateId id) {
    constexpr std::array kinds{"Atomic", "Final", "Compound", "Parallel", "ShallowHistory", "DeepHistory"};
    const Program& program = blueprint.program;
    const State& state = program.state(id);
    const Places::Of& places = blueprint.places.of(id);
    const StateId onward = id != none ? state.onward : state.defaultTargets.of(program.targets).front();
    std::string row = fmt::format(
        "{{Kind::{}, {}, {}, {}", kinds.at(static_cast<std::size_t>(state.kind)), blueprint.names.state(state.parent),
        blueprint.names.state((id != none ? state.end : nextId(program.states)) - 1), stateOrNone(blueprint, onward));
    row += blueprint.sheet.uses("parallel") ? fmt::format(", {}, {}", places.place, places.width) : "";
    row += blueprint.sheet.uses("entryTimes") ? fmt::format(", {}", places.clock) : "";
    row += blueprint.sheet.uses("histories") ? fmt::format(", {}", places.memory) : "";
    return fmt::format("{}}}, // {}\n", row, id != none ? blueprint.names.states[id] : "The root");
}

void writeStates(Blueprint& blueprint) {
    const Program& program = blueprint.program;
    std::string nodes;
    Code furtherDefaults;
    std::vector<std::string> finals;
    std::vector<std::string> histories;
    for (std::size_t index = 0; index <= program.states.size(); ++index) {
        const StateId id = index < program.states.size() ? static_cast<StateId>(index) : none;
        const State& state = program.state(id);
        const std::string name = blueprint.names.state(id);
        nodes += blueprint.sheet.uses("nested") ? nodeOf(blueprint, id) : "";
        if (state.endsMachine()) {
            finals.push_back(fmt::format("isIn({})", name));
        }
        if (state.isHistory()) {
            histories.push_back(name);
        }
        if (const std::span<const StateId> defaults = state.defaultTargets.of(program.targets); defaults.size() > 1) {
            furtherDefaults.add("if (state == {}) {{", name);
            std::ranges::for_each(
                defaults, [&](StateId target) { furtherDefaults.add("add({});", blueprint.names.state(target)); });
            furtherDefaults.add("}");
        }
    }
    blueprint.sheet.set("nodes", nodes);
    blueprint.sheet.set("furtherDefaults", furtherDefaults.text());
    blueprint.sheet.set("isDone", join(finals, " || "));
    blueprint.sheet.set("histories", join(histories, ", "));
}

void writeRoom(Blueprint& blueprint) {
    const Program& program = blueprint.program;
    const Places::Of& all = blueprint.places.of(none);
    Sheet& sheet = blueprint.sheet;
    std::vector<std::string> leaves(all.width, "none");
    leaves.front() =
        blueprint.names.state(program.structure->leadsTo(program.root.defaultTargets.of(program.targets).front()));
    sheet.set("initialLeaves", join(leaves, ", "));
    sheet.set("firstLeaf", all.width > 1 ? "leaves[0]" : "leaf");
    sheet.set("width", all.width);
    sheet.set("clockCount", all.clocks);
    sheet.set("recalledCount", blueprint.places.recalledCount());
    sheet.set("nothingRecalled", join(std::vector<std::string_view>(blueprint.places.recalledCount(), "none"), ", "));
    sheet.set("Index", unsignedTypeFor(std::max(all.clocks, blueprint.places.recalledCount())));
    sheet.set("queueCapacity", program.queueCapacity);
    sheet.set("QueueIndex", unsignedTypeFor(program.queueCapacity));
    sheet.set("period", timeText(program.period));
}

void writeTransitions(Blueprint& blueprint) {
    const Program& program = blueprint.program;
    std::string enumerators;
    std::string arrows;
    std::vector<std::string> timers;
    const std::vector<std::string> savedNames = program.timerNames();
    for (const TransitionId id : blueprint.roles.named()) {
        const compiler::Transition& transition = program.transitions[id];
        enumerators += blueprint.transitionNames[id] + ",\n";
        arrows += fmt::format("{{{}, {}, {}}},\n", blueprint.names.state(transition.source),
                              stateOrNone(blueprint, transition.target), blueprint.names.state(transition.domain));
        if (blueprint.roles.keepsTimer(id)) {
            timers.push_back(fmt::format("{{{}, {}, {}}},", stringLiteral(savedNames[transition.timer]),
                                         timeText(program.timers[transition.timer].cooldown.value_or(Duration{})),
                                         blueprint.roles.happensOnce(id)));
        }
    }
    Sheet& sheet = blueprint.sheet;
    sheet.set("transitions", enumerators);
    sheet.set("TransitionIndex", unsignedTypeFor(blueprint.roles.named().size()));
    sheet.set("arrows", arrows);
    sheet.set("timerSettings", join(timers, "\n"));
    sheet.set("timerCount", timers.size());
}

std::string stopsOf(const Blueprint& blueprint, const compiler::Timer& timer) {
    if (!blueprint.program.transitions[timer.transition].isEventless) {
        return {};
    }
    const std::string own = fmt::format("timerOf({})", blueprint.transition(timer.transition));
    std::string stops =
        timer.after ? fmt::format("stopAt({});\n", replaceAll(dueText(blueprint, timer), "self.", "")) : "";
    stops += timer.afterValue != none ? fmt::format("stopAt({}.due);\n", own) : "";
    return stops + (timer.cooldown ? fmt::format("stopAt({}.ready);\n", own) : "");
}

} // namespace

std::string dueText(const Blueprint& blueprint, const compiler::Timer& timer) {
    const StateId source = blueprint.program.transitions[timer.transition].source;
    if (!timer.after) {
        return {};
    }
    return (source != none ? fmt::format("self.enteredAt({}) + ", blueprint.names.state(source)) : "") +
           timeText(*timer.after);
}

std::string forActiveTimers(const Blueprint& blueprint, std::string_view memory,
                            const std::function<std::string(const compiler::Timer&)>& forTimer) {
    const auto statementsOf = [&](const State& state) {
        std::vector<std::string> statements;
        std::ranges::transform(state.timers.of(blueprint.program.timers), std::back_inserter(statements), forTimer);
        statements.erase(std::ranges::unique(statements).begin(), statements.end()); // As with timeouts that are drawn.
        return join(statements, "");
    };
    Cases cases;
    for (StateId state = 0; state < blueprint.program.states.size(); ++state) {
        cases.add(blueprint.names.state(state), statementsOf(blueprint.program.states[state]));
    }
    Code out;
    out.add(statementsOf(blueprint.program.root));
    out.addIf(!cases.empty(),
              fmt::format("{}forEachActive([&](State state) {{\n{}}});", memory, cases.switchOn("state").text()));
    return out.text();
}

void writeTables(Blueprint& blueprint) {
    writeStates(blueprint);
    writeRoom(blueprint);
    writeTransitions(blueprint);
    blueprint.sheet.set("stops",
                        forActiveTimers(blueprint, "", [&](const auto& timer) { return stopsOf(blueprint, timer); }));
}

} // namespace tickfsm::codegen
