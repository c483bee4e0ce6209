// Which row each box of a component goes in.
#pragma once

#include <cstdint>
#include <vector>

namespace tickfsm::layout {

struct Neighbours {
    std::vector<std::uint32_t> successors;
    std::vector<std::uint32_t> predecessors;
    /// How many legs go from it to the border before the first rank, to that after the last, and to the nearer.
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t either = 0;
};

enum class Ranking : std::uint8_t {
    /// Arrows point onwards unless they close a cycle.
    ByFlow,
    /// By the number of arrows from the first box, whichever way they point. No arrow skips a rank.
    ByDistance,
};

/// Counted from 0, which box 0 has. The ranking that is preferred is given up if legs would skip more than about
/// `stretch` ranks each, so the sum of their lengths is linear in their number.
std::vector<std::uint32_t> rank(const std::vector<Neighbours>& boxes, Ranking preferred, std::size_t stretch);

} // namespace tickfsm::layout
