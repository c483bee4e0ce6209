// What is wrong with a drawing, counted on its curves as they are drawn. It shares no geometry with the layout's own
// checks, and takes other programs' drawings too.
#pragma once

#include "core/layout/layout.hpp"

namespace tickfsm::test {

struct Picture {
    std::vector<Rect> boxes;
    /// For each arrow, the control points of cubic Béziers that share their ends.
    std::vector<std::vector<Point>> curves;
    std::vector<Point> labels;
};

Picture pictureOf(const layout::Drawing& drawing);
Rect boundsOf(const layout::Graph& graph, const Picture& picture);
/// Where the curve comes nearest to the label's centre.
Point gateOf(const Picture& picture, std::size_t arrow);

struct Flaws {
    /// Siblings that overlap, and children that are not inside their parent and below its header.
    int misplacedBoxes = 0;
    /// Ends that are not on the border of their box.
    int looseEnds = 0;
    int edgesThroughBoxes = 0;
    int edgesThroughTitles = 0;
    int edgesThroughMarkers = 0;
    /// On a plain box, a title, a marker, or a parent's border.
    int labelsOnBoxes = 0;
    int labelsOnLabels = 0;
    int edgesThroughLabels = 0;
    int gatesOnGates = 0;
    /// Pairs that run within 3 px of each other for 40 px.
    int edgesOnEdges = 0;
    /// Those of them that join the same two boxes.
    int twinsOnTwins = 0;
    int crossings = 0;
};

/// Takes time quadratic in the size of the graph.
Flaws flawsOf(const layout::Graph& graph, const Picture& picture);

} // namespace tickfsm::test
