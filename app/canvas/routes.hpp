// The routes that a file, Tidy or the user has given to edges.
#pragma once

#include "app/canvas/diagram.hpp"

namespace tickfsm::app {

/// Gives an edge whose route is shaped its curve and its middle.
void followRoute(Edge& edge, const Diagram& diagram);

/// In the scene.
std::vector<QPointF> bendsOf(const Edge& edge, const Diagram& diagram);
/// The edge's route with these bends, as if drawn by hand.
model::Route routeThrough(const Edge& edge, const Diagram& diagram, const std::vector<QPointF>& bends);

/// The route that was made for two nodes at rest, now that they have moved. One that was not drawn by hand is given up
/// once it would have to stretch far.
model::Route stretched(model::Route route, const Node& source, const Node& target);

/// A loop on the side of the box that `out` points to.
Curve loopOn(const QRectF& box, QPointF out, double size);

} // namespace tickfsm::app
