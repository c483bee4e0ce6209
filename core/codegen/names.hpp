#pragma once

#include "core/compile/program.hpp"

#include <map>
#include <string>
#include <vector>

namespace tickfsm::codegen {

/// What the chart's things are called in C++.
class Names {
public:
    /// `fileStem` names the class if the chart has no name.
    Names(const compiler::Program& program, std::string_view fileStem);

    [[nodiscard]] const std::string& machine() const { return machine_; }
    [[nodiscard]] std::string delegate() const;
    [[nodiscard]] const std::vector<std::string>& states() const { return states_; }
    /// Without the tick, so the first is event 1.
    [[nodiscard]] const std::vector<std::string>& events() const { return events_; }

    [[nodiscard]] std::string state(StateId state) const { return "State::" + states_[state]; }
    [[nodiscard]] std::string event(EventId event) const { return "Event::" + events_[event - 1]; }
    [[nodiscard]] const std::string& call(const compiler::Call& call) const { return calls_.at(call.name); }

private:
    std::string machine_;
    std::vector<std::string> states_;
    std::vector<std::string> events_;
    std::map<std::string, std::string> calls_;
};

} // namespace tickfsm::codegen
