#pragma once

#include "app/canvas/diagram.hpp"

namespace tickfsm::app {

/// Shapes the edges so that they keep apart and go around states, and finds room for their gates and labels.
void routeEdges(Diagram& diagram);

/// The same during a drag. In a large diagram it only redoes the edges of the nodes that have moved.
void rerouteEdges(Diagram& diagram, const std::vector<std::size_t>& movedNodes);

} // namespace tickfsm::app
