#pragma once

#include "tests/support/random_chart.hpp"

namespace tickfsm::test {

/// With `Some`, a chart leaves out about half of all features.
enum class Features : std::uint8_t { All, Some };

/// A chart that compiles. Between them, such charts use every feature that runs, in every combination.
std::string randomStatechart(Dice& dice, Features features = Features::All);

/// A flat chart whose ticks compare variables of every type with constants, as a crowd's do.
std::string randomThresholdChart(Dice& dice);

/// Inputs and host answers for the chart, with no expectations.
std::string randomScenario(Dice& dice, const compiler::Program& program);

} // namespace tickfsm::test
