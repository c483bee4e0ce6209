#include "core/sim/wording.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace tickfsm::sim {
namespace {

using compiler::Program;

std::string describeInput(const Program& program, const Record& record, std::string_view eventName) {
    const Input& input = record.input;
    const std::string_view name = inputName(input.kind);
    switch (input.kind) {
    case Input::Kind::Tick: return fmt::format("{} {}", name, record.ticks);
    case Input::Kind::Send:
        return fmt::format("{} {}", name, eventName.empty() ? program.events.names().at(input.subject) : eventName);
    case Input::Kind::Resume: return input.subject > 0 ? "gap" : "joined";
    default: return std::string(name);
    }
}

std::string describeWhy(const Program& program, const Outcome& outcome) {
    if (outcome.by != Decider::Table) {
        return outcome.by == Decider::Host ? "by the host" : "its redirect conflicts with another transition";
    }
    if (outcome.rule == none) {
        return outcome.verdict == Verdict::Reject ? "no rule accepts it" : "";
    }
    const model::Rule& rule = program.structure->table().rules()[outcome.rule];
    const std::string_view reason = rule.reason().empty() ? model::conditionIn(*rule.element) : rule.reason();
    if (!reason.empty()) {
        return fmt::format("rule {}: {}", outcome.rule + 1, reason);
    }
    return outcome.verdict == Verdict::Accept ? "" : fmt::format("by rule {}", outcome.rule + 1);
}

void describeOutcome(const Program& program, const Outcome& outcome, Row& row) {
    row.states = program.nameOf(outcome.from);
    row.verdict = outcome.verdict;
    switch (outcome.verdict) {
    case Verdict::Unchanged:
        row.result = "stays";
        row.why =
            program.transitions[outcome.transition].isEventless && program.transitions[outcome.transition].timer != none
                ? "a timeout"
                : "";
        return;
    case Verdict::Accept: row.result = "accepted"; break;
    case Verdict::Reject: row.result = "rejected"; break;
    case Verdict::Redirect: row.result = "redirected to " + program.nameOf(outcome.target); break;
    }
    row.states += " → " + program.nameOf(outcome.proposed);
    row.why = describeWhy(program, outcome);
}

void describeEntry(const Program& program, const Record& record, std::string_view eventName, Row& row) {
    const Input& input = record.input;
    if (!record.entered.empty()) {
        std::vector<StateId> entered = record.entered;
        entered.resize(record.microsteps.empty() ? entered.size() : record.microsteps.front().firstEntered);
        std::erase_if(entered, [&](StateId state) { return !program.states[state].isLeaf(); });
        row.states = describeStates(program, entered);
        row.result = input.kind == Input::Kind::Force ? "forced" : "entered";
        return;
    }
    row.states = describeStates(program, record.leaves);
    row.result = "stays";
    if (input.kind == Input::Kind::Resume) {
        row.result = "found";
        row.why =
            input.subject > 0 ? countOf(input.subject, "input") + " before this could not be recorded" : eventName;
    } else if (input.isTold()) {
        row.why = "it proposed the state that it is in";
    } else if (input.kind == Input::Kind::Set) {
        row.why = describeValue(program, input.subject, input.values.front());
    } else if (record.done) {
        row.why = "the machine is done";
    } else if (input.kind == Input::Kind::Send && input.subject == none) {
        row.why = describeUnknownEvent(program, eventName);
    } else if (input.kind == Input::Kind::Send ||
               (input.kind == Input::Kind::Tick && program.timers.empty() && record.calls.empty())) {
        const EventId event = input.kind == Input::Kind::Send ? input.subject : compiler::EventNames::tick;
        const bool isAwaited = std::ranges::any_of(
            record.leaves, [&](StateId leaf) { return program.firstReaction(leaf, event) != none; });
        row.why = isAwaited ? "a condition, a timer or a weight holds it back" : "no transition takes it";
    }
}

std::vector<std::string> argumentsOf(const Program& program, const Record& record, const MadeCall& made) {
    const compiler::Call& call = program.calls[made.call];
    std::vector<std::string> arguments;
    arguments.reserve(call.arguments.size());
    for (const expr::ExprId argument : call.arguments) {
        arguments.push_back(program.symbols.print(record.arguments[made.firstArgument + arguments.size()],
                                                  program.code[argument].type, !call.isLog));
    }
    return arguments;
}

} // namespace

bool hasEntryRow(Input::Kind kind, std::size_t outcomes) {
    return outcomes == 0 || kind == Input::Kind::Start || kind == Input::Kind::Force;
}

std::size_t rowCount(const Record& record) {
    return record.outcomes.size() + (hasEntryRow(record.input.kind, record.outcomes.size()) ? 1 : 0);
}

Row rowOf(const Program& program, const Record& record, std::size_t index, std::string_view eventName) {
    Row row;
    row.time = record.now;
    if (index == 0) {
        row.input = describeInput(program, record, eventName);
    }
    const std::size_t nextOutcome = index + (hasEntryRow(record.input.kind, record.outcomes.size()) ? 0 : 1);
    if (nextOutcome == 0) {
        describeEntry(program, record, eventName, row);
    } else {
        row.outcome = static_cast<std::uint32_t>(nextOutcome - 1);
        row.time =
            std::prev(std::ranges::upper_bound(record.microsteps, row.outcome, {}, &Microstep::firstOutcome))->time;
        describeOutcome(program, record.outcomes[row.outcome], row);
    }
    // A row has the calls up to the next one, so a state's tick calls follow the tick's outcome.
    const std::size_t end =
        nextOutcome < record.outcomes.size() ? record.outcomes[nextOutcome].firstCall : record.calls.size();
    for (std::size_t call = index == 0 ? 0 : record.outcomes[row.outcome].firstCall; call < end; ++call) {
        row.calls.append(row.calls.empty() ? "" : "; ").append(describeCall(program, record, record.calls[call]));
    }
    const bool listsChanges = index + 1 == rowCount(record) && record.input.kind != Input::Kind::Set;
    for (std::uint32_t variable = 0; listsChanges && variable < record.values.size(); ++variable) {
        const Value value = record.values[variable];
        if (std::bit_cast<std::uint64_t>(value) !=
            std::bit_cast<std::uint64_t>(record.valuesBefore[variable])) { // NaN too.
            row.changes.append(row.changes.empty() ? "" : "; ").append(describeValue(program, variable, value));
        }
    }
    if (index + 1 == rowCount(record) && !record.breaches.empty()) {
        row.why.append(row.why.empty() ? "breaks " : "; breaks ")
            .append(model::conditionIn(*program.invariants[record.breaches.front()].element));
    }
    return row;
}

std::string_view inputName(Input::Kind kind) {
    constexpr std::array names{"start", "tick", "wait", "send", "force", "set", "resume"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view faultName(Fault fault) {
    return fault == Fault::Loop ? "loop" : "queue-full";
}

std::string describeStates(const Program& program, std::span<const StateId> states) {
    constexpr std::size_t mostListed = 6;
    std::vector<std::string_view> names;
    for (const StateId state : states.first(std::min(states.size(), mostListed))) {
        names.emplace_back(program.nameOf(state));
    }
    return join(names, ", ") +
           (states.size() > mostListed ? fmt::format(" and {} more", states.size() - mostListed) : "");
}

std::string describeValue(const Program& program, std::uint32_t variable, Value value) {
    const auto [type, isQuery, declaration] = program.symbols.variables[variable];
    return fmt::format("{}{} = {}", program.symbols.variableNames.names()[variable], isQuery ? "()" : "",
                       program.symbols.print(value, type));
}

std::string logText(const Program& program, const Record& record, const MadeCall& log) {
    const std::string& label = program.calls[log.call].name;
    const std::string text = join(argumentsOf(program, record, log), "");
    return label + (label.empty() || text.empty() ? "" : ": ") + text;
}

std::string describeCall(const Program& program, const Record& record, const MadeCall& made) {
    const compiler::Call& call = program.calls[made.call];
    return call.isLog ? fmt::format("log \"{}\"", logText(program, record, made))
                      : fmt::format("{}({})", call.name, join(argumentsOf(program, record, made), ", "));
}

std::string describeUnknownEvent(const Program& program, std::string_view name) {
    return noSuch("event", name, program.events.views(), "the chart never mentions it");
}

std::string describeFalsehood(const Program& program, std::string_view text, std::span<const expr::Node> nodes,
                              std::span<const Value> values) {
    std::set<std::string> read;
    for (const expr::Node& node : nodes) {
        if (node.op == expr::Op::Variable) {
            read.insert(describeValue(program, node.first, values[node.first]));
        }
    }
    return fmt::format("{} is false{}{}", text, read.empty() ? "" : ": ", join(read, ", "));
}

std::string describeBreach(const Program& program, std::uint32_t invariant, std::span<const StateId> leaves,
                           std::span<const Value> values) {
    const auto& [element, code] = program.invariants[invariant];
    return fmt::format("in {}, the invariant {}", describeStates(program, leaves),
                       describeFalsehood(program, model::conditionIn(*element), code.of(program.code), values));
}

std::string describeFailure(const Program& program, const Record& record) {
    return record.fault != Fault::None ? describeFault(program, record.fault, record.leaves)
                                       : describeBreach(program, record.breaches.front(), record.leaves, record.values);
}

std::string describeFault(const Program& program, Fault fault, std::span<const StateId> leaves) {
    if (fault == Fault::QueueFull) {
        return fmt::format(
            "queue-full: an event was dropped, as its queue already held {}: send fewer, or raise fsm:queue on <scxml>",
            program.queueCapacity);
    }
    return fmt::format(
        "loop: the machine had not come to rest after {} steps, last in {}: look for transitions without an event, and "
        "events that raise each other",
        limits::selectionsPerInput, describeStates(program, leaves));
}

} // namespace tickfsm::sim
