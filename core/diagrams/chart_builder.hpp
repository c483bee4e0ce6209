#pragma once

#include "core/diagrams/sketch.hpp"
#include "core/model/chart.hpp"

namespace tickfsm::diagrams {

/// Of a sketch that has been resolved. The chart compiles, and knows the line that each element comes from.
model::Chart buildChart(Sketch& sketch);

} // namespace tickfsm::diagrams
