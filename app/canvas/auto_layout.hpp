// Which parts of a diagram go to the automatic layout.
#pragma once

#include "app/canvas/diagram.hpp"
#include "core/layout/tidy.hpp"

namespace tickfsm::app {

using Parts = std::vector<layout::Part>;

/// The nodes that have no place yet. They go under their siblings that have one.
Parts unplacedParts(const Diagram& diagram);
/// The selected nodes where they are. Empty if there is nothing among them to arrange.
Parts selectedParts(const Diagram& diagram, const std::vector<Key>& selection);

/// Whether laying them out is over before anyone would notice.
bool isQuick(const Diagram& diagram, const Parts& parts);
/// Plain rows, to look at until the layout is done.
model::Placement inRows(const Diagram& diagram, const Parts& parts);

/// Nodes and edges on their way from one layout of a diagram to another.
Diagram blend(const Diagram& from, Diagram to, double share);

} // namespace tickfsm::app
