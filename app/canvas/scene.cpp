#include "app/canvas/scene.hpp"

#include "app/canvas/diagram_builder.hpp"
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
    std::vector<std::size_t> moved;
    for (const Key state : states) {
        moved.push_back(diagram_.nodeIndex.at(state));
        diagram_.nodes[moved.back()].rect.translate(distance);
    }
    rerouteEdges(diagram_, moved);
    emit changed();
}

void Scene::commitMove(const std::vector<Key>& states) {
    const model::Centres centres = centresToWrite(states);
    const auto place = [&](const model::Structure& structure) {
        return model::placeStates(structure.chart(), centres);
    };
    if (!document_->edit(states.size() == 1 ? tr("Move state") : tr("Move states"), place)) {
        cancelMove();
    }
}

void Scene::addState(QPointF centre, Key source) {
    Key key = Key::None;
    const bool isAdded = document_->edit(tr("Add state"), [&](const model::Structure& structure) {
        model::Added state = model::addState(structure, structure.unusedName("State", 1));
        key = state.key;
        if (source != Key::None) {
            const model::Structure with(state.chart);
            state.chart = model::addTransition(with, with.stateOf(source), with.stateOf(key)).chart;
        }
        model::Centres centres = centresToWrite({});
        centres[key] = {snapped(centre).x(), snapped(centre).y()};
        return model::placeStates(state.chart, centres);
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

model::Centres Scene::centresToWrite(const std::vector<Key>& states) const {
    const std::unordered_set<Key> wanted(states.begin(), states.end());
    model::Centres centres;
    for (const Node& node : diagram_.nodes) {
        if (node.isState && (!node.isPlaced || wanted.contains(node.key))) {
            centres[node.key] = {node.rect.center().x(), node.rect.center().y()};
        }
    }
    return centres;
}

} // namespace tickfsm::app
