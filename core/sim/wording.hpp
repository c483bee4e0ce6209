// A record in words, the same in the window and on the command line.
#pragma once

#include "core/compile/program.hpp"
#include "core/sim/record.hpp"

#include <span>
#include <string>

namespace tickfsm::sim {

/// One row of a trace. An input has one for each outcome, and one for whatever else it did.
struct Row {
    /// "tick 3" or "send hit", on an input's first row.
    std::string input;
    /// When it happened.
    Duration time{};
    /// "Sitting → Standing", or the state that the machine is in.
    std::string states;
    /// `Unchanged` where nothing was proposed.
    Verdict verdict = Verdict::Unchanged;
    /// "accepted", "redirected to Park", "stays".
    std::string result;
    /// "rule 3: too tired", "by the host".
    std::string why;
    std::string calls;
    /// On an input's last row: the variables that the whole input changed.
    std::string changes;
    /// Into `Record::outcomes`, or `none`.
    std::uint32_t outcome = none;

    [[nodiscard]] std::string effects() const {
        return calls + (calls.empty() || changes.empty() ? "" : "; ") + changes;
    }
};

/// A start or a force enters states before anything is proposed, and so has a row for that. So has an input without
/// outcomes.
bool hasEntryRow(Input::Kind kind, std::size_t outcomes);
std::size_t rowCount(const Record& record);
/// `eventName` is a sent event's name, where it is not the program's own.
Row rowOf(const compiler::Program& program, const Record& record, std::size_t index, std::string_view eventName = {});

/// As a scenario spells it.
std::string_view inputName(Input::Kind kind);
std::string_view faultName(Fault fault);
std::string describeStates(const compiler::Program& program, std::span<const StateId> states);
/// "energy = 17".
std::string describeValue(const compiler::Program& program, std::uint32_t variable, Value value);
std::string logText(const compiler::Program& program, const Record& record, const MadeCall& log);
/// "transmit(0, 1)", or a log.
std::string describeCall(const compiler::Program& program, const Record& record, const MadeCall& made);
std::string describeUnknownEvent(const compiler::Program& program, std::string_view name);
/// "energy < 10 is false: energy = 17", with the variables that these nodes read.
std::string describeFalsehood(const compiler::Program& program, std::string_view text,
                              std::span<const expr::Node> nodes, std::span<const Value> values);
std::string describeBreach(const compiler::Program& program, std::uint32_t invariant, std::span<const StateId> leaves,
                           std::span<const Value> values);
std::string describeFault(const compiler::Program& program, Fault fault, std::span<const StateId> leaves);
/// Its fault, or else its first breach.
std::string describeFailure(const compiler::Program& program, const Record& record);

} // namespace tickfsm::sim
