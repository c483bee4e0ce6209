#pragma once

#include "core/layout/layout.hpp"

namespace tickfsm::layout {

/// Three plain boxes with a cycle among them, which rows would draw lopsided, as a triangle of arcs with the busiest
/// box on top. Nothing for any other graph, or if it has loops or parallel arrows.
std::optional<Drawing> asTriangle(const Graph& graph);

} // namespace tickfsm::layout
