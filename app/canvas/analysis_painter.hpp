#pragma once

#include "app/canvas/diagram_painter.hpp"
#include "app/debugger/session.hpp"

namespace tickfsm::app {

/// A mark on each state and transition that has a warning or a finding.
void paintFindings(DiagramPainter& painter, const Checking& checking, const QRectF& visible);
/// States are tinted by their share of the time, and edges by how often they were selected.
void paintHeat(DiagramPainter& painter, const Simulation& simulation, const QRectF& visible);

} // namespace tickfsm::app
