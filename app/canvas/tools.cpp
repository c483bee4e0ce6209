#include "app/canvas/tools.hpp"

#include "app/canvas/arranging.hpp"
#include "app/canvas/drawing.hpp"
#include "app/canvas/routes.hpp"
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

/// Previews something at each step of the pointer, and commits it at the end.
class Adjust final : public Tool {
public:
    Adjust(Scene& scene, QString name, std::function<void(QPointF)> preview)
        : scene_(&scene), name_(std::move(name)), preview_(std::move(preview)) {}

    void drag(QPointF point) override { preview_(point); }
    void drop() override { scene_->commit(name_); }

private:
    Scene* scene_;
    QString name_;
    std::function<void(QPointF)> preview_;
};

/// Takes hold of the bend that is there, or makes one.
std::unique_ptr<Tool> bendTool(Scene& scene, const Edge& edge, QPointF start, bool isByGate) {
    std::vector<QPointF> bends = bendsOf(edge, scene.diagram());
    auto held = std::ranges::min_element(bends, {}, [start](QPointF bend) { return length(bend - start); });
    if (held == bends.end() || (length(*held - start) > 40 && (!isByGate || bends.size() > 1))) {
        const auto isLater = [&](QPointF bend) { return edge.curve.nearest(bend) > edge.curve.nearest(start); };
        held = bends.insert(std::ranges::find_if(bends, isLater), edge.curve.at(edge.curve.nearest(start)));
    }
    const auto index = static_cast<std::size_t>(held - bends.begin());
    return std::make_unique<Adjust>(scene, QObject::tr("Bend transition"), [=, &scene, key = edge.key](QPointF point) {
        std::vector<QPointF> moved = bends;
        moved[index] += point - start;
        previewRoute(scene, key, routeThrough(*scene.diagram().edge(key), scene.diagram(), moved));
    });
}

std::unique_ptr<Tool> labelTool(Scene& scene, const Edge& edge, QPointF start) {
    return std::make_unique<Adjust>(scene, QObject::tr("Move label"), [&scene, edge, start](QPointF point) {
        model::Route route = edge.route;
        route.label = toCore(edge.label.center() + point - start - edge.middle);
        previewRoute(scene, edge.key, route);
    });
}

std::unique_ptr<Tool> sizeTool(Scene& scene, const Node& node, QPointF start) {
    const QPointF grip = start - node.rect.bottomRight();
    return std::make_unique<Adjust>(scene, QObject::tr("Resize"),
                                    [&scene, grip, box = scene.diagram().idOf(node)](QPointF point) {
                                        previewSize(scene, box, snapped(point - grip));
                                    });
}

class RubberBand final : public Tool {
public:
    RubberBand(Scene& scene, QPointF start)
        : scene_(&scene), before_(scene.document().selection().elements), band_(start, start) {}

    void drag(QPointF point) override {
        band_.setBottomRight(point);
        std::vector<Key> selected = before_;
        const auto add = [&](Key key, bool isInBand) {
            if (isInBand && std::ranges::find(before_, key) == before_.end()) {
                selected.push_back(key);
            }
        };
        for (const Node& node : scene_->diagram().nodes) {
            add(node.key, node.kind != Node::Kind::AnyState && node.isShown() &&
                              (node.isParent() ? band_.contains(node.rect) : band_.intersects(node.rect)));
        }
        // A state brings its transitions along, so these are picked only by a band that holds no state.
        const bool hasNoBox = selected.size() == before_.size();
        for (const Edge& edge : scene_->diagram().edges) {
            add(edge.key, hasNoBox && band_.contains(edge.gatePoint));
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
            node != nullptr ? connectStates(*scene_, grabbed_.key, node->key)
                            : addState(*scene_, parentAt(scene_->diagram(), point_), point_, grabbed_.key);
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
            looseEnd = centredOn(snapped(point_), toQt(model::defaultStateSize));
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
        if (diagram.node(hit.key)->isState()) {
            scene.document().select(diagram.node(hit.key)->key);
        }
        [[fallthrough]];
    case Part::Name:
    case Part::Actions:
    case Part::Fold:
    case Part::Body: return moveTool(scene, *diagram.node(hit.key), start);
    case Part::Corner: return sizeTool(scene, *diagram.node(hit.key), start);
    case Part::Gate:
    case Part::Edge: return bendTool(scene, *diagram.edge(hit.key), start, hit.part == Part::Gate);
    case Part::Label: return labelTool(scene, *diagram.edge(hit.key), start);
    case Part::Rim: return linkFrom(*diagram.node(hit.key));
    case Part::Head: return linkFrom(diagram.nodes[diagram.edge(hit.key)->from]);
    case Part::Tail: return linkFrom(diagram.nodes[diagram.edge(hit.key)->to]);
    case Part::InitialMarker: return std::make_unique<Link>(scene, hit, grown({start, start}, 6));
    }
    return nullptr;
}

std::unique_ptr<Tool> panTool(Scene& scene, QPointF start) {
    return std::make_unique<Pan>(scene, start);
}

} // namespace tickfsm::app
