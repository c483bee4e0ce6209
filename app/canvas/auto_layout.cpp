#include "app/canvas/auto_layout.hpp"

#include <cmath>
#include <map>

namespace tickfsm::app {
namespace {

constexpr Size roomForLabels{200, 150};

Parts partsOf(std::map<BoxId, layout::Part> byParent) {
    Parts parts;
    for (auto& [parent, part] : byParent) {
        parts.push_back(std::move(part));
    }
    return parts;
}

QRectF inParent(const Node& node) {
    return node.extent.translated(node.offset);
}

/// Gives the room that they take. Each box has its origin at its corner.
Size addRows(model::Placement& placement, const Diagram& diagram, const std::vector<BoxId>& boxes, Point corner) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(boxes.size()))));
    Size all;
    Point next;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const Node& node = diagram.nodes[boxes[index]];
        const Size text = node.caption.size;
        const Size inside = addRows(placement, diagram, node.children, {80, text.height + 40});
        const Size size{std::max({text.width, inside.width, model::defaultStateSize.width}),
                        std::max(text.height + inside.height, model::defaultStateSize.height)};
        next = index % columns == 0 ? Point{0, all.height} : next;
        placement.boxes[node.key] = {corner + next, {{}, size}};
        next.x += size.width + roomForLabels.width;
        all = {std::max(all.width, next.x), std::max(all.height, next.y + size.height + roomForLabels.height)};
    }
    return all;
}

} // namespace

Parts unplacedParts(const Diagram& diagram) {
    std::map<BoxId, layout::Part> byParent;
    for (const Node& node : diagram.nodes) {
        if (!node.hasPlace && (node.parent == none || diagram.nodes[node.parent].hasPlace)) {
            byParent[node.parent].boxes.push_back(diagram.idOf(node));
        }
    }
    std::map<BoxId, QRectF> taken;
    for (const Node& node : diagram.nodes) {
        if (node.hasPlace && byParent.contains(node.parent)) {
            taken[node.parent] |= inParent(node);
        }
    }
    for (auto& [parent, part] : byParent) {
        if (taken.contains(parent)) {
            part.corner = toCore(taken[parent].bottomLeft()) + Point{0, 110};
        } else if (parent != none) {
            part.corner =
                toCore(diagram.nodes[parent].box.topLeft()) + Point{70, diagram.nodes[parent].caption.size.height + 30};
        }
    }
    return partsOf(std::move(byParent));
}

Parts selectedParts(const Diagram& diagram, const std::vector<Key>& selection) {
    std::map<BoxId, layout::Part> byParent;
    std::map<BoxId, QRectF> taken;
    for (const Key key : diagram.structure->outermost(selection)) {
        if (const BoxId box = diagram.boxes->boxOf(key); box != none) {
            const BoxId parent = diagram.nodes[box].parent;
            byParent[parent].boxes.push_back(box);
            byParent[parent].corner = toCore((taken[parent] |= inParent(diagram.nodes[box])).topLeft());
        }
    }
    std::erase_if(byParent, [&](const auto& entry) {
        return entry.second.boxes.size() == 1 && !diagram.nodes[entry.second.boxes.front()].isParent();
    });
    return partsOf(std::move(byParent));
}

bool isQuick(const Diagram& diagram, const Parts& parts) {
    constexpr std::size_t mostBoxes = 100;
    const std::vector<model::State>& states = diagram.structure->states();
    std::size_t boxes = 0;
    for (const layout::Part& part : parts) {
        for (const BoxId box : part.boxes) {
            boxes += box < states.size() ? states[box].end - box : 1;
        }
    }
    return boxes <= mostBoxes && (diagram.edges.size() <= 4 * mostBoxes || diagram.nodes.size() > 10 * boxes);
}

model::Placement inRows(const Diagram& diagram, const Parts& parts) {
    model::Placement placement;
    for (const auto& [boxes, corner] : parts) {
        addRows(placement, diagram, boxes, corner);
    }
    return placement;
}

Diagram blend(const Diagram& from, Diagram to, double share) {
    const auto point = [share](QPointF start, QPointF end) { return start + (end - start) * share; };
    const auto rect = [&](const QRectF& start, const QRectF& end) {
        return QRectF(point(start.topLeft(), end.topLeft()), point(start.bottomRight(), end.bottomRight()));
    };
    for (Node& node : to.nodes) {
        node.rect = rect(from.node(node.key)->rect, node.rect);
    }
    for (Edge& edge : to.edges) {
        const Edge& old = *from.edge(edge.key);
        constexpr int samples = 12;
        std::vector<Point> points;
        for (int sample = 0; sample <= samples; ++sample) {
            points.push_back(
                toCore(point(old.curve.at(sample / double{samples}), edge.curve.at(sample / double{samples}))));
        }
        edge.curve = Curve::through(points);
        edge.gateAt = std::lerp(old.gateAt, edge.gateAt, share);
        edge.gatePoint = edge.curve.at(edge.gateAt);
        edge.label = rect(old.label, edge.label);
        edge.bounds |= old.bounds;
    }
    return to;
}

} // namespace tickfsm::app
