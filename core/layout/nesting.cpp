#include "core/layout/nesting.hpp"

#include <numeric>

namespace tickfsm::layout {
namespace {

std::vector<Leg> legsOf(const Graph& graph) {
    const auto parentOf = [&graph](std::uint32_t box) { return graph.boxes[box].parent; };
    std::vector<std::uint32_t> depths;
    depths.reserve(graph.boxes.size());
    for (const Graph::Box& box : graph.boxes) {
        depths.push_back(box.parent == none ? 0 : depths[box.parent] + 1);
    }
    std::vector<Leg> legs;
    for (std::uint32_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
        const std::uint32_t first = nextId(legs);
        std::uint32_t from = graph.arrows[arrow].from;
        std::uint32_t to = graph.arrows[arrow].to;
        std::vector<Leg> inwards;
        while (parentOf(from) != parentOf(to) && parentOf(from) != to && parentOf(to) != from) {
            if (depths[from] >= depths[to]) {
                legs.push_back({.arrow = arrow, .from = from});
                from = parentOf(from);
            } else {
                inwards.push_back({.arrow = arrow, .to = to});
                to = parentOf(to);
            }
        }
        legs.push_back({.arrow = arrow,
                        .from = parentOf(to) == from ? none : from,
                        .to = parentOf(from) == to ? none : to,
                        .hasLabel = true});
        legs.insert(legs.end(), inwards.rbegin(), inwards.rend());
        for (std::uint32_t leg = first; leg + 1 < legs.size(); ++leg) {
            legs[leg].toPort = leg;
            legs[leg + 1].fromPort = leg;
        }
    }
    return legs;
}

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : leaders_(size) { std::iota(leaders_.begin(), leaders_.end(), 0U); }

    std::uint32_t find(std::uint32_t item) {
        while (leaders_[item] != item) {
            item = leaders_[item] = leaders_[leaders_[item]];
        }
        return item;
    }
    void join(std::uint32_t one, std::uint32_t other) { leaders_[find(one)] = find(other); }

private:
    std::vector<std::uint32_t> leaders_;
};

std::uint32_t anyBoxOf(const Leg& leg) {
    return std::min(leg.from, leg.to);
}

} // namespace

Nesting::Nesting(const Graph& graph)
    : legs(legsOf(graph)), placeInComponent(graph.boxes.size()), isParent(graph.boxes.size()) {
    const std::uint32_t count = nextId(graph.boxes);
    DisjointSets sets(std::size_t{2} * count); // The boxes, then their borders as seen from inside.
    for (const Leg& leg : legs) {
        const std::uint32_t box = anyBoxOf(leg);
        sets.join(box, leg.reachesBorder() ? count + graph.boxes[box].parent : std::max(leg.from, leg.to));
    }

    std::vector<std::uint32_t> boxes(count);
    std::iota(boxes.begin(), boxes.end(), 0U);
    std::ranges::stable_sort(boxes, {}, [&graph](std::uint32_t box) {
        return std::pair(graph.boxes[box].parent + 1, !graph.boxes[box].isInitial); // `none` wraps round to 0.
    });
    std::vector<std::pair<std::uint32_t, std::uint32_t>> homes(std::size_t{2} * count, {none, none});
    for (const std::uint32_t box : boxes) {
        const std::uint32_t parent = graph.boxes[box].parent;
        if (levels.empty() || levels.back().parent != parent) {
            levels.push_back({parent, {}});
        }
        if (parent != none) {
            isParent[parent] = true;
        }
        std::vector<Component>& components = levels.back().components;
        auto& [level, component] = homes[sets.find(box)];
        if (component == none) {
            level = nextId(levels) - 1;
            component = nextId(components);
            components.emplace_back();
        }
        placeInComponent[box] = nextId(components[component].boxes);
        components[component].boxes.push_back(box);
    }
    for (std::uint32_t leg = 0; leg < legs.size(); ++leg) {
        const auto [level, index] = homes[sets.find(anyBoxOf(legs[leg]))];
        Component& component = levels[level].components[index];
        component.legs.push_back(leg);
        component.reachesBorder = component.reachesBorder || legs[leg].reachesBorder();
    }
}

} // namespace tickfsm::layout
