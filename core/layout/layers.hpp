// A component as rows of vertices, with segments only between neighbouring rows.
//
// Even rows hold the boxes, and odd rows the labels. A leg has a vertex in each row that it passes. The first and last
// rows stand for what is outside the parent, and take no room.
#pragma once

#include "core/layout/nesting.hpp"
#include "core/layout/ranking.hpp"

namespace tickfsm::layout {

/// Of a box, in the direction in which rows follow each other.
enum class Side : std::uint8_t { Before, After };

/// Where an arrow crosses the border of a box.
struct Port {
    Side side = Side::Before;
    /// Where along that side the levels within and without would like it, from 0 to 1.
    double inside = 0.5;
    double outside = 0.5;
};

struct Vertex {
    enum class Kind : std::uint8_t {
        Outside,
        Box,
        Lane,
        /// A lane with a gate on it and a label beside it.
        Label,
        /// Where a leg between boxes of one row turns back, with its label beyond.
        Turn,
    };

    Kind kind = Kind::Outside;
    /// Its box, or its leg.
    std::uint32_t item = none;
    std::uint32_t row = 0;
    /// Its index in that row.
    std::uint32_t place = 0;
};

struct Segment {
    struct End {
        std::uint32_t vertex = none;
        std::uint32_t port = none;
    };

    End upper;
    End lower;
};

/// The way of one leg: from a box or the outside, through the vertices numbered `first` to `last`, to another.
struct Chain {
    std::uint32_t leg = 0;
    Segment::End from;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Segment::End to;
};

struct Layers {
    /// The component's boxes come first, in its order.
    std::vector<Vertex> vertices;
    std::vector<std::vector<std::uint32_t>> rows;
    /// Those after each row.
    std::vector<std::vector<Segment>> segments;
    /// Loops have none.
    std::vector<Chain> chains;

    /// The side of `vertex` that faces `next`.
    [[nodiscard]] Side sideOf(std::uint32_t vertex, std::uint32_t next) const {
        return vertices[next].row < vertices[vertex].row ? Side::Before : Side::After;
    }
};

/// Reads the sides of the ports on the parent's border, and sets those of the ports on the component's boxes.
Layers layersOf(const Component& component, const Nesting& nesting, Ranking ranking, std::vector<Port>& ports);

} // namespace tickfsm::layout
