// The verdict in words, beside its gate. It keeps its size at any zoom, so these work in view coordinates.
#pragma once

#include "app/canvas/camera.hpp"
#include "app/canvas/diagram.hpp"
#include "app/debugger/playback.hpp"

class QPainter;

namespace tickfsm::app {

/// The place near the edge's gate, and within `view`, where a box of this size hides least.
QRectF placeBesideGate(QSizeF size, const Edge& edge, const Diagram& diagram, const Camera& camera, const QRectF& view,
                       const std::vector<QRectF>& taken = {});

/// The first few that have an edge. A question has its own bar, so there are none beside one.
std::vector<const Playback::Proposal*> proposalsWithBubbles(const Playback& playback, const Diagram& diagram);

void paintBubbles(QPainter& painter, const Playback& playback, const Diagram& diagram, const Camera& camera,
                  const QRectF& view);

} // namespace tickfsm::app
