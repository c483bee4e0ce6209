#include "core/sim/wording.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickfsm::sim {
namespace {

using compiler::Program;

/// A start or a force enters a state before anything is proposed.
bool hasEntryRow(const Record& record) {
    return record.outcomes.empty() || record.input.kind == Input::Kind::Start ||
           record.input.kind == Input::Kind::Force;
}

std::string describeInput(const Program& program, const Record& record, std::string_view eventName) {
    const Input& input = record.input;
    const std::string_view name = inputName(input.kind);
    switch (input.kind) {
    case Input::Kind::Tick: return fmt::format("{} {}", name, record.after.ticks);
    case Input::Kind::Send:
        return fmt::format("{} {}", name, eventName.empty() ? program.events.names().at(input.subject) : eventName);
    default: return std::string(name);
    }
}

std::string describeWhy(const Program& program, const Outcome& outcome) {
    if (outcome.byHost) {
        return "by the host";
    }
    if (outcome.rule == none) {
        return outcome.verdict == Verdict::Reject ? "no rule accepts it" : "";
    }
    const std::string_view reason = program.structure->table().rules()[outcome.rule].reason();
    if (!reason.empty()) {
        return fmt::format("rule {}: {}", outcome.rule + 1, reason);
    }
    return outcome.verdict == Verdict::Accept ? "" : fmt::format("by rule {}", outcome.rule + 1);
}

void describeOutcome(const Program& program, const Outcome& outcome, Row& row) {
    row.states = program.nameOf(outcome.from);
    row.verdict = outcome.verdict;
    switch (outcome.verdict) {
    case Verdict::Unchanged: row.result = "stays"; return;
    case Verdict::Accept: row.result = "accepted"; break;
    case Verdict::Reject: row.result = "rejected"; break;
    case Verdict::Redirect: row.result = "redirected to " + program.nameOf(outcome.to); break;
    }
    row.states += " → " + program.nameOf(outcome.proposed);
    row.why = describeWhy(program, outcome);
}

void describeEntry(const Program& program, const Record& record, std::string_view eventName, Row& row) {
    if (!record.entered.empty()) {
        row.states = program.nameOf(record.entered.front());
        row.result = record.input.kind == Input::Kind::Force ? "forced" : "entered";
        return;
    }
    row.states = program.nameOf(record.after.active);
    row.result = "stays";
    if (record.done) {
        row.why = "the machine is done";
    } else if (record.input.kind == Input::Kind::Send && record.input.subject == none) {
        const std::vector<std::string>& known = program.events.names();
        row.why = noSuch("event", eventName, {known.begin(), known.end()}, "the chart never mentions it");
    } else if (record.input.kind != Input::Kind::Wait) {
        row.why = "no transition takes it";
    }
}

} // namespace

std::size_t rowCount(const Record& record) {
    return record.outcomes.size() + (hasEntryRow(record) ? 1 : 0);
}

Row rowOf(const Program& program, const Record& record, std::size_t index, std::string_view eventName) {
    Row row;
    if (index == 0) {
        row.input = describeInput(program, record, eventName);
    }
    const std::size_t nextOutcome = index + (hasEntryRow(record) ? 0 : 1);
    if (nextOutcome == 0) {
        describeEntry(program, record, eventName, row);
    } else {
        row.outcome = static_cast<std::uint32_t>(nextOutcome - 1);
        describeOutcome(program, record.outcomes[row.outcome], row);
    }
    // A row has the calls up to the next one, so a state's tick calls follow the tick's outcome.
    const std::size_t begin = index == 0 ? 0 : record.outcomes[row.outcome].firstCall;
    const std::size_t end =
        nextOutcome < record.outcomes.size() ? record.outcomes[nextOutcome].firstCall : record.calls.size();
    row.calls = describeCalls(program, std::span(record.calls).subspan(begin, end - begin));
    return row;
}

std::string_view inputName(Input::Kind kind) {
    constexpr std::array names{"start", "tick", "wait", "send", "force"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describeCall(const compiler::Call& call) {
    std::vector<std::string_view> arguments(call.arguments.size());
    std::ranges::transform(call.arguments, arguments.begin(), &expr::Literal::written);
    return fmt::format("{}({})", call.name, join(arguments, ", "));
}

std::string describeCalls(const Program& program, std::span<const CallId> calls) {
    std::vector<std::string> described(calls.size());
    std::ranges::transform(calls, described.begin(), [&](CallId call) { return describeCall(program.calls[call]); });
    return join(described, "; ");
}

std::string describeLoop(const Program& program, const Record& record) {
    return fmt::format("loop: transitions without an event had not come to rest after {} steps, last in {}: give one "
                       "of them an event",
                       limits::selectionsPerInput, program.nameOf(record.after.active));
}

} // namespace tickfsm::sim
