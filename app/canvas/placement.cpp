#include "app/canvas/placement.hpp"

#include <algorithm>
#include <ranges>

namespace tickfsm::app {
namespace {

constexpr double gapBetweenSiblings = 24;

/// Its box, grown around its text.
QRectF ownExtent(const Node& node) {
    const QSizeF text = toQt(node.caption.size);
    if (node.isCollapsed) {
        return {node.box.topLeft(), text.expandedTo(toQt(model::defaultStateSize))};
    }
    const bool fitsText = node.kind == Node::Kind::History || node.kind == Node::Kind::Note;
    return centredOn(node.box.center(), fitsText ? text : node.box.size().expandedTo(text));
}

/// Around its own origin. Those of its children must be known.
void growAround(Node& node, const Diagram& diagram) {
    QRectF inside;
    for (const BoxId id : node.children) {
        if (const Node& child = diagram.nodes[id]; node.isParent() && !child.isLifted && child.hasPlace) {
            inside |=
                child.extent.translated(child.offset).adjusted(child.isInitial ? -metrics::markerLength : 0, 0, 0, 0);
        }
    }
    const QRectF own = node.hasPlace || inside.isNull() ? ownExtent(node) : QRectF();
    node.extent = inside.isNull() ? own : inside.marginsAdded({14, node.caption.size.height + 8, 14, 14}) | own;
    node.extent.setWidth(std::max(node.extent.width(), node.caption.size.width));
    node.hasPlace = node.hasPlace || !inside.isNull();
}

/// A new parent around states that were there already has grown from nothing.
bool hasGrown(const Node& node, const Diagram& diagram) {
    return node.isShown() && node.isParent() &&
           (!node.earlier.isNull() || !diagram.nodes[node.children.front()].earlier.isNull()) &&
           (node.rect.width() > node.earlier.width() + 1 || node.rect.height() > node.earlier.height() + 1);
}

/// The shortest move that takes `other` clear of `pusher`, on a side where it was before. Null if none is needed.
QPointF wayOut(const Node& pusher, const Node& other) {
    const QRectF was = other.earlier;
    const QRectF taken = grown(pusher.rect, gapBetweenSiblings);
    if (&other == &pusher || other.parent != pusher.parent || was.isNull() ||
        !grown(pusher.rect, 8).intersects(other.rect)) {
        return {};
    }
    QPointF best;
    for (const auto& [wasThere, way] :
         {std::pair{was.left() >= pusher.earlier.right(), QPointF(taken.right() - other.rect.left(), 0)},
          {was.right() <= pusher.earlier.left(), {taken.left() - other.rect.right(), 0}},
          {was.top() >= pusher.earlier.bottom(), {0, taken.bottom() - other.rect.top()}},
          {was.bottom() <= pusher.earlier.top(), {0, taken.top() - other.rect.bottom()}}}) {
        best = (wasThere || pusher.earlier.isNull()) && (best.isNull() || length(way) < length(best)) ? way : best;
    }
    return best;
}

} // namespace

void settleNodes(Diagram& diagram) {
    for (Node& node : std::views::reverse(diagram.nodes)) {
        growAround(node, diagram);
    }
    for (Node& node : diagram.nodes) {
        node.origin = node.offset + diagram.originOf(node.parent);
        const QRectF before = std::exchange(node.rect, node.extent.translated(node.origin));
        node.isFresh = node.isFresh || node.rect != before;
    }
}

void keepTextClear(Diagram& diagram) {
    using namespace metrics;
    constexpr std::size_t mostCompared = 300;
    std::vector<QRectF> wanted;
    for (std::size_t id = 0; diagram.nodes.size() <= mostCompared && id < diagram.nodes.size(); ++id) {
        wanted.push_back(ownExtent(diagram.nodes[id]).translated(diagram.nodes[id].offset));
    }
    for (BoxId id = 0; id < wanted.size(); ++id) {
        Node& node = diagram.nodes[id];
        if (!node.isFresh || !node.isInFile || !node.isState() || node.isCollapsed || node.caption.lines.empty()) {
            continue;
        }
        const auto isHit = [&](const Node& other) {
            return other.isInFile && other.key != node.key && other.parent == node.parent &&
                   grown(wanted[id], padding).intersects(wanted[diagram.idOf(other)]);
        };
        double height = node.box.height();
        for (const BoxId child : node.children) {
            height = std::min(height,
                              diagram.nodes[child].box.translated(diagram.nodes[child].offset).top() - node.box.top());
        }
        if (node.isParent() ? node.caption.size.height > height + (4 * lineHeight)
                            : std::ranges::any_of(diagram.nodes, isHit)) {
            node.caption.shorten(
                static_cast<std::size_t>(std::max((height - headerHeight - padding) / lineHeight, 1.0)));
            node.caption.size.width =
                std::max(layout::estimatedWidth(layout::Font::Name, node.caption.name), node.box.width());
        }
    }
}

bool needsRoom(const Diagram& diagram) {
    return std::ranges::any_of(diagram.nodes, [&](const Node& node) {
        return hasGrown(node, diagram) &&
               std::ranges::any_of(diagram.nodes, [&](const Node& other) { return !wayOut(node, other).isNull(); });
    });
}

void makeRoom(Diagram& diagram) {
    // Children come after their parents, so going backwards a parent is met once it has grown around them.
    for (const Node& node : std::views::reverse(diagram.nodes)) {
        std::vector<const Node*> pushers(hasGrown(node, diagram) ? 1 : 0, &node);
        for (std::size_t next = 0; next < std::min(pushers.size(), diagram.nodes.size()); ++next) {
            for (Node& other : diagram.nodes) {
                if (const QPointF way = wayOut(*pushers[next], other); !way.isNull() && &other != &node) {
                    other.offset += way;
                    other.rect.translate(way);
                    other.isMoved = other.isFresh = true;
                    pushers.push_back(&other);
                }
            }
        }
        if (pushers.size() > 1) {
            settleNodes(diagram);
        }
    }
}

} // namespace tickfsm::app
