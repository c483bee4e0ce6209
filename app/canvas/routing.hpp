#pragma once

#include "app/canvas/diagram.hpp"

namespace tickfsm::app {

/// Shapes the fresh edges and those of fresh nodes, or in a small diagram all. One that has no route of its own keeps
/// apart from the others and goes around states. Gates and labels go where there is room.
void routeEdges(Diagram& diagram);

} // namespace tickfsm::app
