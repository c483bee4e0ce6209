#include "app/canvas/routes.hpp"

#include "core/layout/tidy.hpp"

namespace tickfsm::app {
namespace {

QPointF anchorIn(const QRectF& box, const std::optional<Point>& percent) {
    const auto [x, y] = percent.value_or(Point{50, 50});
    return box.topLeft() + QPointF(box.width() * x, box.height() * y) / 100;
}

/// The point at which a way ends that comes from `next`, and the box that cuts it short.
std::pair<QPointF, QRectF> endAt(const Node& node, const std::optional<Point>& percent, QPointF next,
                                 bool isFromInside) {
    const QPointF anchor = anchorIn(node.rect, percent);
    if (isFromInside && node.rect.contains(next)) {
        const bool isOnBorder = percent && length(onBorder(node.rect, anchor) - anchor) < 60;
        const QPointF spot =
            isOnBorder && node.header().contains(anchor) ? anchor : onBorder(node.rect, isOnBorder ? anchor : next);
        return {spot, grown({spot, spot}, metrics::edgeGap)};
    }
    // The middle of a large state may be far from its nearest side.
    return {percent || !node.isParent() ? anchor : nearestIn(grown(node.rect, -40), next),
            grown(node.rect, metrics::edgeGap)};
}

} // namespace

void followRoute(Edge& edge, const Diagram& diagram) {
    const Node& source = diagram.nodes[edge.from];
    const Node& target = diagram.nodes[edge.to];
    const std::vector<QPointF> bends = bendsOf(edge, diagram);
    if (edge.from == edge.to && bends.size() <= (edge.route.isAnchored() ? 0 : 1)) {
        const QPointF tip = bends.empty() ? anchorIn(source.rect, edge.route.start) : bends.front();
        const QPointF foot = onBorder(grown(source.rect, metrics::edgeGap), tip);
        const QPointF out = Curve::arc(onBorder(source.rect, tip), foot, 0).direction(0);
        edge.curve = loopOn({foot - out * metrics::edgeGap, QSizeF(0, 0)}, out, std::max(length(tip - foot) / 50, 0.8));
        edge.middle = edge.curve.at(0.5);
        return;
    }
    const QPointF afterStart = bends.empty() ? anchorIn(target.rect, edge.route.end) : bends.front();
    const auto [start, startBox] = endAt(source, edge.route.start, afterStart, diagram.isInside(edge.to, edge.from));
    const auto [end, endBox] =
        endAt(target, edge.route.end, bends.empty() ? start : bends.back(), diagram.isInside(edge.from, edge.to));
    std::vector<Point> points{toCore(start)};
    for (const QPointF bend : bends) {
        points.push_back(toCore(bend));
    }
    points.push_back(toCore(end));
    edge.curve = Curve::through(points).between(startBox, endBox);
    edge.middle = toQt(layout::middleOf(points));
}

std::vector<QPointF> bendsOf(const Edge& edge, const Diagram& diagram) {
    const QPointF start = anchorIn(diagram.nodes[edge.from].rect, edge.route.start);
    std::vector<QPointF> bends(edge.route.bends.size());
    std::ranges::transform(edge.route.bends, bends.begin(), [start](Point bend) { return start + toQt(bend); });
    return bends;
}

model::Route routeThrough(const Edge& edge, const Diagram& diagram, const std::vector<QPointF>& bends) {
    model::Route route;
    for (const QPointF bend : bends) {
        route.bends.push_back(toCore(bend - diagram.nodes[edge.from].rect.center()));
    }
    return route;
}

model::Route stretched(model::Route route, const Node& source, const Node& target) {
    const QPointF strain = (anchorIn(target.rect, route.end) - anchorIn(target.atRest, route.end)) -
                           (anchorIn(source.rect, route.start) - anchorIn(source.atRest, route.start));
    if (route.isAnchored() && length(strain) > (route.bends.empty() ? 45 : 90)) {
        return {};
    }
    for (std::size_t bend = 0; bend < route.bends.size() && length(strain) > 0.01; ++bend) {
        const double share = static_cast<double>(bend + 1) / static_cast<double>(route.bends.size() + 1);
        route.bends[bend] = route.bends[bend] + toCore(strain * share);
    }
    return route;
}

Curve loopOn(const QRectF& box, QPointF out, double size) {
    const QPointF foot =
        box.center() + QPointF(out.x() * box.width(), out.y() * box.height()) / 2 + out * metrics::edgeGap;
    const QPointF left = leftOf(out);
    const double spread = 15 * std::min(size, 2.6);
    return {{foot + left * spread, foot + (left * 48 + out * 66) * size, foot + (out * 66 - left * 48) * size,
             foot - left * spread}};
}

} // namespace tickfsm::app
