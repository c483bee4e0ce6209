#include "core/layout/arrange.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <unordered_map>

namespace tickfsm::layout {
namespace {

constexpr std::size_t mostOnRing = 12;
constexpr Size roomForLabels{.width = 170, .height = 130};
constexpr Size roomBetweenRegions{.width = 30, .height = 30};

/// Clockwise from the left, where the initial marker has room.
std::vector<Point> onRing(std::span<const Size> sizes, Size room) {
    const Size cell{std::ranges::max(sizes, {}, &Size::width).width + room.width,
                    std::ranges::max(sizes, {}, &Size::height).height + room.height};
    const double step = 2 * std::numbers::pi / static_cast<double>(sizes.size());
    const double radius = 0.5 / std::sin(step / 2);
    std::vector<Point> centres;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const double angle = step * (static_cast<double>(index) - 0.25);
        centres.push_back({std::round(cell.width * radius * (1 - std::cos(angle))),
                           std::round(cell.height * radius * (1 - std::sin(angle)))});
    }
    return centres;
}

/// Turning back at each end, so that neighbours in the order stay neighbours.
std::vector<Point> inRows(std::span<const Size> sizes, Size room) {
    double area = 0;
    for (const Size size : sizes) {
        area += (size.width + room.width) * (size.height + room.height);
    }
    const double widest = std::max(std::ranges::max(sizes, {}, &Size::width).width + room.width, std::sqrt(2.4 * area));
    std::vector<Point> centres;
    double top = 0;
    for (bool isBackwards = false; centres.size() < sizes.size(); isBackwards = !isBackwards) {
        const std::size_t first = centres.size();
        Size row;
        while (centres.size() < sizes.size() &&
               (centres.size() == first || row.width + sizes[centres.size()].width <= widest)) {
            const Size size = sizes[centres.size()];
            centres.push_back({row.width + (size.width / 2), 0});
            row = {row.width + size.width + room.width, std::max(row.height, size.height)};
        }
        for (Point& centre : std::span(centres).subspan(first)) {
            centre = {std::round(isBackwards ? row.width - room.width - centre.x : centre.x),
                      std::round(top + (row.height / 2))};
        }
        top += row.height + room.height;
    }
    return centres;
}

} // namespace

Arranger::Arranger(const model::Structure& structure) : structure_(&structure), successors_(structure.states().size()) {
    const auto besideOf = [&structure](StateId state, StateId other) {
        while (!structure.isInside(other, structure.states()[state].parent)) {
            state = structure.states()[state].parent;
        }
        return state;
    };
    for (const model::Transition& transition : structure.transitions()) {
        if (transition.source != none && transition.target != none) {
            successors_[besideOf(transition.source, transition.target)].push_back(
                besideOf(transition.target, transition.source));
        }
    }
}

std::vector<Point> Arranger::arrange(const std::vector<Item>& siblings) const {
    const std::vector<std::size_t> order = walkingOrder(siblings);
    std::vector<Size> sizes;
    std::size_t transitions = 0;
    bool arePlain = true;
    for (const std::size_t index : order) {
        const auto [state, size] = siblings[index];
        sizes.push_back(size);
        transitions += successors_[state].size();
        arePlain = arePlain && structure_->states()[state].end == state + 1;
    }
    const StateId parent = structure_->states()[siblings.front().state].parent;
    const bool areRegions = parent != none && structure_->states()[parent].tag == model::Tag::Parallel;
    const double crowding =
        std::clamp(static_cast<double>(transitions) / static_cast<double>(2 * sizes.size()), 1.0, 2.0);
    const Size room =
        areRegions ? roomBetweenRegions
                   : Size{std::round(roomForLabels.width * crowding), std::round(roomForLabels.height * crowding)};
    const bool isRing = arePlain && !areRegions && sizes.size() > 2 && sizes.size() <= mostOnRing;
    const std::vector<Point> placed = isRing ? onRing(sizes, room) : inRows(sizes, room);

    std::vector<Point> centres(siblings.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        centres[order[place]] = placed[place];
    }
    return centres;
}

std::vector<std::size_t> Arranger::walkingOrder(const std::vector<Item>& siblings) const {
    std::unordered_map<StateId, std::size_t> waiting;
    std::vector<StateId> stack;
    for (std::size_t index = siblings.size(); index-- > 0;) {
        waiting.emplace(siblings[index].state, index);
        stack.push_back(siblings[index].state);
    }
    const StateId parent = structure_->states()[stack.back()].parent;
    stack.push_back(parent != none ? structure_->states()[parent].onward : structure_->initial());
    std::vector<std::size_t> order;
    while (!stack.empty()) {
        const StateId state = stack.back();
        stack.pop_back();
        if (const auto found = waiting.find(state); found != waiting.end()) {
            order.push_back(found->second);
            waiting.erase(found);
            stack.insert(stack.end(), successors_[state].rbegin(), successors_[state].rend());
        }
    }
    return order;
}

} // namespace tickfsm::layout
