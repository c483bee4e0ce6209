#pragma once

#include "app/canvas/diagram.hpp"

class QPainter;

namespace tickfsm::app {

/// Paints edges as thin straight lines, in a time that is bounded however many there are. Where they would only add up
/// to solid grey, a fixed sample of the long ones stands for the rest.
void paintHairlines(QPainter& painter, const std::vector<const Edge*>& edges, const QRectF& visible,
                    const QColor& colour);

} // namespace tickfsm::app
