#pragma once

#include "core/compile/program.hpp"
#include "core/sim/record.hpp"

#include <string>
#include <vector>

namespace tickfsm::sim {

/// Writes records as JSON lines. Names and calls are turned into JSON once, not once for each line.
class JsonTrace {
public:
    explicit JsonTrace(const compiler::Program& program);

    void append(std::string& out, const Record& record) const;

private:
    void appendProposal(std::string& out, const Outcome& outcome) const;

    std::vector<std::string> states_;
    std::vector<std::string> calls_;
};

} // namespace tickfsm::sim
