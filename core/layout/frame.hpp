// Components are laid out as if rows ran across and followed each other downwards, and then turned to their direction.
#pragma once

#include "core/layout/nesting.hpp"

namespace tickfsm::layout {

enum class Direction : std::uint8_t { Down, Right };

/// A turn and not a reflection, so ports keep their order round a box whichever way it and its parent run.
struct Frame {
    Direction direction = Direction::Down;

    [[nodiscard]] bool isTurned() const { return direction == Direction::Right; }
    [[nodiscard]] Point toPage(Point point) const { return isTurned() ? Point{point.y, -point.x} : point; }
    [[nodiscard]] Point fromPage(Point point) const { return isTurned() ? Point{-point.y, point.x} : point; }
    [[nodiscard]] Size turned(Size size) const { return isTurned() ? Size{size.height, size.width} : size; }
    [[nodiscard]] Rect toPage(const Rect& rect) const { return Rect::around(toPage(rect.centre()), turned(rect.size)); }
    [[nodiscard]] Rect fromPage(const Rect& rect) const {
        return Rect::around(fromPage(rect.centre()), turned(rect.size));
    }
};

/// What a level needs to know of the levels inside it, which are drawn first.
struct Shapes {
    const Graph* graph = nullptr;
    const Nesting* nesting = nullptr;
    /// For each box.
    std::vector<Size> sizes;
    std::vector<Direction> directions;
    /// For each port, from the centre of its box.
    std::vector<Point> ports;

    [[nodiscard]] Size labelOf(std::uint32_t leg) const { return graph->arrows[nesting->legs[leg].arrow].label; }
};

} // namespace tickfsm::layout
