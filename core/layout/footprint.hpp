// The room that a box takes in its row, with all that is attached to it. Everything is in the frame of the box's level,
// and from the box's centre.
#pragma once

#include "core/layout/frame.hpp"
#include "core/layout/sketch.hpp"
#include "core/layout/spread.hpp"

#include <array>
#include <map>

namespace tickfsm::layout {

struct Footprint {
    /// How a leg comes to a port: along the lane at `x`, and then sideways if the box runs the other way.
    struct Approach {
        Point port;
        double x = 0;
    };

    Rect box;
    Rect extent;
    std::map<std::uint32_t, Approach> approaches;
    /// For each side, where no leg may end.
    std::array<std::vector<Interval>, 2> taken;
    std::vector<Sketch::Stroke> loops;
    /// As in a sketch.
    double detours = 0;
    /// Its ports and its initial marker cannot turn with the frame.
    bool mustStayUpright = false;
};

/// In the order of the component's boxes.
std::vector<Footprint> footprintsOf(const Component& component, const Layers& layers, const Shapes& shapes,
                                    Frame frame);

} // namespace tickfsm::layout
