#pragma once

#include "core/compile/program.hpp"
#include "core/sim/record.hpp"

#include <string>
#include <vector>

namespace tickfsm::sim {

/// Writes records as JSON lines. Names and strings are turned into JSON once, not once for each line.
class JsonTrace {
public:
    explicit JsonTrace(const compiler::Program& program);

    void append(std::string& out, const Record& record) const;

private:
    void appendProposal(std::string& out, const Outcome& outcome) const;
    void appendCalls(std::string& out, const Record& record) const;
    void appendValue(std::string& out, Value value, expr::Type type) const;

    const compiler::Program* program_;
    std::vector<std::string> states_;
    std::vector<std::string> calls_;
    std::vector<std::string> variables_;
    std::vector<std::string> strings_;
};

} // namespace tickfsm::sim
