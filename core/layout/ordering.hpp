#pragma once

#include "core/layout/layers.hpp"
#include "core/layout/pace.hpp"

namespace tickfsm::layout {

/// Orders each row so that few segments cross, starting from the present order and then from `shuffles` others. It
/// goes by where the neighbouring levels would like the ports, and then says where this one would.
void reduceCrossings(Layers& layers, std::vector<Port>& ports, std::size_t shuffles, Pace& pace);

} // namespace tickfsm::layout
