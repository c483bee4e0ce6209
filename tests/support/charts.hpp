// Short ways to get from text to a chart, a program or a trace. They throw where a test's own input is wrong.
#pragma once

#include "core/compile/compile.hpp"
#include "core/sim/scenario.hpp"

#include <string>
#include <string_view>

namespace tickfsm::test {

/// A whole file around `body`, whose first line is line 2.
std::string scxml(std::string_view body, std::string_view rootAttributes = {});

model::Chart chartOf(std::string_view file);
compiler::Program programOf(std::string_view file);
/// As the command line would print them, for the file name `c`. Empty if the chart compiles.
std::string problemsOf(std::string_view file);

/// One line for each row of the trace: its states, result, reason and calls.
std::string traceOf(const compiler::Program& program, std::string_view scenario);

/// What a tree says, without its layout as text.
std::string meaningOf(const xml::Element& element);

} // namespace tickfsm::test
