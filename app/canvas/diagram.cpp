#include "app/canvas/diagram.hpp"

#include "app/widgets/theme.hpp"

#include <algorithm>

namespace tickfsm::app {

const QFont& metrics::nameFont() {
    static const QFont font = textFont(16, QFont::DemiBold);
    return font;
}

const QFont& metrics::eventFont() {
    static const QFont font = textFont(12, QFont::DemiBold);
    return font;
}

const QFont& metrics::callFont() {
    static const QFont font = codeFont(11);
    return font;
}

QRectF Node::nameRect() const {
    return lines.empty() ? rect : QRectF(rect.topLeft(), QSizeF(rect.width(), metrics::headerHeight));
}

QRectF Node::lineRect(std::size_t line) const {
    using namespace metrics;
    return {rect.left() + padding, rect.top() + headerHeight + (padding / 2) + (lineHeight * static_cast<double>(line)),
            rect.width() - (2 * padding), lineHeight};
}

const Node* Diagram::node(Key key) const {
    const auto found = nodeIndex.find(key);
    return found != nodeIndex.end() ? &nodes[found->second] : nullptr;
}

const Edge* Diagram::edge(Key key) const {
    const auto found = edgeIndex.find(key);
    return found != edgeIndex.end() ? &edges[found->second] : nullptr;
}

QRectF Diagram::placeOf(Key key) const {
    if (const Edge* found = edge(key)) {
        return found->label;
    }
    const Node* found = node(key);
    if (found == nullptr) {
        return {};
    }
    const auto line = std::ranges::find(found->lines, key, &Node::Line::transition);
    return line != found->lines.end() ? found->lineRect(static_cast<std::size_t>(line - found->lines.begin()))
                                      : found->rect;
}

std::optional<Curve> Diagram::initialArrow() const {
    if (!initial) {
        return std::nullopt;
    }
    const QRectF& rect = nodes[*initial].rect;
    const QPointF tip(rect.left() - metrics::edgeGap, rect.center().y());
    return Curve::arc(tip - QPointF(metrics::markerLength - metrics::edgeGap, 0), tip, 0);
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (const Node& each : nodes) {
        all |= each.rect;
    }
    for (const Edge& each : edges) {
        all |= each.bounds;
    }
    const std::optional<Curve> arrow = initialArrow();
    return arrow ? all | grown(arrow->bounds(), 8) : all;
}

Curve detourCurve(const Edge& edge, const Node& target) {
    const QPointF gate = edge.gatePoint();
    const QPointF way = target.rect.center() - gate;
    // A positive bend is to the side that the token is heading for.
    const double side = QPointF::dotProduct(leftOf(way), edge.curve.direction(edge.gateAt)) < 0 ? -1 : 1;
    return Curve::arc(gate, target.rect.center(), side * edge.detourBend * length(way))
        .between({}, grown(target.rect, metrics::edgeGap));
}

} // namespace tickfsm::app
