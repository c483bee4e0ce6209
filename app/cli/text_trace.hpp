#pragma once

#include "core/sim/scenario.hpp"
#include "core/sim/why.hpp"
#include "core/sim/wording.hpp"

#include <string>

namespace tickfsm::cli {

/// Writes records as a table for people. The scenario tells how wide its columns have to be.
class TextTrace {
public:
    TextTrace(const compiler::Program& program, const sim::Scenario& scenario, bool colour);

    void append(std::string& out, const sim::Record& record, std::string_view eventName) const;
    /// Under the rows of their input.
    void append(std::string& out, const std::vector<sim::Why>& whys) const;

private:
    void appendRow(std::string& out, const sim::Row& row, std::string_view time) const;

    const compiler::Program* program_;
    bool colour_;
    std::size_t timeWidth_ = 0;
    std::size_t inputWidth_ = 0;
    std::size_t statesWidth_ = 0;
};

} // namespace tickfsm::cli
