#pragma once

#include "core/layout/layers.hpp"

namespace tickfsm::layout {

/// The segments at one side of one box, each turned so that the box is its upper end, in the order of their other ends.
using Fan = std::vector<Segment>;

/// Those between a row and the next.
std::vector<Fan> fansAfter(const Layers& layers, std::size_t row);

/// For each vertex, negative if it is on the left of its fans. A small fan counts for more, so the two arrows of an
/// opposite pair lean away from each other.
std::vector<double> leaningsOf(const Layers& layers);

} // namespace tickfsm::layout
