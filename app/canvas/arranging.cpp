#include "app/canvas/arranging.hpp"

#include "app/canvas/routes.hpp"
#include "core/model/nesting.hpp"

#include <algorithm>

namespace tickfsm::app {
namespace {

void moveBy(Node& node, QPointF distance) {
    node.offset += distance;
    node.isMoved = true;
}

const Edge* selectedEdge(const Scene& scene) {
    return scene.diagram().edge(scene.document().selectedKey());
}

} // namespace

std::vector<BoxId> selectedBoxes(const Scene& scene) {
    std::vector<BoxId> boxes;
    for (const Key key : scene.diagram().structure->outermost(scene.document().selection().elements)) {
        boxes.push_back(scene.diagram().boxes->boxOf(key));
    }
    std::erase(boxes, none);
    return boxes;
}

std::vector<Key> keysOf(const Diagram& diagram, const std::vector<BoxId>& boxes) {
    std::vector<Key> keys(boxes.size());
    std::ranges::transform(boxes, keys.begin(), [&diagram](BoxId box) { return diagram.nodes[box].key; });
    return keys;
}

QRectF boundsOf(const Diagram& diagram, const std::vector<BoxId>& boxes) {
    QRectF all;
    for (const BoxId box : boxes) {
        all |= diagram.nodes[box].rect;
    }
    return all;
}

void previewMove(Scene& scene, const std::vector<BoxId>& boxes, QPointF distance, std::optional<BoxId> parent) {
    scene.preview([&](Diagram& diagram) {
        for (const BoxId box : boxes) {
            moveBy(diagram.nodes[box], distance);
            diagram.nodes[box].isLifted = parent && parent != diagram.nodes[box].parent;
        }
    });
}

void commitMove(Scene& scene, const std::vector<BoxId>& boxes, std::optional<BoxId> parent) {
    if (!parent) {
        scene.commit(QObject::tr("Move"));
        return;
    }
    const Diagram& diagram = scene.diagram();
    scene.commit(
        *parent != none ? QObject::tr("Move into a state") : QObject::tr("Move to the top level"),
        [&](const model::Structure& structure) {
            model::Placement placement;
            for (const BoxId box : boxes) {
                const Node& node = diagram.nodes[box];
                placement.boxes[node.key] = {toCore(node.origin - diagram.originOf(*parent)), toCore(node.box)};
            }
            const model::Chart nested =
                model::place(model::nest(structure, keysOf(diagram, boxes), *parent), placement);
            return *parent != none ? model::setLook(nested, {diagram.nodes[*parent].key}, model::collapsedLook, {})
                                   : nested;
        });
}

void previewSize(Scene& scene, BoxId box, QPointF corner) {
    scene.preview([&](Diagram& diagram) {
        Node& node = diagram.nodes[box];
        const QRectF wanted(node.atRest.topLeft(), corner);
        node.box = {wanted.topLeft() - node.origin, wanted.size().expandedTo(toQt(node.caption.size))};
        node.isMoved = true;
    });
}

void previewRoute(Scene& scene, Key transition, const model::Route& route) {
    scene.preview([&](Diagram& diagram) {
        Edge& edge = diagram.edges[diagram.edgeOf[diagram.structure->transitionOf(transition)]];
        edge.route = route;
        edge.isMoved = edge.isFresh = true;
    });
}

void moveSelection(Scene& scene, QPointF distance) {
    if (const Edge* edge = selectedEdge(scene)) {
        std::vector<QPointF> bends = bendsOf(*edge, scene.diagram());
        bends.resize(std::max<std::size_t>(bends.size(), 1), edge->curve.at(0.5));
        std::ranges::for_each(bends, [distance](QPointF& bend) { bend += distance; });
        previewRoute(scene, edge->key, routeThrough(*edge, scene.diagram(), bends));
        scene.commit(QObject::tr("Bend transition"));
    } else if (const std::vector<BoxId> boxes = selectedBoxes(scene); !boxes.empty()) {
        previewMove(scene, boxes, distance);
        commitMove(scene, boxes);
    }
}

void stretchSelection(Scene& scene, QPointF distance) {
    if (const Edge* edge = selectedEdge(scene)) {
        model::Route route = edge->route;
        QRectF label = edge->label.translated(distance);
        while (grown(label, 4).contains(edge->curve.at(edge->curve.nearest(label.center())))) {
            label.translate(distance); // It jumps over its own edge.
        }
        route.label = toCore(label.center() - edge->middle);
        previewRoute(scene, edge->key, route);
        scene.commit(QObject::tr("Move label"));
    } else if (const StateId state = scene.document().selectedState();
               state != none && !scene.diagram().nodes[state].isCollapsed) {
        previewSize(scene, state, scene.diagram().nodes[state].rect.bottomRight() + distance);
        scene.commit(QObject::tr("Resize"));
    }
}

void align(Scene& scene, Qt::AlignmentFlag side) {
    std::vector<BoxId> boxes = selectedBoxes(scene);
    const QRectF all = boundsOf(scene.diagram(), boxes);
    const bool isHorizontal = (side & Qt::AlignHorizontal_Mask) != 0;
    const auto lineOf = [side](const QRectF& rect) {
        const QPointF corner = side == Qt::AlignLeft || side == Qt::AlignTop ? rect.topLeft() : rect.bottomRight();
        return (side & Qt::AlignCenter) != 0 ? rect.center() : corner;
    };
    scene.preview([&](Diagram& diagram) {
        // Those that would land on each other line up one after the other.
        const auto across = [isHorizontal](QPointF point) { return isHorizontal ? point.y() : point.x(); };
        std::ranges::stable_sort(boxes, {}, [&](BoxId box) { return across(diagram.nodes[box].rect.topLeft()); });
        double taken = across(all.topLeft());
        for (const BoxId box : boxes) {
            const QRectF rect = diagram.nodes[box].rect;
            const double overlap = taken - across(rect.topLeft());
            const double aside = overlap > 0 ? overlap + (2 * metrics::gridStep) : 0;
            const QPointF way = lineOf(all) - lineOf(rect);
            moveBy(diagram.nodes[box], isHorizontal ? QPointF(way.x(), aside) : QPointF(aside, way.y()));
            taken = across(rect.bottomRight()) + aside;
        }
    });
    scene.commit(QObject::tr("Align"));
}

void distribute(Scene& scene, Qt::Orientation orientation) {
    const QPointF axis = orientation == Qt::Horizontal ? QPointF(1, 0) : QPointF(0, 1);
    const auto along = [axis](QPointF point) { return QPointF::dotProduct(axis, point); };
    const auto sizeOf = [&](const QRectF& rect) { return along(rect.bottomRight() - rect.topLeft()); };
    std::vector<BoxId> boxes = selectedBoxes(scene);
    const QRectF all = boundsOf(scene.diagram(), boxes);
    scene.preview([&](Diagram& diagram) {
        std::ranges::stable_sort(boxes, {}, [&](BoxId box) { return along(diagram.nodes[box].rect.center()); });
        double spare = sizeOf(all);
        for (const BoxId box : boxes) {
            spare -= sizeOf(diagram.nodes[box].rect);
        }
        const double gap = std::max(spare / static_cast<double>(boxes.size() - 1), 2 * metrics::gridStep);
        double next = along(all.topLeft());
        for (const BoxId box : boxes) {
            Node& node = diagram.nodes[box];
            moveBy(node, axis * (next - along(node.rect.topLeft())));
            next += sizeOf(node.rect) + gap;
        }
    });
    scene.commit(QObject::tr("Distribute"));
}

void straighten(Scene& scene) {
    model::Placement placement;
    for (const Key key : scene.document().selection().elements) {
        if (scene.diagram().edge(key) != nullptr) {
            placement.routes[key] = {};
        }
    }
    scene.commit(QObject::tr("Straighten"),
                 [&](const model::Structure& structure) { return model::place(structure.chart(), placement); });
}

} // namespace tickfsm::app
