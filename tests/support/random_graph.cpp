#include "tests/support/random_graph.hpp"

namespace tickfsm::test {

layout::Graph randomGraph(Dice& dice, const GraphRecipe& recipe) {
    constexpr std::size_t deepest = 4;
    layout::Graph graph;
    std::vector<std::uint32_t> path{none};
    for (std::uint32_t box = 0; box < recipe.boxes; ++box) {
        const std::uint32_t parent = path.back();
        const bool isRegion = parent != none && graph.boxes[parent].holdsRegions;
        const Size size =
            dice.oneIn(12) ? Size{44, 44} : Size{160.0 + (20 * dice.below(3)), 56.0 + (17 * dice.below(3))};
        graph.boxes.push_back({parent, size, box == parent + 1 && !isRegion});
        if (recipe.boxesPerParent > 0 && path.size() <= deepest && dice.oneIn(recipe.boxesPerParent)) {
            graph.boxes.back().size = {160, 40};
            graph.boxes.back().holdsRegions = dice.oneIn(5);
            path.push_back(box);
        } else if (parent != none && dice.oneIn(recipe.boxesPerParent)) {
            path.pop_back();
        }
    }
    for (std::uint32_t arrow = 0; arrow < recipe.arrows; ++arrow) {
        const std::uint32_t from =
            arrow < recipe.arrows - (recipe.arrows % recipe.boxes) ? arrow % recipe.boxes : dice.below(recipe.boxes);
        const std::uint32_t to = recipe.reach == 0 ? dice.below(recipe.boxes)
                                                   : std::clamp(from + dice.below((2 * recipe.reach) + 1), recipe.reach,
                                                                recipe.boxes + recipe.reach - 1) -
                                                         recipe.reach;
        const Size label = dice.oneIn(6) ? Size{} : Size{7.0 * (3 + dice.below(16)), dice.oneIn(4) ? 34.0 : 17.0};
        graph.arrows.push_back({from, to, label});
    }
    return graph;
}

} // namespace tickfsm::test
