// Curves as short straight lines, and what can be measured on those.
#pragma once

#include "core/base/plane.hpp"

#include <span>
#include <vector>

namespace tickfsm::layout {

struct Line {
    Point from;
    Point to;

    [[nodiscard]] Point vector() const { return to - from; }
    [[nodiscard]] Rect bounds() const { return Rect::between(from, to); }
    [[nodiscard]] bool crosses(const Line& other) const;
    [[nodiscard]] double lengthInside(const Rect& rect) const;
    /// How much of it has `other` beside it, nearer than `distance`.
    [[nodiscard]] double lengthBeside(const Line& other, double distance) const;
};

/// Within a pixel of a spline.
using Trace = std::vector<Line>;

/// From control points as `splineThrough` gives them.
Trace traceOf(std::span<const Point> controls);
Rect boundsOf(const Trace& trace);
double lengthOf(const Trace& trace);
bool enters(const Trace& trace, const Rect& rect);
Point nearestOn(const Trace& trace, Point point);
/// The point at that distance along it, and one unit further in its direction there.
Line tangentAt(const Trace& trace, double distance);

} // namespace tickfsm::layout
