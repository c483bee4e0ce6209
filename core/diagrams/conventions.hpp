// What a label means where that can be told only from the other labels.
#pragma once

#include "core/diagrams/sketch.hpp"

#include <map>
#include <set>

namespace tickfsm::diagrams {

using Names = std::set<std::string, std::less<>>;

/// `touch(x, y)`
struct Signature {
    std::string_view event;
    Names parameters;
};

/// Nothing if the brackets hold anything but names in lower case, each with or without `: type`.
std::optional<Signature> signatureIn(std::string_view trigger);

struct Conventions {
    /// The constants of `mode == AUTO` and `mode = MANUAL`.
    Names enumerators;
    /// The variables and parameters that hold those, or other strings.
    Names strings;
    /// The parameters among them.
    Names stringFields;
    /// The parameters of each event that always has the same ones. `key(up)` beside `key(down)` has none.
    std::map<std::string, Names, std::less<>> parameters;
};

Conventions conventionsOf(const Sketch& sketch);

/// Rewrites `Cancel/Timeout` as `Cancel, Timeout`, unless that seems to be how this diagram writes an action.
void separateAlternatives(Sketch& sketch);

} // namespace tickfsm::diagrams
