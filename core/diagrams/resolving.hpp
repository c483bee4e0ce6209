// From what a diagram draws to what a chart can hold. Each step may warn, or throw a `Refusal`.
#pragma once

#include "core/diagrams/names.hpp"
#include "core/diagrams/sketch.hpp"

namespace tickfsm::diagrams {

/// Afterwards each node's id is its name in the chart, and there are only states, parallels, finals, histories and
/// choices. Each history and each state with children has its `onward` arrow.
void resolve(Sketch& sketch);

// The steps that have files of their own.
/// A fork becomes arrows with several targets, and a join waits for a final state in each region.
void resolveBars(Sketch& sketch, UniqueNames& names);
void resolveDefaults(Sketch& sketch);

/// Puts a parallel's child around these nodes.
NodeId addRegion(Sketch& sketch, UniqueNames& names, NodeId parallel, std::uint32_t section,
                 const std::vector<NodeId>& members);

} // namespace tickfsm::diagrams
