#include "app/canvas/placement.hpp"

#include "core/layout/arrange.hpp"

#include <ranges>

namespace tickfsm::app {
namespace {

constexpr double gapBetweenParts = 140;

/// Around its own origin. Those of its children must be known.
void growAround(Node& node, const Diagram& diagram) {
    QRectF inside;
    for (const std::size_t child : node.children) {
        inside |= diagram.nodes[child].extent.translated(diagram.nodes[child].offset);
    }
    // Where nobody has chosen the size, there is room for the initial marker and for labels.
    const bool isTight = node.isPlaced || node.kind == Node::Kind::Parallel;
    const QMarginsF room = isTight ? QMarginsF(16, node.textSize.height() + 8, 16, 16)
                                   : QMarginsF(76, node.textSize.height() + 56, 56, 64);
    node.extent = node.children.empty() ? node.box : inside.marginsAdded(room) | (node.isPlaced ? node.box : QRectF());
    node.extent.setWidth(std::max(node.extent.width(), node.textSize.width()));
}

/// Those that have no place go under those that have one. Gives the room that they all take.
QRectF placeSiblings(Diagram& diagram, const std::vector<std::size_t>& siblings, const auto& arranger,
                     Arranged& arranged) {
    QRectF taken;
    std::vector<layout::Item> unplaced;
    for (const std::size_t index : siblings) {
        Node& node = diagram.nodes[index];
        if (const auto known = arranged.find(node.key); !node.isPlaced && known == arranged.end()) {
            unplaced.push_back({static_cast<StateId>(index), {node.extent.width(), node.extent.height()}});
        } else {
            node.offset = node.isPlaced ? node.offset : known->second;
            taken |= node.extent.translated(node.offset);
        }
    }
    const QPointF origin = taken.isNull() ? QPointF() : taken.bottomLeft() + QPointF(0, gapBetweenParts);
    const std::vector<Point> centres = unplaced.empty() ? std::vector<Point>{} : arranger().arrange(unplaced);
    for (std::size_t item = 0; item < unplaced.size(); ++item) {
        Node& node = diagram.nodes[unplaced[item].state];
        node.offset = arranged[node.key] = origin + QPointF(centres[item].x, centres[item].y) - node.extent.center();
        taken |= node.extent.translated(node.offset);
    }
    return taken;
}

} // namespace

void placeNodes(Diagram& diagram, const model::Structure& structure, Arranged& arranged) {
    std::optional<layout::Arranger> made;
    const auto arranger = [&]() -> const layout::Arranger& { return made ? *made : made.emplace(structure); };
    std::vector<std::size_t> top;
    for (std::size_t index = diagram.nodes.size(); index-- > 0;) {
        Node& node = diagram.nodes[index];
        placeSiblings(diagram, node.children, arranger, arranged);
        growAround(node, diagram);
        if (!node.parent && node.isState()) {
            top.push_back(index);
        }
    }
    std::ranges::reverse(top);
    const QRectF taken = placeSiblings(diagram, top, arranger, arranged);
    if (!diagram.nodes.empty() && !diagram.nodes.back().isState()) {
        Node& anyState = diagram.nodes.back();
        anyState.offset = taken.topLeft() - QPointF(0, gapBetweenParts) - anyState.extent.bottomLeft();
    }
    settleNodes(diagram);
}

void settleNodes(Diagram& diagram) {
    for (Node& node : std::views::reverse(diagram.nodes)) {
        growAround(node, diagram);
    }
    for (Node& node : diagram.nodes) {
        node.origin = node.offset + (node.parent ? diagram.nodes[*node.parent].origin : QPointF());
        node.rect = node.extent.translated(node.origin);
    }
}

} // namespace tickfsm::app
