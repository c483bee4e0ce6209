// Parts of charts as text. What is copied is itself a chart, so any SCXML can be pasted.
#pragma once

#include "core/base/plane.hpp"
#include "core/model/structure.hpp"

namespace tickfsm::model {

/// These states, transitions and notes, with the rules that name the states and the declarations that all of it uses.
std::string copy(const Structure& structure, const std::vector<Key>& elements);

/// A chart that is about to be pasted.
struct Clip {
    Chart chart;
    /// Whether it has more than transitions.
    bool hasBoxes = false;
    /// Around those that have a place.
    Rect bounds{};
};

Result<Clip> readClip(std::string_view text);

struct Pasted {
    Chart chart;
    /// The outermost states, transitions and notes that are new.
    std::vector<Key> elements;
};

/// States whose names are taken get new ones. A transition or a rule is left out if it names a state that neither chart
/// has, and it is refused if nothing is left. `centre` is from the parent's origin.
Pasted paste(const Structure& structure, const Clip& clip, StateId parent, Point centre);

} // namespace tickfsm::model
