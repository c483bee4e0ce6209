// A nested graph as many flat ones. The children of one parent are a level, and an arrow is cut into one leg for each
// level that it passes through.
#pragma once

#include "core/layout/layout.hpp"

namespace tickfsm::layout {

struct Leg {
    std::uint32_t arrow = 0;
    /// Boxes of its level, or `none` for the border of their parent.
    std::uint32_t from = none;
    std::uint32_t to = none;
    /// Where it meets the legs before and after it, or `none` at the arrow's own ends. Port n follows leg n.
    std::uint32_t fromPort = none;
    std::uint32_t toPort = none;
    /// The outermost leg of each arrow has.
    bool hasLabel = false;

    [[nodiscard]] bool isLoop() const { return from == to; }
    [[nodiscard]] bool reachesBorder() const { return from == none || to == none; }
};

/// Boxes of one level that are connected, by way of the border or not.
struct Component {
    /// An initial one is first.
    std::vector<std::uint32_t> boxes;
    std::vector<std::uint32_t> legs;
    bool reachesBorder = false;
};

struct Level {
    std::uint32_t parent = none;
    std::vector<Component> components;
};

struct Nesting {
    explicit Nesting(const Graph& graph);

    /// Those of each arrow in turn, from its source to its target.
    std::vector<Leg> legs;
    /// Outer ones first.
    std::vector<Level> levels;
    /// For each box, its index in its component's list.
    std::vector<std::uint32_t> placeInComponent;
    std::vector<bool> isParent;
};

} // namespace tickfsm::layout
