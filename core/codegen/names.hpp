#pragma once

#include "core/codegen/header.hpp"

#include <map>
#include <string>
#include <vector>

namespace tickfsm::codegen {

/// What the chart's things are called in C++. Each list goes by the program's ids.
struct Names {
    Names(const compiler::Program& program, const Options& options);

    /// `none` is the root.
    [[nodiscard]] std::string state(StateId id) const { return id != none ? "State::" + states[id] : "root"; }
    /// `none` is any that the chart does not name.
    [[nodiscard]] std::string event(EventId id) const;
    [[nodiscard]] std::string string(expr::StringId id) const { return "String::" + strings[id]; }
    /// One of a state's own functions, such as `enter_Idle`.
    [[nodiscard]] std::string function(std::string_view job, StateId id) const;

    std::string machine;
    std::vector<std::string> states;
    /// Without the tick, so the first is event 1.
    std::vector<std::string> events;
    std::vector<std::string> strings;
    std::vector<std::string> fields;
    /// A query's is the delegate's member.
    std::vector<std::string> variables;
    /// The delegate's members, by the names of calls and queries.
    std::map<std::string, std::string> members;

private:
    void nameMembers(const compiler::Program& program, const Options& options);

    /// For each state, and then the root.
    std::vector<std::string> suffixes_;
};

} // namespace tickfsm::codegen
