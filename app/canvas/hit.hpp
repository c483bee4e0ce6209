#pragma once

#include "app/canvas/diagram.hpp"

#include <cstdint>

namespace tickfsm::app {

/// What the pointer is on.
struct Hit {
    enum class Part : std::uint8_t { Nothing, Body, Line, Rim, Gate, Edge, Tail, Head, InitialMarker };

    Part part = Part::Nothing;
    /// The state or the transition.
    Key key = Key::None;

    bool operator==(const Hit&) const = default;
};

/// The tail of an edge lies on a rim, so it counts only on `selectedEdge`.
Hit hitTest(const Diagram& diagram, QPointF point, double zoom, Key selectedEdge);

/// The innermost state with children that holds `point`, or null.
const Node* parentAt(const Diagram& diagram, QPointF point);

/// The state that something dropped at `point` would land on, or null.
const Node* stateAt(const Diagram& diagram, QPointF point);

} // namespace tickfsm::app
