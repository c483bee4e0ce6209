#include "core/diagrams/sketch.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;
using Mark = std::pair<std::string_view, Kind>;

constexpr std::array ownMarks{Mark{"parallel", Kind::Parallel}, Mark{"final", Kind::Final},
                              Mark{"history", Kind::History},   Mark{"history*", Kind::DeepHistory},
                              Mark{"fork", Kind::Bar},          Mark{"any", Kind::Any},
                              Mark{"choice", Kind::Choice}};
constexpr std::array otherMarks{
    Mark{"join", Kind::Bar},          Mark{"start", Kind::Start},           Mark{"end", Kind::Final},
    Mark{"entrypoint", Kind::Choice}, Mark{"exitpoint", Kind::Choice},      Mark{"inputpin", Kind::Choice},
    Mark{"outputpin", Kind::Choice},  Mark{"expansioninput", Kind::Choice}, Mark{"expansionoutput", Kind::Choice}};

} // namespace

NodeId Sketch::add(Node node) {
    // Starts and bars mostly go again, so the states themselves are counted later.
    if (nodes.size() > 3 * limits::states) {
        refuseStates(node.position);
    }
    nodes.push_back(std::move(node));
    return nextId(nodes) - 1;
}

ArrowId Sketch::add(Arrow arrow) {
    if (arrows.size() == limits::elements) {
        refuse(arrow.position, fmt::format("the diagram has more than the limit of {} arrows", limits::elements));
    }
    arrows.push_back(std::move(arrow));
    return nextId(arrows) - 1;
}

NodeId Sketch::childToward(NodeId ancestor, NodeId node) const {
    const Position position = nodes[node].position;
    for (std::size_t depth = 1; node != top; node = nodes[node].parent, ++depth) {
        if (depth > limits::stateDepth) {
            refuseNesting(position);
        }
        if (nodes[node].parent == ancestor) {
            return node;
        }
    }
    return none;
}

NodeId Sketch::roomAround(NodeId node) const {
    const NodeId parent = node != top ? nodes[node].parent : top;
    return nodes[parent].kind == Kind::Parallel ? roomAround(parent) : parent;
}

std::vector<std::vector<NodeId>> Sketch::children() const {
    std::vector<std::vector<NodeId>> lists(nodes.size());
    for (NodeId node = top + 1; node < nodes.size(); ++node) {
        if (nodes[node].kind != Kind::Gone) {
            lists[nodes[node].parent].push_back(node);
        }
    }
    for (std::vector<NodeId>& list : lists) {
        std::ranges::stable_sort(list, {}, [this](NodeId node) { return nodes[node].section; });
    }
    return lists;
}

std::vector<std::vector<ArrowId>> Sketch::arrowsFrom() const {
    std::vector<std::vector<ArrowId>> lists(nodes.size());
    for (ArrowId arrow = 0; arrow < arrows.size(); ++arrow) {
        if (arrows[arrow].from != none) {
            lists[arrows[arrow].from].push_back(arrow);
        }
    }
    return lists;
}

std::vector<std::vector<ArrowId>> Sketch::arrowsTo() const {
    std::vector<std::vector<ArrowId>> lists(nodes.size());
    for (ArrowId arrow = 0; arrow < arrows.size(); ++arrow) {
        for (const NodeId target : arrows[arrow].to) {
            if (arrows[arrow].from != none) {
                lists[target].push_back(arrow);
            }
        }
    }
    return lists;
}

void Sketch::warn(Position position, std::string message) {
    warnings.add({std::move(message), position, Diagnostic::Kind::Warning});
}

void refuse(Position position, std::string message) {
    throw Refusal{{std::move(message), position}};
}

void refuseNesting(Position position) {
    refuse(position, fmt::format("the nesting is deeper than the limit of {} states", limits::stateDepth));
}

void refuseStates(Position position) {
    refuse(position, fmt::format("the diagram has more than the limit of {} states", limits::states));
}

bool isAlias(std::string_view id) {
    return id.starts_with(aliasPrefix) && std::ranges::all_of(id.substr(aliasPrefix.size()), isDigit);
}

std::string_view markOf(Kind kind) {
    const auto found = std::ranges::find(ownMarks, kind, &Mark::second);
    return found != ownMarks.end() ? found->first : "";
}

std::optional<Kind> kindMarked(std::string_view word) {
    const std::string lower = lowered(trimmed(word));
    for (const std::span<const Mark> marks : {std::span<const Mark>(ownMarks), std::span<const Mark>(otherMarks)}) {
        if (const auto found = std::ranges::find(marks, lower, &Mark::first); found != marks.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

} // namespace tickfsm::diagrams
