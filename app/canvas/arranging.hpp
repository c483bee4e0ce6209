// Moving, sizing and bending what is already there, by mouse or keyboard alike.
#pragma once

#include "app/canvas/scene.hpp"

namespace tickfsm::app {

/// The selected states and notes that are not inside another of them.
std::vector<BoxId> selectedBoxes(const Scene& scene);
std::vector<Key> keysOf(const Diagram& diagram, const std::vector<BoxId>& boxes);
QRectF boundsOf(const Diagram& diagram, const std::vector<BoxId>& boxes);

/// `parent` is the one that they are to end up in, if that is not their own.
void previewMove(Scene& scene, const std::vector<BoxId>& boxes, QPointF distance, std::optional<BoxId> parent = {});
void commitMove(Scene& scene, const std::vector<BoxId>& boxes, std::optional<BoxId> parent = {});

/// Puts its bottom right corner there.
void previewSize(Scene& scene, BoxId box, QPointF corner);
void previewRoute(Scene& scene, Key transition, const model::Route& route);

// By steps, for the arrow keys. Each is one undo step.
void moveSelection(Scene& scene, QPointF distance);
/// Resizes the selected state, or moves the label of the selected transition.
void stretchSelection(Scene& scene, QPointF distance);

/// Lines the selection up on one of its sides, or its centres.
void align(Scene& scene, Qt::AlignmentFlag side);
/// With equal gaps, between the two outermost.
void distribute(Scene& scene, Qt::Orientation orientation);
/// Gives the selected transitions back to automatic routing.
void straighten(Scene& scene);

} // namespace tickfsm::app
