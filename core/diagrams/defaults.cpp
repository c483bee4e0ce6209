// Where a parent starts, and where a history goes before it has anything to remember.
#include "core/diagrams/labels.hpp"
#include "core/diagrams/resolving.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;
using Arrows = std::vector<ArrowId>;

bool leadsInside(const Sketch& sketch, ArrowId id, NodeId parent) {
    const std::vector<NodeId>& targets = sketch.arrows[id].to;
    return !targets.empty() &&
           std::ranges::all_of(targets, [&](NodeId target) { return sketch.isInside(target, parent); });
}

bool suitsHistory(const Sketch& sketch, ArrowId id, NodeId parent) {
    return leadsInside(sketch, id, parent) && std::ranges::none_of(sketch.arrows[id].to, [&](NodeId target) {
               return sketch.nodes[target].isHistory() && sketch.nodes[target].parent == parent;
           });
}

/// The first that `fits` becomes the owner's default, and the others go.
void chooseDefault(Sketch& sketch, NodeId owner, const Arrows& arrows, const auto& fits) {
    for (const ArrowId id : arrows) {
        Arrow& arrow = sketch.arrows[id];
        Node& node = sketch.nodes[owner];
        arrow.from = none;
        if (node.onward != none || !fits(id)) {
            sketch.warn(arrow.position, node.onward != none
                                            ? fmt::format("this arrow is left out: line {} already says where to start",
                                                          sketch.arrows[node.onward].position.line)
                                            : "this arrow is left out: the machine cannot start where it leads");
            continue;
        }
        node.onward = id;
        if (splitLabel(arrow.label).waits()) {
            sketch.warn(arrow.position, fmt::format("a start waits for nothing, so its label {} is kept as a note",
                                                    excerpt(arrow.label)));
            sketch.nodes[arrow.to.front()].notes.push_back({"Start: " + arrow.label, arrow.position});
        }
    }
}

/// Where the start has a decision to make, or leads elsewhere, it is itself the state to start in.
void resolveStart(Sketch& sketch, NodeId parent, const std::vector<NodeId>& children,
                  const std::vector<Arrows>& outgoing) {
    Arrows arrows;
    NodeId start = none;
    for (const NodeId child : children) {
        if (sketch.nodes[child].kind == Kind::Start) {
            arrows.insert(arrows.end(), outgoing[child].begin(), outgoing[child].end());
            sketch.nodes[child].kind = Kind::Gone;
            start = child;
        }
    }
    const bool branches = std::ranges::any_of(
        arrows, [&](ArrowId id) { return sketch.arrows[id].to != sketch.arrows[arrows.front()].to; });
    const auto decides = [&](ArrowId id) {
        return !leadsInside(sketch, id, parent) || (branches && splitLabel(sketch.arrows[id].label).waits());
    };
    const bool isParallel = sketch.nodes[parent].kind == Kind::Parallel;
    if (!isParallel && std::ranges::any_of(arrows, decides)) {
        std::ranges::for_each(arrows, [&](ArrowId id) { sketch.arrows[id].from = start; });
        sketch.nodes[start].kind = Kind::Choice;
        sketch.nodes[parent].onward = sketch.add(Arrow{.to = {start}, .position = sketch.nodes[start].position});
    } else {
        chooseDefault(sketch, parent, arrows, [isParallel](ArrowId) { return !isParallel; });
    }
}

/// A plain state if there is one, since choices and ends tend to be declared ahead of their use.
NodeId firstState(const Sketch& sketch, const std::vector<NodeId>& children) {
    const auto rank = [&sketch](NodeId child) {
        const Node& node = sketch.nodes[child];
        return std::pair{node.isHistory(), node.kind != Kind::State && node.kind != Kind::Parallel};
    };
    const auto first = std::ranges::min_element(children, {}, rank);
    return first != children.end() && !sketch.nodes[*first].isHistory() ? *first : none;
}

void resolveHistory(Sketch& sketch, NodeId history, NodeId firstSibling, const Arrows& outgoing) {
    const NodeId parent = sketch.nodes[history].parent;
    const auto fits = [&](ArrowId id) { return suitsHistory(sketch, id, parent); };
    chooseDefault(sketch, history, outgoing, fits);
    if (sketch.nodes[history].onward == none) {
        const ArrowId initial = sketch.nodes[parent].onward;
        const NodeId target = initial != none && fits(initial) ? sketch.arrows[initial].to.front() : firstSibling;
        sketch.nodes[history].onward = sketch.add(Arrow{.to = {target}, .position = sketch.nodes[history].position});
    }
}

void removeEmptyHistories(Sketch& sketch) {
    std::vector<bool> hasStates(sketch.nodes.size());
    for (const Node& node : sketch.nodes) {
        if (node.parent != none && !node.isHistory() && node.kind != Kind::Start && node.kind != Kind::Gone) {
            hasStates[node.parent] = true;
        }
    }
    if (!hasStates[top]) {
        refuse(sketch.nodes[top].position, "the diagram has no states: add one, as in [*] --> Idle");
    }
    const auto isEmpty = [&](NodeId id) { return sketch.nodes[id].isHistory() && !hasStates[sketch.nodes[id].parent]; };
    for (Arrow& arrow : sketch.arrows) {
        for (NodeId& target : arrow.to) {
            if (isEmpty(target)) {
                target = sketch.nodes[target].parent;
                arrow.from = arrow.from != none && sketch.nodes[arrow.from].parent == target ? none : arrow.from;
            }
        }
    }
    for (NodeId id = top; id < sketch.nodes.size(); ++id) {
        if (isEmpty(id)) {
            sketch.warn(sketch.nodes[id].position,
                        "this history has no states to remember, so arrows to it go to its parent");
            sketch.nodes[id].kind = Kind::Gone;
        }
    }
}

} // namespace

void resolveDefaults(Sketch& sketch) {
    removeEmptyHistories(sketch);
    const auto outgoing = sketch.arrowsFrom();
    auto children = sketch.children();
    for (NodeId parent = top; parent < children.size(); ++parent) {
        resolveStart(sketch, parent, children[parent], outgoing);
    }
    children = sketch.children();
    for (NodeId parent = top; parent < children.size(); ++parent) {
        const NodeId first = firstState(sketch, children[parent]);
        if (first == none || sketch.nodes[parent].kind == Kind::Parallel) {
            sketch.nodes[parent].onward = sketch.nodes[parent].isHistory() ? sketch.nodes[parent].onward : none;
        } else if (sketch.nodes[parent].onward == none) {
            sketch.nodes[parent].onward = sketch.add(Arrow{.to = {first}, .position = sketch.nodes[first].position});
        }
        for (const NodeId child : children[parent]) {
            if (sketch.nodes[child].isHistory()) {
                resolveHistory(sketch, child, first, outgoing[child]);
            }
        }
    }
}

} // namespace tickfsm::diagrams
