// Automatic layout of a chart, or of parts of it.
#pragma once

#include "core/layout/boxes.hpp"
#include "core/layout/layout.hpp"
#include "core/model/geometry.hpp"

namespace tickfsm::layout {

/// Boxes with the same parent, which are laid out together with all that is in them.
struct Part {
    std::vector<BoxId> boxes;
    /// Where the top left corner of the result goes, from the parent's origin.
    Point corner{};
};

/// Every box at the top level.
Part wholeChart(const model::Structure& structure);

/// Places for the boxes of the parts, and routes for the transitions that touch them. Nothing if it was cancelled.
/// Among many transitions, one that crosses dozens of borders gets an empty route.
std::optional<model::Placement> tidy(const model::Structure& structure, const std::vector<Part>& parts,
                                     const Progress& progress = {});

/// The whole chart, as `tidy` puts it to `layOut`.
Graph graphOf(const model::Structure& structure);

/// Halfway along the straight lines between the points. A route's label is placed from there.
Point middleOf(const std::vector<Point>& points);

} // namespace tickfsm::layout
