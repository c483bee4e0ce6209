#pragma once

#include "core/layout/sketch.hpp"

namespace tickfsm::layout {

/// Sets sketches in rows, in their order and `gap` apart, with rows as long as gives the best shape.
Sketch pack(std::vector<Sketch> sketches, double gap);

} // namespace tickfsm::layout
