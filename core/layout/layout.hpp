// Automatic layout of nested boxes and labelled arrows. It knows nothing of charts or fonts.
#pragma once

#include "core/base/ids.hpp"
#include "core/base/plane.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace tickfsm::layout {

struct Graph {
    struct Box {
        /// Comes earlier in the list. `none` at the top level.
        std::uint32_t parent = none;
        /// Of a box with children, this is its header, which lies across its top.
        Size size;
        /// It comes first among its siblings, and needs room on its left for the initial marker.
        bool isInitial = false;
        /// Its children are the regions of a parallel state, which lie close together.
        bool holdsRegions = false;
    };

    /// Between any two boxes, or from one to itself.
    struct Arrow {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        Size label;
    };

    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

/// In the order of the graph's own lists, and all in the same coordinates.
struct Drawing {
    struct Route {
        /// For `splineThrough`. The first is on the border of its source, and the last on that of its target.
        std::vector<Point> points;
        /// The centre of its label. Its gate is drawn where the curve comes nearest to this.
        Point label;
    };

    std::vector<Rect> boxes;
    std::vector<Route> routes;
};

/// Is told the share of the work that is done, and returns whether to go on.
using Progress = std::function<bool(double)>;

/// The same graph always gives the same drawing. Nothing if it was cancelled.
std::optional<Drawing> layOut(const Graph& graph, const Progress& progress = {});

} // namespace tickfsm::layout
