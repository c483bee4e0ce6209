#include "app/canvas/curve.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::app {
namespace {

constexpr double cornerRadius = 17;

QPointF lerp(QPointF from, QPointF to, double t) {
    return from + (to - from) * t;
}

QPointF unit(QPointF vector) {
    const double size = length(vector);
    return size > 1e-9 ? vector / size : QPointF(1, 0);
}

/// De Casteljau's construction with a different parameter at each level.
QPointF blossom(const std::array<QPointF, 4>& points, double first, double second, double third) {
    const QPointF middle = lerp(points[1], points[2], first);
    return lerp(lerp(lerp(points[0], points[1], first), middle, second),
                lerp(middle, lerp(points[2], points[3], first), second), third);
}

/// With the corners rounded off, as a state's are.
bool contains(const QRectF& box, QPointF point) {
    const double radius = std::min({cornerRadius, box.width() / 2, box.height() / 2});
    return length(point - nearestIn(grown(box, -radius), point)) < radius;
}

/// Where the curve crosses the box's border, between a parameter inside it and one outside.
double crossing(const Curve& curve, const QRectF& box, double inside, double outside) {
    for (int step = 0; step < 14; ++step) {
        const double middle = (inside + outside) / 2;
        (contains(box, curve.at(middle)) ? inside : outside) = middle;
    }
    return outside;
}

} // namespace

double length(QPointF vector) {
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

QPointF nearestIn(const QRectF& rect, QPointF point) {
    return {std::max(std::min(point.x(), rect.right()), rect.left()),
            std::max(std::min(point.y(), rect.bottom()), rect.top())};
}

Curve Curve::arc(QPointF from, QPointF to, double bulge) {
    const QPointF aside = leftOf(unit(to - from)) * bulge * 4 / 3;
    return {{from, lerp(from, to, 0.27) + aside, lerp(from, to, 0.73) + aside, to}};
}

QPointF Curve::at(double t) const {
    return blossom(points, t, t, t);
}

QPointF Curve::direction(double t) const {
    return unit(blossom(points, t, t, 1) - blossom(points, t, t, 0));
}

Curve Curve::part(double from, double to) const {
    return {{at(from), blossom(points, from, from, to), blossom(points, from, to, to), at(to)}};
}

Curve Curve::between(const QRectF& start, const QRectF& end) const {
    const double from = crossing(*this, start, 0, 1);
    const double to = crossing(*this, end, 1, 0);
    return from < to ? part(from, to) : *this;
}

QPainterPath Curve::path() const {
    QPainterPath path(points[0]);
    path.cubicTo(points[1], points[2], points[3]);
    return path;
}

QRectF Curve::bounds() const {
    const auto [left, right] = std::minmax({points[0].x(), at(0.25).x(), at(0.5).x(), at(0.75).x(), points[3].x()});
    const auto [top, bottom] = std::minmax({points[0].y(), at(0.25).y(), at(0.5).y(), at(0.75).y(), points[3].y()});
    return grown(QRectF(QPointF(left, top), QPointF(right, bottom)), 0.03 * roughLength());
}

double Curve::roughLength() const {
    return length(at(0.5) - points[0]) + length(points[3] - at(0.5));
}

double Curve::distanceTo(QPointF point) const {
    constexpr int segments = 24;
    double nearest = length(point - points[0]);
    for (int segment = 0; segment < segments; ++segment) {
        const QPointF from = at(segment / double{segments});
        const QPointF along = at((segment + 1) / double{segments}) - from;
        const double t = QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
        nearest = std::min(nearest, length(from + along * std::clamp(t, 0.0, 1.0) - point));
    }
    return nearest;
}

} // namespace tickfsm::app
