// Where a route can end on a box.
#pragma once

#include "core/layout/spacing.hpp"

#include <array>

namespace tickfsm::layout {

/// The nearest point on the border that is clear of the rounded corners.
inline Point onBorder(const Rect& box, Point near) {
    const Point inner = box.grown(-std::min({cornerRadius, box.size.width / 2, box.size.height / 2})).nearestTo(near);
    const std::array sides{Point{inner.x, box.corner.y}, Point{inner.x, box.bottom()}, Point{box.corner.x, inner.y},
                           Point{box.right(), inner.y}};
    return std::ranges::min(sides, {}, [near](Point point) { return (point - near).dot(point - near); });
}

/// Where a line from the centre leaves the box.
inline Point facing(const Rect& box, Point towards) {
    const Point ray = towards - box.centre();
    const double scale = std::max({std::abs(ray.x) / std::max(box.size.width / 2, 1.0),
                                   std::abs(ray.y) / std::max(box.size.height / 2, 1.0), 1e-9});
    return onBorder(box, box.centre() + (ray * (1 / scale)));
}

} // namespace tickfsm::layout
