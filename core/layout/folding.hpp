// A long strip is folded to and fro into columns, like a ribbon laid flat.
#pragma once

#include "core/layout/strip.hpp"

namespace tickfsm::layout {

struct Folding {
    /// Every other one is upside down. It has no rows, only lanes, if the next row must stay upright.
    struct Column {
        Point origin;
        double sign = 1;
        /// Where the legs that go on to the next column begin their turn.
        double end = 0;

        [[nodiscard]] Point place(Point inStrip) const { return origin + (inStrip * sign); }
    };

    std::vector<Column> columns;
    std::vector<std::uint32_t> columnOfRow;
    /// The sign of x in which columns follow each other, which is to the right or down the page.
    double onwards = 1;
    Rect bounds;
    double detours = 0;

    /// The corners on the way from a vertex in the last row of one column to `lowerX` in the first row of another.
    [[nodiscard]] std::vector<Point> turn(const Layers& layers, const Vertex& upper, double upperX,
                                          double lowerX) const;
};

/// Into as many columns as give the best shape, which is often one.
Folding fold(const Strip& strip, const Layers& layers, const std::vector<Footprint>& footprints, Frame frame);

} // namespace tickfsm::layout
