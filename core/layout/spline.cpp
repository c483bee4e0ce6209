#include "core/layout/spline.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

/// A cubic strays from its chord by at most three quarters of what its control points do.
constexpr double widestHandle = curveSlack * 4 / 3;
constexpr double longestHandle = 120;

Point handle(Point heading, Point chord) {
    const double sideways = heading.dot(chord) > 0 ? std::abs(heading.cross(chord.unit())) : 1;
    return heading * std::min({chord.length() / 3, longestHandle, widestHandle / std::max(sideways, 1e-9)});
}

/// The control point next to an end. It mirrors the `far` one, so a gentle bend becomes an arc, but it does so less the
/// sharper the bend, so that the curve still meets its box squarely.
Point endControl(Point end, Point far, Point next) {
    const Point along = (next - end).unit();
    const double cosine = std::max(along.dot((next - far).unit()), 0.0);
    const Point sideways = (far - end) - (along * along.dot(far - end));
    return end + handle(along, next - end) + (sideways * (cosine * cosine * cosine));
}

} // namespace

std::vector<Point> splineThrough(const std::vector<Point>& points) {
    const std::size_t last = points.size() - 1;
    // The longer of two stretches has more say, so it stays straight and the shorter one makes the turn.
    const auto heading = [&](std::size_t at) {
        return (points[std::min(at + 1, last)] - points[at > 0 ? at - 1 : 0]).unit();
    };
    std::vector<Point> controls{points.front()};
    controls.reserve((3 * last) + 1);
    for (std::size_t to = 1; to <= last; ++to) {
        const Point chord = points[to] - points[to - 1];
        controls.insert(controls.end(), {points[to - 1] + handle(heading(to - 1), chord),
                                         points[to] - handle(heading(to), chord), points[to]});
    }
    if (last > 1) {
        controls[1] = endControl(points[0], controls[2], points[1]);
        controls[(3 * last) - 1] = endControl(points[last], controls[(3 * last) - 2], points[last - 1]);
    }
    return controls;
}

} // namespace tickfsm::layout
