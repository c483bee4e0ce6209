// Where nodes are, given their offsets and their text.
#pragma once

#include "app/canvas/diagram.hpp"

namespace tickfsm::app {

/// Works out each node's rect from the offsets. Parents grow to hold their children, and what moves becomes fresh.
void settleNodes(Diagram& diagram);

/// Where the file has put states close together, cuts their text short so that they do not grow over each other.
void keepTextClear(Diagram& diagram);

/// Whether the last edit made a state grow over one of its siblings.
bool needsRoom(const Diagram& diagram);
/// Moves those siblings aside, and then the ones that they meet.
void makeRoom(Diagram& diagram);

} // namespace tickfsm::app
