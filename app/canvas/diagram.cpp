#include "app/canvas/diagram.hpp"

#include "app/widgets/theme.hpp"

#include <algorithm>
#include <array>

namespace tickfsm::app {

const QFont& metrics::font(layout::Font font) {
    static const std::array fonts{textFont(16, QFont::DemiBold), textFont(12, QFont::DemiBold), codeFont(11),
                                  textFont(12)};
    return fonts.at(static_cast<std::size_t>(font));
}

QRectF Node::nameRect() const {
    const bool isAll = kind == Kind::Note || (caption.lines.empty() && !isParent());
    return isAll ? rect : QRectF(rect.topLeft(), QSizeF(rect.width(), metrics::headerHeight));
}

QRectF Node::lineRect(std::size_t line) const {
    using namespace metrics;
    const double top = rect.top() + (kind == Kind::Note ? padding : headerHeight + (padding / 2));
    return {rect.left() + padding, top + (lineHeight * static_cast<double>(line)), rect.width() - (2 * padding),
            lineHeight};
}

QRectF Node::foldRect() const {
    return holdsStates ? centredOn({rect.right() - 22, nameRect().center().y()}, {22, 22}) : QRectF();
}

Curve Node::initialArrow() const {
    const QPointF tip(rect.left() - metrics::edgeGap, (isParent() ? nameRect() : rect).center().y());
    return Curve::arc(tip - QPointF(metrics::markerLength - metrics::edgeGap, 0), tip, 0);
}

const Node* Diagram::node(Key key) const {
    const TransitionId transition = structure->transitionOf(key);
    if (transition != none && edgeOf[transition] != none) {
        return nullptr;
    }
    const BoxId box = transition != none ? boxes->sourceOf(structure->transitions()[transition]) : boxes->boxOf(key);
    return box != none ? &nodes[shownFor(box)] : nullptr;
}

const Edge* Diagram::edge(Key key) const {
    const TransitionId transition = structure->transitionOf(key);
    return transition != none && edgeOf[transition] != none ? &edges[edgeOf[transition]] : nullptr;
}

QRectF Diagram::placeOf(Key key) const {
    if (const Edge* found = edge(key)) {
        return found->label;
    }
    const Node* found = node(key);
    if (found == nullptr) {
        return {};
    }
    const std::vector<layout::BoxCaption::Line>& lines = found->caption.lines;
    const auto line = std::ranges::find(lines, key, &layout::BoxCaption::Line::transition);
    return line != lines.end() ? found->lineRect(static_cast<std::size_t>(line - lines.begin())) : found->rect;
}

bool Diagram::isInside(BoxId box, BoxId ancestor) const {
    const BoxId parent = nodes[box].parent;
    return parent != none && (parent == ancestor || isInside(parent, ancestor));
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (const Node& each : nodes) {
        if (each.isShown()) {
            all |= each.isInitial ? each.rect | grown(each.initialArrow().bounds(), 8) : each.rect;
        }
    }
    for (const Edge& each : edges) {
        all |= each.bounds;
    }
    return all;
}

Curve detourCurve(const Edge& edge, const Node& target) {
    const QPointF gate = edge.gatePoint;
    const QRectF goal = target.rect.contains(gate) ? target.nameRect() : target.rect;
    const QPointF aim = target.isParent() ? nearestIn(grown(goal, -18), gate) : goal.center();
    const QPointF way = aim - gate;
    // A positive bend is to the side that the token is heading for.
    const double side = QPointF::dotProduct(leftOf(way), edge.curve.direction(edge.gateAt)) < 0 ? -1 : 1;
    return Curve::arc(gate, aim, side * edge.detourBend * length(way)).between({}, grown(goal, metrics::edgeGap));
}

} // namespace tickfsm::app
