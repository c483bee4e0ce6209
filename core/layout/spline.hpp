#pragma once

#include "core/base/plane.hpp"

#include <vector>

namespace tickfsm::layout {

/// The smooth curve that an edge is drawn as: cubic Béziers that share their ends, so three more control points for
/// each point after the first. It passes through all the points, of which there are at least two.
std::vector<Point> splineThrough(const std::vector<Point>& points);

} // namespace tickfsm::layout
