#include "core/layout/arrange.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tickfsm::layout {
namespace {

constexpr std::size_t mostOnRing = 12;
constexpr model::Size roomForLabels{.width = 170, .height = 130};

/// Depth first from the initial state.
std::vector<StateId> walkingOrder(const model::Structure& structure, const std::vector<StateId>& states) {
    std::vector<std::vector<StateId>> successors(structure.states().size());
    for (const model::Transition& transition : structure.transitions()) {
        if (transition.source != none && transition.target != none) {
            successors[structure.topLevelAncestor(transition.source)].push_back(
                structure.topLevelAncestor(transition.target));
        }
    }
    std::vector<bool> waiting(structure.states().size());
    for (const StateId state : states) {
        waiting[state] = true;
    }
    std::vector<StateId> order;
    std::vector<StateId> stack(states.rbegin(), states.rend());
    if (structure.initial() != none) {
        stack.push_back(structure.topLevelAncestor(structure.initial()));
    }
    while (!stack.empty()) {
        const StateId state = stack.back();
        stack.pop_back();
        if (waiting[state]) {
            waiting[state] = false;
            order.push_back(state);
            stack.insert(stack.end(), successors[state].rbegin(), successors[state].rend());
        }
    }
    return order;
}

/// Clockwise from the left, where the initial marker has room.
model::Point onRing(std::size_t index, std::size_t count, model::Size cell) {
    const double step = 2 * std::numbers::pi / static_cast<double>(count);
    const double radius = count > 1 ? 0.5 / std::sin(step / 2) : 0;
    const double angle = (step * static_cast<double>(index)) - (count > 2 ? step / 4 : 0);
    return {std::round(cell.width * radius * (1 - std::cos(angle))),
            std::round(cell.height * radius * (1 - std::sin(angle)))};
}

/// Row by row, turning back at each end.
model::Point onGrid(std::size_t index, std::size_t count, model::Size cell) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const std::size_t row = index / columns;
    const std::size_t column = row % 2 == 0 ? index % columns : columns - 1 - (index % columns);
    return {cell.width * static_cast<double>(column), cell.height * static_cast<double>(row)};
}

} // namespace

model::Centres arrange(const model::Structure& structure, const std::vector<StateId>& states, model::Size largest) {
    const double transitionsEach =
        static_cast<double>(structure.transitions().size()) / static_cast<double>(structure.states().size());
    const double crowding = std::clamp(transitionsEach / 2, 1.0, 2.0);
    const model::Size cell{largest.width + std::round(roomForLabels.width * crowding),
                           largest.height + std::round(roomForLabels.height * crowding)};
    const std::vector<StateId> order = walkingOrder(structure, states);
    const auto place = order.size() <= mostOnRing ? onRing : onGrid;
    model::Centres centres;
    for (std::size_t index = 0; index < order.size(); ++index) {
        centres.emplace(structure.keyOf(order[index]), place(index, order.size(), cell));
    }
    return centres;
}

} // namespace tickfsm::layout
