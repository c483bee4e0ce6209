#pragma once

#include "core/layout/nesting.hpp"
#include "core/layout/pace.hpp"

namespace tickfsm::layout {

/// Tightens one route after another, sharing out the `work`, and never so that anything overlaps. Returns the sum of
/// the routes' costs, or nothing if the drawing is too tangled for it to be worth trying.
std::optional<double> polish(Drawing& drawing, const Graph& graph, const Nesting& nesting, std::size_t work,
                             Pace& pace);

} // namespace tickfsm::layout
