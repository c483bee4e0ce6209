#pragma once

#include "core/layout/layout.hpp"
#include "tests/support/random_chart.hpp"

namespace tickfsm::test {

struct GraphRecipe {
    std::uint32_t boxes = 0;
    std::uint32_t arrows = 0;
    /// Of about how many boxes one is a parent. With 0 none is.
    std::uint32_t boxesPerParent = 0;
    /// How far apart in document order an arrow's ends may be. With 0 they are anywhere.
    std::uint32_t reach = 0;
};

/// With boxes and labels of the sizes that charts have.
layout::Graph randomGraph(Dice& dice, const GraphRecipe& recipe);

} // namespace tickfsm::test
