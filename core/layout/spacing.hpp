// What the canvas draws besides boxes and curves, and the room that the layout leaves between things.
#pragma once

#include "core/base/plane.hpp"

namespace tickfsm::layout {

inline constexpr double gateRadius = 10.5;
/// Between a curve and its label.
inline constexpr double labelGap = 16;
inline constexpr double cornerRadius = 12;
inline constexpr Size markerSize{.width = 52, .height = 16};

/// A spline is never further than this from the straight lines between its points.
inline constexpr double curveSlack = 18;
/// Between a box and the straight lines of a route, which is why no spline touches a box.
inline constexpr double clearance = curveSlack + 4;
/// Between routes that run side by side.
inline constexpr double laneGap = 16;
/// Between the ends of routes on one side of a box, if it is long enough.
inline constexpr double endGap = 26;
/// It shows some line on both sides of its gate.
inline constexpr double shortestArrow = 72;

inline Rect gateAround(Point centre) {
    return Rect::around(centre, {2 * gateRadius, 2 * gateRadius});
}

inline Rect markerOf(const Rect& box, bool isParent) {
    return Rect::around({box.corner.x - (markerSize.width / 2), isParent ? box.corner.y + 20 : box.centre().y},
                        markerSize);
}

/// The text in the middle of a parent's header.
inline Rect titleOf(const Rect& box, Size header) {
    return Rect::around({box.centre().x, box.corner.y + (header.height / 2)},
                        {std::max(header.width - (2 * cornerRadius), 0.0), header.height});
}

} // namespace tickfsm::layout
