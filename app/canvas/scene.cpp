#include "app/canvas/scene.hpp"

#include "app/canvas/diagram_builder.hpp"
#include "app/canvas/hit.hpp"
#include "app/canvas/routing.hpp"
#include "core/model/edits.hpp"

#include <cmath>
#include <unordered_set>

namespace tickfsm::app {

Scene::Scene(Document& document) : document_(&document) {
    connect(document_, &Document::replaced, this, [this] {
        arranged_.clear();
        isNewChart_ = true;
    });
    connect(document_, &Document::changed, this, [this] {
        keepsFitting_ = std::exchange(isNewChart_, false);
        rebuild();
    });
    rebuild();
}

void Scene::setViewSize(QSizeF size) {
    const QSizeF growth = size - std::exchange(viewSize_, size);
    if (keepsFitting_) {
        fit();
    } else {
        pan(QPointF(growth.width(), growth.height()) / 2);
    }
}

void Scene::fit() {
    constexpr QMarginsF margins{36, 28, 36, 62};
    camera_.fit(diagram_.bounds(), view().marginsRemoved(margins));
    keepsFitting_ = true;
    emit changed();
}

void Scene::pan(QPointF viewDistance) {
    camera_.pan(viewDistance);
    keepsFitting_ = false;
    emit changed();
}

void Scene::zoomAt(QPointF viewPoint, double zoom) {
    camera_.zoomAt(viewPoint, zoom);
    keepsFitting_ = false;
    emit changed();
}

void Scene::reveal(Key element) {
    const QRectF place = diagram_.placeOf(element);
    if (const QRectF shown = camera_.toView(place); !place.isNull() && !view().contains(shown.center())) {
        pan(view().center() - shown.center());
    }
}

void Scene::previewMove(const std::vector<Key>& states, QPointF distance) {
    const std::unordered_set<Key> dragged(states.begin(), states.end());
    std::vector<bool> isCarried;
    std::vector<QRectF> before;
    for (Node& node : diagram_.nodes) {
        const bool parentMoves = node.parent && isCarried[*node.parent];
        node.offset += dragged.contains(node.key) && !parentMoves ? distance : QPointF();
        isCarried.push_back(parentMoves || dragged.contains(node.key));
        before.push_back(node.rect);
    }
    settleNodes(diagram_);
    std::vector<std::size_t> moved;
    for (std::size_t node = 0; node < before.size(); ++node) {
        moved.insert(moved.end(), diagram_.nodes[node].rect != before[node] ? 1 : 0, node);
    }
    rerouteEdges(diagram_, moved);
    emit changed();
}

void Scene::commitMove(const std::vector<Key>& states) {
    const model::Geometries geometries = geometriesToWrite(states);
    const auto place = [&](const model::Structure& structure) {
        return model::placeStates(structure.chart(), geometries);
    };
    if (!document_->edit(states.size() == 1 ? tr("Move state") : tr("Move states"), place)) {
        cancelMove();
    }
}

void Scene::addState(QPointF centre, Key source) {
    Key key = Key::None;
    const bool isAdded = document_->edit(tr("Add state"), [&](const model::Structure& structure) {
        const Node* parent = parentAt(diagram_, centre);
        model::Added state = model::addState(structure, structure.unusedName("State", 1),
                                             parent != nullptr ? structure.stateOf(parent->key) : none);
        key = state.key;
        if (source != Key::None) {
            const model::Structure with(state.chart);
            state.chart = model::addTransition(with, with.stateOf(source), with.stateOf(key)).chart;
        }
        model::Geometries geometries = geometriesToWrite({});
        const QPointF offset = snapped(centre) - (parent != nullptr ? parent->origin : QPointF());
        const auto [width, height] = model::defaultStateSize;
        geometries[key] = {{offset.x(), offset.y()}, {-width / 2, -height / 2}, {width, height}};
        return model::placeStates(state.chart, geometries);
    });
    if (isAdded) {
        document_->select(key);
        emit wantsText(key);
    }
}

void Scene::connectStates(Key source, Key target) {
    Key key = Key::None;
    const bool isAdded = document_->edit(tr("Add transition"), [&](const model::Structure& structure) {
        const model::Added added =
            model::addTransition(structure, structure.stateOf(source), structure.stateOf(target));
        key = added.key;
        return added.chart;
    });
    if (isAdded) {
        document_->select(key);
        emit wantsText(key);
    }
}

QPointF Scene::freePlace() const {
    const QSizeF room(model::defaultStateSize.width + 260, model::defaultStateSize.height + 200);
    // Outwards from the middle of the view, along a spiral.
    for (int step = 0;; ++step) {
        const double radius = 60 * std::sqrt(step);
        const QPointF place =
            camera_.toScene(view().center()) + QPointF(std::cos(2.4 * step), std::sin(2.4 * step) * 0.6) * radius;
        const auto isNear = [&](const Node& node) { return node.rect.intersects(centredOn(place, room)); };
        if (step == 500 || std::ranges::none_of(diagram_.nodes, isNear)) {
            return place;
        }
    }
}

QPointF Scene::snapped(QPointF point) {
    const auto snap = [](double coordinate) { return std::round(coordinate / metrics::gridStep) * metrics::gridStep; };
    return {snap(point.x()), snap(point.y())};
}

void Scene::rebuild() {
    diagram_ = buildDiagram(*document_, arranged_);
    if (keepsFitting_) {
        fit();
    } else {
        emit changed();
    }
}

model::Geometries Scene::geometriesToWrite(const std::vector<Key>& states) const {
    const std::unordered_set<Key> wanted(states.begin(), states.end());
    const model::Structure& structure = document_->structure();
    model::Geometries geometries;
    for (const Node& node : diagram_.nodes) {
        if (node.isState() && (!node.isPlaced || wanted.contains(node.key))) {
            // A box that has only grown for its text is written as it was, so that it can shrink again.
            const auto [width, height] = model::defaultStateSize;
            const QRectF box = node.isParent() ? node.extent : centredOn({}, {width, height});
            geometries[node.key] =
                model::geometryOf(structure.chart(), structure.elementOf(structure.stateOf(node.key)))
                    .value_or(model::Geometry{{}, {box.left(), box.top()}, {box.width(), box.height()}});
            geometries[node.key].origin = {node.offset.x(), node.offset.y()};
        }
    }
    return geometries;
}

} // namespace tickfsm::app
