#pragma once

#include "app/canvas/diagram.hpp"

#include <cstdint>

namespace tickfsm::app {

/// What the pointer is on.
struct Hit {
    enum class Part : std::uint8_t {
        Nothing,
        Name,
        Body,
        Actions, ///< A line of a state's entry, tick or exit.
        Line,    ///< A transition that is written in its state.
        Fold,
        Rim,
        Corner,
        Gate,
        Label,
        Edge,
        Tail,
        Head,
        InitialMarker,
    };

    Part part = Part::Nothing;
    /// The state, the note or the transition.
    Key key = Key::None;
    /// Of `Actions`.
    model::Tag block = model::Tag::Transition;

    bool operator==(const Hit&) const = default;
};

/// The tail of an edge and the corner of a state lie on a rim, so they count only on what is `selected`.
Hit hitTest(const Diagram& diagram, QPointF point, double zoom, Key selected);

/// The innermost state that shows children and holds `point`, or `none`.
BoxId parentAt(const Diagram& diagram, QPointF point);

/// The state that something dropped at `point` would land on, or null.
const Node* stateAt(const Diagram& diagram, QPointF point);

/// Where the handle is that resizes a node. Nothing if it has the size of its text.
std::optional<QPointF> cornerOf(const Node& node);

} // namespace tickfsm::app
