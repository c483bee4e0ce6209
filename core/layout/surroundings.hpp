// What it costs one arrow to go here or there among all else. Costs are in pixels of detour.
#pragma once

#include "core/layout/trace.hpp"

#include <cstdint>

namespace tickfsm::layout {

/// More than anything that is only ugly.
inline constexpr double forbidden = 1e7;

struct Surroundings {
    struct Obstacle {
        enum class Kind : std::uint8_t {
            /// Another box, a title, a marker or a label.
            Solid,
            /// The arrow's source or target.
            End,
            /// A parent of one of its ends, which it has to cross.
            Border,
            /// Another arrow's.
            Gate,
            /// Where another arrow meets a box.
            Tip,
        };

        Kind kind;
        Rect rect;
    };

    /// Nothing is known of what is outside this.
    Rect room;
    std::vector<Obstacle> obstacles;
    /// The other arrows.
    Trace lines;

    [[nodiscard]] std::size_t size() const { return obstacles.size() + lines.size(); }
    [[nodiscard]] double costOfCurve(const Trace& curve) const;
    [[nodiscard]] double costOfLabel(const Rect& label) const;
    [[nodiscard]] double costOfGate(Point gate) const;
};

} // namespace tickfsm::layout
