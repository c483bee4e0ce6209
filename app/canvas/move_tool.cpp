#include "app/canvas/arranging.hpp"
#include "app/canvas/drawing.hpp"
#include "app/canvas/tools.hpp"
#include "app/widgets/theme.hpp"

#include <array>

namespace tickfsm::app {
namespace {

constexpr double snapPixels = 6;
/// A child pushes its parent's border outwards until the pointer is this far past it.
constexpr double parentsReach = 40;

/// Where a dragged box lines up with another, along one axis.
struct Guide {
    double shift = 0;
    double at = 0;
    QRectF other{};
};

/// Drags boxes. They snap to their neighbours or else to the grid, and go into the state that they are dropped on.
class Move final : public Tool {
public:
    Move(Scene& scene, const Node& grabbed, QPointF start)
        : scene_(&scene), boxes_(selectedBoxes(scene)), grabbed_(scene.diagram().idOf(grabbed)), start_(start),
          atRest_(grabbed.rect) {
        if (boxes_.empty() || grabbed.kind == Node::Kind::AnyState) {
            boxes_ = {grabbed_};
        }
        const Diagram& diagram = scene.diagram();
        isCarried_.resize(diagram.nodes.size());
        for (const BoxId box : boxes_) {
            isCarried_[box] = true;
        }
        for (BoxId box = 0; box < diagram.nodes.size(); ++box) {
            isCarried_[box] =
                isCarried_[box] || (diagram.nodes[box].parent != none && isCarried_[diagram.nodes[box].parent]);
        }
        while (diagram.nodes[grabbed_].parent != none && isCarried_[diagram.nodes[grabbed_].parent]) {
            grabbed_ = diagram.nodes[grabbed_].parent;
        }
    }

    void drag(QPointF point) override {
        const QRectF free = atRest_.translated(point - start_);
        const QPointF onGrid = snapped(free.center()) - free.center();
        guides_ = {guideFor(free, Qt::Horizontal), guideFor(free, Qt::Vertical)};
        const QPointF distance =
            point - start_ +
            QPointF(guides_[0] ? guides_[0]->shift : onGrid.x(), guides_[1] ? guides_[1]->shift : onGrid.y());
        if (const std::optional<BoxId> parent = newParentAt(point); distance != distance_ || parent != parent_) {
            parent_ = parent;
            previewMove(*scene_, boxes_, distance - std::exchange(distance_, distance), parent_);
        }
    }

    void drop() override { length(distance_) > 0.01 ? commitMove(*scene_, boxes_, parent_) : scene_->cancelPreview(); }

    void paint(DiagramPainter& painter) const override {
        if (parent_ && *parent_ != none) {
            painter.outline(grown(scene_->diagram().nodes[*parent_].rect, 4), metrics::cornerRadius + 4,
                            QPen(theme().accent, 2 * painter.legibleScale()), faded(theme().accent, 0.08));
        }
        painter.painter().setPen(QPen(theme().redirect, 0));
        for (std::size_t axis = 0; axis < guides_.size(); ++axis) {
            if (const std::optional<Guide>& guide = guides_.at(axis)) {
                const QRectF both = grown(guide->other | atRest_.translated(distance_), 16);
                painter.painter().drawLine(axis == 0 ? QLineF(guide->at, both.top(), guide->at, both.bottom())
                                                     : QLineF(both.left(), guide->at, both.right(), guide->at));
            }
        }
    }

private:
    /// Centres come before sides, and of the neighbours that line up equally well, the nearest.
    [[nodiscard]] std::optional<Guide> guideFor(const QRectF& rect, Qt::Orientation axis) const {
        const auto linesOf = [axis](const QRectF& box) {
            return axis == Qt::Horizontal ? std::array{box.center().x(), box.left(), box.right()}
                                          : std::array{box.center().y(), box.top(), box.bottom()};
        };
        const Diagram& diagram = scene_->diagram();
        const QRectF visible = scene_->visible();
        const double reach = std::min(snapPixels / scene_->camera().zoom(), 30.0);
        std::optional<Guide> best;
        double least = std::numeric_limits<double>::max();
        for (const Node& other : diagram.nodes) {
            const bool isNeighbour = other.isShown() && !isCarried_[diagram.idOf(other)] &&
                                     other.rect.intersects(visible) && !other.rect.contains(atRest_.center());
            for (std::size_t line = 0; isNeighbour && line < 3; ++line) {
                const double shift = linesOf(other.rect).at(line) - linesOf(rect).at(line);
                const double cost =
                    std::abs(shift) + (line == 0 ? 0 : 1) + (length(other.rect.center() - rect.center()) / 1e4);
                if (std::abs(shift) <= reach && cost < least) {
                    least = cost;
                    best = Guide{shift, linesOf(other.rect).at(line), other.rect};
                }
            }
        }
        return best;
    }

    /// Nothing if they stay where they belong.
    [[nodiscard]] std::optional<BoxId> newParentAt(QPointF point) const {
        const Diagram& diagram = scene_->diagram();
        const Node& grabbed = diagram.nodes[grabbed_];
        BoxId parent = none;
        for (BoxId box = 0; box < diagram.nodes.size(); ++box) {
            const Node& node = diagram.nodes[box];
            const bool takesIt =
                node.canHoldStates() && node.isShown() && !isCarried_[box] && (grabbed.isState() || node.isParent());
            parent = takesIt && node.atRest.contains(point) ? box : parent;
        }
        const bool isLeaving = grabbed.parent != none && (parent == none || diagram.isInside(grabbed.parent, parent));
        const bool stays = parent == grabbed.parent || grabbed.kind == Node::Kind::AnyState ||
                           (isLeaving && grown(diagram.nodes[grabbed.parent].atRest, parentsReach).contains(point));
        return stays ? std::nullopt : std::optional{parent};
    }

    Scene* scene_;
    std::vector<BoxId> boxes_;
    std::vector<bool> isCarried_;
    BoxId grabbed_;
    QPointF start_;
    QRectF atRest_;
    QPointF distance_;
    std::optional<BoxId> parent_;
    std::array<std::optional<Guide>, 2> guides_;
};

} // namespace

std::unique_ptr<Tool> moveTool(Scene& scene, const Node& grabbed, QPointF start) {
    return std::make_unique<Move>(scene, grabbed, start);
}

} // namespace tickfsm::app
