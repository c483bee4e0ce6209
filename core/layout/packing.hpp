#pragma once

#include "core/layout/frame.hpp"
#include "core/layout/sketch.hpp"

namespace tickfsm::layout {

/// Sets sketches in rows, in their order and `gap` apart, with rows as long as gives the best shape. One whose legs
/// reach the border is `tied`, and the others keep out of their way.
Sketch pack(std::vector<Sketch> sketches, std::optional<Sketch> tied, double gap, Frame frame);

} // namespace tickfsm::layout
