#pragma once

#include "core/layout/frame.hpp"
#include "core/layout/pace.hpp"
#include "core/layout/sketch.hpp"

namespace tickfsm::layout {

/// Places a component's boxes, and draws its legs as straight lines that keep `clearance` from them.
Sketch sketchOf(const Component& component, const Layers& layers, const Shapes& shapes, Frame frame, Pace& pace);

} // namespace tickfsm::layout
