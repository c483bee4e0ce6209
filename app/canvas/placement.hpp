#pragma once

#include "app/canvas/diagram.hpp"
#include "core/model/structure.hpp"

#include <unordered_map>

namespace tickfsm::app {

/// The offsets given to states that the file does not place, so that they stay put from one edit to the next.
using Arranged = std::unordered_map<Key, QPointF>;

/// Finds room for the nodes that have no place yet, adds those to `arranged`, and settles all.
void placeNodes(Diagram& diagram, const model::Structure& structure, Arranged& arranged);

/// Works out each node's rect from the offsets. Parents grow to hold their children.
void settleNodes(Diagram& diagram);

} // namespace tickfsm::app
