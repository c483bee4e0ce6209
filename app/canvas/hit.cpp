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
    for (std::size_t index = 0; node.kind != Node::Kind::Note && index < node.caption.lines.size(); ++index) {
        if (const layout::BoxCaption::Line& line = node.caption.lines[index]; node.lineRect(index).contains(point)) {
            return line.transition != Key::None ? Hit{Part::Line, line.transition}
                                                : Hit{Part::Actions, node.key, line.owner};
        }
    }
    if (node.foldRect().contains(point)) {
        return {Part::Fold, node.key};
    }
    const double nameWidth = std::max(layout::estimatedWidth(layout::Font::Name, node.caption.name) + 12, 72.0);
    const QRectF name = centredOn(node.nameRect().center(), {nameWidth, metrics::headerHeight});
    return {name.contains(point) || !node.canHoldStates() ? Part::Name : Part::Body, node.key};
}

Hit handleAt(const Diagram& diagram, Key selected, const auto& isNear) {
    if (const Edge* edge = diagram.edge(selected);
        edge != nullptr && (isNear(edge->curve.at(1)) || isNear(edge->curve.at(0)))) {
        return {isNear(edge->curve.at(1)) ? Part::Head : Part::Tail, selected};
    }
    const Node* node = diagram.node(selected);
    const std::optional<QPointF> corner = node != nullptr && node->key == selected ? cornerOf(*node) : std::nullopt;
    return corner && isNear(*corner) ? Hit{Part::Corner, selected} : Hit{};
}

/// A press that only just misses a rim was meant for it. As a selecting band it would leave the label that the user
/// goes on to type to be taken for commands.
Hit rimBeside(const Diagram& diagram, QPointF point, double zoom) {
    double least = std::min(18 / zoom, 24.0);
    Hit nearest;
    for (const Node& node : diagram.nodes) {
        if (holds(grown(node.rect, least), point) && !holds(node.rect, point) && node.isShown() && node.connects()) {
            if (const double distance = length(nearestIn(node.rect, point) - point); distance <= least) {
                least = distance;
                nearest = {Part::Rim, node.key};
            }
        }
    }
    return nearest;
}

} // namespace

Hit hitTest(const Diagram& diagram, QPointF point, double zoom, Key selected) {
    const double reach = 8 / std::max(zoom, 0.5);
    const auto isNear = [&](QPointF other, double distance) { return length(other - point) <= distance; };
    const auto edgeWhere = [&](const auto& isHit) {
        return topmost(diagram.edges,
                       [&](const Edge& edge) { return grown(edge.bounds, reach).contains(point) && isHit(edge); });
    };

    const Hit handle = handleAt(diagram, selected, [&](QPointF other) { return isNear(other, reach + 2); });
    if (handle.part == Part::Head || handle.part == Part::Tail) {
        return handle;
    }
    if (const Edge* edge =
            edgeWhere([&](const Edge& each) { return isNear(each.gatePoint, metrics::gateRadius + 3); })) {
        return {Part::Gate, edge->key};
    }
    const auto isOnHead = [&](const Edge& edge) {
        return isNear(edge.curve.points.back(), 14) && isNear(edge.curve.at(1) - edge.curve.direction(1) * 6, 8);
    };
    if (const Edge* edge = edgeWhere(isOnHead)) {
        return {Part::Head, edge->key};
    }
    if (handle.part == Part::Corner) {
        return handle;
    }
    const auto isOnRim = [&](const Node& node) { return !grown(node.rect, -std::min(reach, 7.0)).contains(point); };
    // The inside of a parent is canvas.
    const auto isOnNode = [&](const Node& node) {
        return grown(node.rect, reach).contains(point) && node.isShown() &&
               (node.header().contains(point) || isOnRim(node));
    };
    if (const Node* node = topmost(diagram.nodes, isOnNode)) {
        return node->connects() && isOnRim(*node) ? Hit{Part::Rim, node->key} : inside(*node, point);
    }
    const auto isOnMarker = [&](const Node& node) {
        return node.isInitial && node.isShown() && node.initialArrow().passesNear(point, reach + 2);
    };
    if (topmost(diagram.nodes, isOnMarker) != nullptr) {
        return {Part::InitialMarker};
    }
    if (const Edge* edge = edgeWhere([&](const Edge& each) { return each.label.contains(point); })) {
        return {Part::Label, edge->key};
    }
    const Edge* edge = edgeWhere([&](const Edge& each) { return each.curve.passesNear(point, reach); });
    return edge != nullptr ? Hit{Part::Edge, edge->key} : rimBeside(diagram, point, zoom);
}

BoxId parentAt(const Diagram& diagram, QPointF point) {
    const Node* found = topmost(diagram.nodes, [&](const Node& node) {
        return node.isShown() && node.isParent() && node.rect.contains(point);
    });
    return found != nullptr ? diagram.idOf(*found) : none;
}

const Node* stateAt(const Diagram& diagram, QPointF point) {
    return topmost(diagram.nodes, [&](const Node& node) {
        return node.isState() && node.isShown() && grown(node.rect, 10).contains(point);
    });
}

std::optional<QPointF> cornerOf(const Node& node) {
    const bool hasOwnSize = !node.isCollapsed && node.kind != Node::Kind::History && node.kind != Node::Kind::Note;
    return hasOwnSize ? std::optional{node.rect.bottomRight() + QPointF(3, 3)} : std::nullopt;
}

} // namespace tickfsm::app
