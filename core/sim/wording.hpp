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
    /// "Sitting → Standing", or the state that the machine is in.
    std::string states;
    /// `Unchanged` where nothing was proposed.
    Verdict verdict = Verdict::Unchanged;
    /// "accepted", "redirected to Park", "stays".
    std::string result;
    /// "rule 3: too tired", "by the host".
    std::string why;
    std::string calls;
    /// Into `Record::outcomes`, or `none`.
    std::uint32_t outcome = none;
};

std::size_t rowCount(const Record& record);
/// `eventName` is a sent event's name, where it is not the program's own.
Row rowOf(const compiler::Program& program, const Record& record, std::size_t index, std::string_view eventName = {});

/// As a scenario spells it.
std::string_view inputName(Input::Kind kind);
std::string describeCall(const compiler::Call& call);
std::string describeCalls(const compiler::Program& program, std::span<const CallId> calls);
std::string describeLoop(const compiler::Program& program, const Record& record);

} // namespace tickfsm::sim
