#pragma once

#include "core/model/geometry.hpp"
#include "core/model/structure.hpp"

#include <vector>

namespace tickfsm::layout {

/// Centres for `states`, each of which fits in `largest`: a few on a ring, more on a grid, with the states that
/// follow each other side by side. The top left corner of the result is at the origin.
model::Centres arrange(const model::Structure& structure, const std::vector<StateId>& states, model::Size largest);

} // namespace tickfsm::layout
