#include "core/layout/spline.hpp"

namespace tickfsm::layout {
namespace {

/// Short handles keep a long stretch close to the straight line that the layout has left room for.
constexpr double longestHandle = 70;

Point unit(Point vector) {
    return vector * (1 / std::max(vector.length(), 1e-9));
}

} // namespace

std::vector<Point> splineThrough(const std::vector<Point>& points) {
    const auto heading = [&points](std::size_t at) {
        const Point in = at > 0 ? unit(points[at] - points[at - 1]) : Point{};
        const Point out = at + 1 < points.size() ? unit(points[at + 1] - points[at]) : Point{};
        return unit(in + out);
    };
    std::vector<Point> controls{points.front()};
    for (std::size_t to = 1; to < points.size(); ++to) {
        const double handle = std::min((points[to] - points[to - 1]).length() / 3, longestHandle);
        controls.insert(controls.end(),
                        {points[to - 1] + (heading(to - 1) * handle), points[to] - (heading(to) * handle), points[to]});
    }
    return controls;
}

} // namespace tickfsm::layout
