// Coordinates for ordered layers: one strip of rows, however long.
#pragma once

#include "core/layout/footprint.hpp"
#include "core/layout/pace.hpp"

namespace tickfsm::layout {

struct Strip {
    struct Row {
        /// Legs run straight down through this, and move sideways only in the empty channels between rows.
        Interval band;
        /// Without the margin that keeps the channels clear of its boxes.
        Rect contents;
    };

    /// For each vertex: the centre of its box, or its lane.
    std::vector<double> xs;
    /// For each vertex with a label: from its lane to the label's centre.
    std::vector<double> labelOffsets;
    std::vector<Row> rows;
};

Strip stripOf(const Layers& layers, const std::vector<Footprint>& footprints, const Shapes& shapes, Frame frame,
              Pace& pace);

} // namespace tickfsm::layout
