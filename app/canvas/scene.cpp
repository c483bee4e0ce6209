#include "app/canvas/scene.hpp"

#include "app/canvas/auto_layout.hpp"
#include "app/canvas/placement.hpp"
#include "app/canvas/routes.hpp"
#include "app/canvas/routing.hpp"

#include <QEasingCurve>

namespace tickfsm::app {
namespace {

constexpr double glideDuration = 450;
constexpr std::size_t mostNodesGliding = 400;

} // namespace

Scene::Scene(Session& session) : session_(&session), marks_(compilerMarksOf(session.document)) {
    connect(&document(), &Document::replaced, this, [this] {
        layoutJob_.cancel();
        provisional_ = {};
        marks_ = {};
        diagram_ = {};
        fitsAfterChange_ = true;
    });
    connect(&document(), &Document::evolving, this, [this] { fitsAfterChange_ = keepsFitting_; });
    connect(&document(), &Document::changed, this, [this] {
        if (isTidying_) {
            layoutJob_.cancel();
            emit document().noted(tr("The chart changed, so Tidy has stopped."));
        }
        keepsFitting_ = std::exchange(fitsAfterChange_, false);
        rebuild();
    });
    connect(&document(), &Document::compiled, this, [this] {
        if (CompilerMarks marks = compilerMarksOf(document()); marks != marks_) {
            marks_ = std::move(marks);
            if (!isPreviewing_) {
                rebuild();
            }
        }
    });
    connect(&layoutJob_, &Job::stopped, this, [this] { isTidying_ = false; });
    connect(session.clock, &Clock::frame, this, &Scene::advanceGlide);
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
    endGlide();
    camera_.fit(diagram_.bounds(), view().marginsRemoved(margins));
    keepsFitting_ = true;
    emit changed();
}

void Scene::pan(QPointF viewDistance) {
    endGlide();
    camera_.pan(viewDistance);
    keepsFitting_ = false;
    emit changed();
}

void Scene::zoomAt(QPointF viewPoint, double zoom) {
    endGlide();
    camera_.zoomAt(viewPoint, zoom);
    keepsFitting_ = false;
    emit changed();
}

void Scene::reveal(Key element) {
    if (const QRectF place = diagram_.placeOf(element); !place.isNull() && !visible().contains(place.center())) {
        centreOn(place.center());
    }
}

void Scene::goTo(Key element) {
    const QRectF place = diagram_.placeOf(element);
    if (const double fitting =
            std::min({1.0, 0.8 * viewSize_.width() / place.width(), 0.8 * viewSize_.height() / place.height()});
        !place.isNull() && camera_.zoom() < 0.5 * fitting) {
        zoomTo(fitting);
        centreOn(place.center());
    }
    reveal(element);
}

void Scene::preview(const std::function<void(Diagram&)>& change) {
    endGlide();
    isPreviewing_ = true;
    change(diagram_);
    settleNodes(diagram_);
    for (Edge& edge : diagram_.edges) {
        const Node& source = diagram_.nodes[edge.from];
        const Node& target = diagram_.nodes[edge.to];
        if ((source.isFresh || target.isFresh) && (edge.route.isShaped() || routesAtRest_.contains(edge.key))) {
            const model::Route& atRest = routesAtRest_.try_emplace(edge.key, edge.route).first->second;
            edge.route = stretched(atRest, source, target);
            edge.isMoved = edge.route != atRest;
        }
    }
    routeEdges(diagram_);
    emit redrawn();
    emit changed();
}

void Scene::cancelPreview() {
    if (isPreviewing_) {
        rebuild();
    }
}

bool Scene::commit(const QString& name, const Document::Edit& then) {
    const model::Chart before = document().chart();
    const auto write = [this](const model::Structure& structure) {
        return model::place(structure.chart(), unwritten());
    };
    const bool isMade = document().edit(name, [&](const model::Structure& structure) {
        model::Chart placed = write(structure);
        if (!then) {
            return placed;
        }
        return placed == structure.chart() ? then(structure) : then(model::Structure(placed, &structure));
    });
    cancelPreview();
    if (document().chart() != before && needsRoom(diagram_)) {
        preview(makeRoom);
        document().amend(write);
        cancelPreview();
    }
    return isMade;
}

model::Placement Scene::unwritten() const {
    model::Placement placement;
    for (const Node& node : diagram_.nodes) {
        if (node.isMoved || !node.isInFile) {
            // A box that has only grown for its text is written as it was, so that it can shrink again.
            placement.boxes[node.key] = {toCore(node.offset), toCore(node.box.isNull() ? node.extent : node.box)};
        }
    }
    for (const Edge& edge : diagram_.edges) {
        if (edge.isMoved || !edge.isInFile) {
            placement.routes[edge.key] = edge.route;
        }
    }
    return placement;
}

void Scene::tidy() {
    Parts parts = selectedParts(diagram_, document().selection().elements);
    const bool isWhole = parts.empty();
    parts = isWhole ? Parts{layout::wholeChart(document().structure())} : parts;
    layoutJob_.start(
        isQuick(diagram_, parts), [=, this, structure = diagram_.structure](const Job::Progress& progress) {
            return [=, this, placement = layout::tidy(*structure, parts, progress)] { applyTidy(*placement, isWhole); };
        });
    isTidying_ = layoutJob_.isRunning();
}

void Scene::rebuild() {
    endGlide();
    isPreviewing_ = false;
    routesAtRest_.clear();
    diagram_ = buildDiagram(document().sharedStructure(), marks_, provisional_, std::move(diagram_));
    placeTheUnplaced();
    routeEdges(diagram_);
    emit rebuilt();
    emit redrawn();
    if (keepsFitting_) {
        fit();
    } else {
        emit changed();
    }
}

/// It takes another round for what is inside a collapsed state.
void Scene::placeTheUnplaced() {
    bool isPlacing = false;
    for (Parts parts = unplacedParts(diagram_); !parts.empty(); parts = unplacedParts(diagram_)) {
        if (!provisional_.placement.boxes.empty() && !isPlacing &&
            std::ranges::none_of(diagram_.nodes, &Node::isInFile)) {
            // Nobody has chosen any of the places, so a state that is new in the file need not go under the others.
            provisional_ = {};
            provide({});
            continue;
        }
        isPlacing = true;
        if (isQuick(diagram_, parts)) {
            provide(*layout::tidy(*diagram_.structure, parts));
            continue;
        }
        layoutJob_.start(false, [this, parts, structure = diagram_.structure](const Job::Progress& progress) {
            return [this, placement = layout::tidy(*structure, parts, progress)] {
                provide(*placement);
                keepsFitting_ = true;
                rebuild();
            };
        });
        provide(inRows(diagram_, parts));
    }
}

void Scene::provide(model::Placement placement) {
    for (auto& [key, route] : placement.routes) {
        const Edge* edge = diagram_.edge(key);
        if (edge != nullptr && route != model::Route{}) {
            provisional_.ends[key] = {diagram_.nodes[edge->from].key, diagram_.nodes[edge->to].key};
            provisional_.placement.routes[key] = std::move(route);
        }
    }
    for (const auto& [key, geometry] : placement.boxes) {
        provisional_.placement.boxes[key] = geometry;
    }
    diagram_ = buildDiagram(document().sharedStructure(), marks_, provisional_);
}

void Scene::applyTidy(const model::Placement& placement, bool isWhole) {
    cancelPreview();
    endGlide();
    const bool glides = session_->playback.isAnimated() && diagram_.nodes.size() <= mostNodesGliding;
    Glide glide{.from = glides ? diagram_ : Diagram{},
                .shown = {},
                .fromCamera = camera_,
                .toCamera = {},
                .began = session_->clock->now()};
    const bool wasUnplaced = std::ranges::none_of(diagram_.nodes, &Node::isInFile);
    commit(tr("Tidy"), [&](const model::Structure& structure) { return model::place(structure.chart(), placement); });
    if (wasUnplaced && isWhole) {
        emit document().noted(
            tr("The file had no positions, so it was shown tidied already. They are now part of the chart."));
    }
    if (isWhole) {
        fit();
    }
    if (glides) {
        glide.toCamera = camera_;
        glide_ = std::move(glide);
        advanceGlide();
    }
}

void Scene::advanceGlide() {
    if (!glide_) {
        return;
    }
    if (const double progress = (session_->clock->now() - glide_->began) / glideDuration; progress < 1) {
        const double share = QEasingCurve(QEasingCurve::InOutCubic).valueForProgress(progress);
        glide_->shown = blend(glide_->from, diagram_, share);
        camera_ = glide_->fromCamera.towards(glide_->toCamera, share);
        session_->clock->requestFrame();
    } else {
        endGlide();
    }
    emit changed();
}

void Scene::endGlide() {
    if (glide_) {
        camera_ = glide_->toCamera;
        glide_.reset();
    }
}

} // namespace tickfsm::app
