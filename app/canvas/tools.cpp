#include "app/canvas/tools.hpp"

#include "app/widgets/theme.hpp"
#include "core/model/edits.hpp"

namespace tickfsm::app {
namespace {

using Part = Hit::Part;

class Pan final : public Tool {
public:
    Pan(Scene& scene, QPointF start) : scene_(&scene), held_(start) {}

    void drag(QPointF point) override { scene_->pan((point - held_) * scene_->camera().zoom()); }

private:
    Scene* scene_;
    QPointF held_;
};

class Move final : public Tool {
public:
    Move(Scene& scene, const Node& grabbed, QPointF start)
        : scene_(&scene), states_(selectedStates(scene)), origin_(grabbed.rect.center()), centre_(origin_),
          grip_(start - origin_) {}

    void drag(QPointF point) override {
        if (const QPointF centre = Scene::snapped(point - grip_); centre != centre_) {
            scene_->previewMove(states_, centre - std::exchange(centre_, centre));
        }
    }
    void drop() override { centre_ != origin_ ? scene_->commitMove(states_) : cancel(); }
    void cancel() override { scene_->cancelMove(); }

private:
    Scene* scene_;
    std::vector<Key> states_;
    QPointF origin_;
    QPointF centre_;
    QPointF grip_;
};

class RubberBand final : public Tool {
public:
    RubberBand(Scene& scene, QPointF start)
        : scene_(&scene), before_(scene.document().selection().elements), band_(start, start) {}

    void drag(QPointF point) override {
        band_.setBottomRight(point);
        std::vector<Key> selected = before_;
        for (const Node& node : scene_->diagram().nodes) {
            if (node.isState() && (node.isParent() ? band_.contains(node.rect) : band_.intersects(node.rect)) &&
                std::ranges::find(before_, node.key) == before_.end()) {
                selected.push_back(node.key);
            }
        }
        scene_->document().select(Selection{.elements = selected});
    }

    void paint(DiagramPainter& painter) const override {
        painter.outline(band_.normalized(), 3, QPen(theme().accent, 0), faded(theme().accent, 0.08));
    }

private:
    Scene* scene_;
    std::vector<Key> before_;
    QRectF band_;
};

/// Drags the loose end of an arrow: a new transition's, either of an old one's, or the initial marker's.
class Link final : public Tool {
public:
    Link(Scene& scene, const Hit& grabbed, const QRectF& fixedEnd)
        : scene_(&scene), grabbed_(grabbed), fixedEnd_(fixedEnd) {}

    void drag(QPointF point) override {
        point_ = point;
        hasLeft_ = hasLeft_ || !grown(fixedEnd_, 24).contains(point) ||
                   (target() != nullptr && grown(fixedEnd_, -12).contains(target()->rect));
    }

    void drop() override {
        const Node* node = target();
        if (grabbed_.part == Part::Rim && hasLeft_) {
            node != nullptr ? scene_->connectStates(grabbed_.key, node->key) : scene_->addState(point_, grabbed_.key);
        } else if (grabbed_.part != Part::Rim && node != nullptr) {
            reconnect(node->key);
        }
    }

    void paint(DiagramPainter& painter) const override {
        const Node* node = target();
        const bool addsState = grabbed_.part == Part::Rim && node == nullptr && hasLeft_;
        QRectF looseEnd(point_, point_);
        if (node != nullptr) {
            looseEnd = grown(node->rect, metrics::edgeGap);
            painter.outline(looseEnd, metrics::cornerRadius + metrics::edgeGap, QPen(theme().accent, 2));
        } else if (addsState) {
            looseEnd =
                centredOn(Scene::snapped(point_), {model::defaultStateSize.width, model::defaultStateSize.height});
            painter.outline(looseEnd, metrics::cornerRadius, QPen(theme().accent, 1.4, Qt::DashLine),
                            faded(theme().accent, 0.06));
        }
        if (looseEnd.center() != fixedEnd_.center()) {
            Curve curve = Curve::arc(fixedEnd_.center(), looseEnd.center(), 0).between(fixedEnd_, looseEnd);
            if (grabbed_.part == Part::Tail) {
                std::ranges::reverse(curve.points);
            }
            painter.arrow(curve, roundPen(theme().accent, 2));
        }
    }

private:
    [[nodiscard]] const Node* target() const {
        const Node* node = stateAt(scene_->diagram(), point_);
        if (node == nullptr || (grabbed_.part == Part::Tail && !node->connects())) {
            return nullptr;
        }
        // The empty part of a parent that holds the source is where a new state would go.
        const bool isRoom = grabbed_.part == Part::Rim && node->isParent() && grown(node->rect, -12).contains(point_) &&
                            !node->header().contains(point_) &&
                            node->rect.contains(grown(fixedEnd_, -2 * metrics::edgeGap));
        return isRoom ? nullptr : node;
    }

    void reconnect(Key stateKey) const {
        const bool isInitial = grabbed_.part == Part::InitialMarker;
        scene_->document().edit(isInitial ? QObject::tr("Set initial state") : QObject::tr("Reconnect transition"),
                                [&](const model::Structure& structure) {
                                    const StateId state = structure.stateOf(stateKey);
                                    if (isInitial) {
                                        return model::setInitial(structure, state);
                                    }
                                    const auto setEnd =
                                        grabbed_.part == Part::Head ? model::setTarget : model::setSource;
                                    return setEnd(structure, structure.transitionOf(grabbed_.key), state);
                                });
    }

    Scene* scene_;
    Hit grabbed_;
    QRectF fixedEnd_;
    QPointF point_;
    /// A drag that never leaves its state is a slip, not a transition to itself.
    bool hasLeft_ = false;
};

} // namespace

std::unique_ptr<Tool> toolFor(Scene& scene, const Hit& hit, QPointF start) {
    const Diagram& diagram = scene.diagram();
    const auto linkFrom = [&](const Node& node) {
        return std::make_unique<Link>(scene, hit, grown(node.rect, metrics::edgeGap));
    };
    switch (hit.part) {
    case Part::Nothing: return std::make_unique<RubberBand>(scene, start);
    case Part::Line:
        if (!diagram.node(hit.key)->isState()) {
            return nullptr;
        }
        scene.document().select(diagram.node(hit.key)->key);
        [[fallthrough]];
    case Part::Body: return std::make_unique<Move>(scene, *diagram.node(hit.key), start);
    case Part::Rim: return linkFrom(*diagram.node(hit.key));
    case Part::Head: return linkFrom(diagram.nodes[diagram.edge(hit.key)->from]);
    case Part::Tail: return linkFrom(diagram.nodes[diagram.edge(hit.key)->to]);
    case Part::InitialMarker: return std::make_unique<Link>(scene, hit, grown({start, start}, 6));
    default: return nullptr;
    }
}

std::unique_ptr<Tool> panTool(Scene& scene, QPointF start) {
    return std::make_unique<Pan>(scene, start);
}

std::vector<Key> selectedStates(const Scene& scene) {
    std::vector<Key> states = scene.document().selection().elements;
    std::erase_if(states, [&](Key key) {
        const Node* node = scene.diagram().node(key);
        return node == nullptr || node->key != key;
    });
    return states;
}

} // namespace tickfsm::app
