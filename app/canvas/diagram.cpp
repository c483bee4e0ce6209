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
    return lines.empty() && !isParent() ? rect : QRectF(rect.topLeft(), QSizeF(rect.width(), metrics::headerHeight));
}

QRectF Node::lineRect(std::size_t line) const {
    using namespace metrics;
    return {rect.left() + padding, rect.top() + headerHeight + (padding / 2) + (lineHeight * static_cast<double>(line)),
            rect.width() - (2 * padding), lineHeight};
}

Curve Node::initialArrow() const {
    const QPointF tip(rect.left() - metrics::edgeGap, (isParent() ? nameRect() : rect).center().y());
    return Curve::arc(tip - QPointF(metrics::markerLength - metrics::edgeGap, 0), tip, 0);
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

bool Diagram::isInside(const Node& node, const Node& ancestor) const {
    return node.parent && (&nodes[*node.parent] == &ancestor || isInside(nodes[*node.parent], ancestor));
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (const Node& each : nodes) {
        all |= each.isInitial ? each.rect | grown(each.initialArrow().bounds(), 8) : each.rect;
    }
    for (const Edge& each : edges) {
        all |= each.bounds;
    }
    return all;
}

Curve detourCurve(const Edge& edge, const Node& target) {
    const QPointF gate = edge.gatePoint();
    const QRectF goal = target.rect.contains(gate) ? target.nameRect() : target.rect;
    const QPointF aim = target.isParent() ? nearestIn(grown(goal, -18), gate) : goal.center();
    const QPointF way = aim - gate;
    // A positive bend is to the side that the token is heading for.
    const double side = QPointF::dotProduct(leftOf(way), edge.curve.direction(edge.gateAt)) < 0 ? -1 : 1;
    return Curve::arc(gate, aim, side * edge.detourBend * length(way)).between({}, grown(goal, metrics::edgeGap));
}

} // namespace tickfsm::app
