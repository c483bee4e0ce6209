#include "app/canvas/hit.hpp"

#include <algorithm>

namespace tickfsm::app {
namespace {

using Part = Hit::Part;

/// The one that is painted on top.
template <class Item>
const Item* topmost(const std::vector<Item>& items, const auto& isHit) {
    const auto found = std::find_if(items.rbegin(), items.rend(), isHit);
    return found != items.rend() ? &*found : nullptr;
}

Hit inside(const Node& node, QPointF point) {
    for (std::size_t line = 0; line < node.lines.size(); ++line) {
        if (node.lines[line].transition != Key::None && node.lineRect(line).contains(point)) {
            return {Part::Line, node.lines[line].transition};
        }
    }
    return node.isState() ? Hit{Part::Body, node.key} : Hit{};
}

} // namespace

Hit hitTest(const Diagram& diagram, QPointF point, double zoom, Key selectedEdge) {
    const double reach = 8 / std::max(zoom, 0.5);
    const auto isNear = [&](QPointF other, double distance) { return length(other - point) <= distance; };
    const auto edgeWhere = [&](const auto& isHit) {
        return topmost(diagram.edges,
                       [&](const Edge& edge) { return grown(edge.bounds, reach).contains(point) && isHit(edge); });
    };

    if (const Edge* edge = diagram.edge(selectedEdge)) {
        if (isNear(edge->curve.at(1), reach + 2) || isNear(edge->curve.at(0), reach + 2)) {
            return {isNear(edge->curve.at(1), reach + 2) ? Part::Head : Part::Tail, edge->key};
        }
    }
    if (const Edge* edge =
            edgeWhere([&](const Edge& each) { return isNear(each.gatePoint(), metrics::gateRadius + 3); })) {
        return {Part::Gate, edge->key};
    }
    const auto isOnHead = [&](const Edge& edge) { return isNear(edge.curve.at(1) - edge.curve.direction(1) * 6, 8); };
    if (const Edge* edge = edgeWhere(isOnHead)) {
        return {Part::Head, edge->key};
    }
    const auto isOnRim = [&](const Node& node) { return !grown(node.rect, -std::min(reach, 7.0)).contains(point); };
    // The inside of a parent is canvas.
    const auto isOnNode = [&](const Node& node) {
        return grown(node.rect, reach).contains(point) && (node.header().contains(point) || isOnRim(node));
    };
    if (const Node* node = topmost(diagram.nodes, isOnNode)) {
        return node->connects() && isOnRim(*node) ? Hit{Part::Rim, node->key} : inside(*node, point);
    }
    const auto isOnMarker = [&](const Node& node) {
        return node.isInitial && node.initialArrow().distanceTo(point) <= reach + 2;
    };
    if (topmost(diagram.nodes, isOnMarker) != nullptr) {
        return {Part::InitialMarker};
    }
    const Edge* edge = edgeWhere([&](const Edge& each) { return each.label.contains(point); });
    edge = edge != nullptr ? edge : edgeWhere([&](const Edge& each) { return each.curve.distanceTo(point) <= reach; });
    return edge != nullptr ? Hit{Part::Edge, edge->key} : Hit{};
}

const Node* parentAt(const Diagram& diagram, QPointF point) {
    return topmost(diagram.nodes, [&](const Node& node) { return node.isParent() && node.rect.contains(point); });
}

const Node* stateAt(const Diagram& diagram, QPointF point) {
    return topmost(diagram.nodes,
                   [&](const Node& node) { return node.isState() && grown(node.rect, 10).contains(point); });
}

} // namespace tickfsm::app
