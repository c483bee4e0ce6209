#pragma once

#include "tests/support/random_chart.hpp"

namespace tickfsm::test {

/// A chart that compiles. Between them, such charts use every feature that runs, in every combination.
std::string randomStatechart(Dice& dice);

/// Inputs and host answers for the chart, with no expectations.
std::string randomScenario(Dice& dice, const compiler::Program& program);

} // namespace tickfsm::test
