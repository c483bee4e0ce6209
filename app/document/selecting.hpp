// Selecting from the keyboard.
#pragma once

#include "app/document/document.hpp"

namespace tickfsm::app {

/// The next (1) or the previous (-1): each state, after it its transitions, and at the end the notes.
void selectNeighbour(Document& document, int step);
/// By the next state beside the one that was selected last.
void extendSelection(Document& document);
/// The states and the notes.
void selectAll(Document& document);

} // namespace tickfsm::app
