#pragma once

#include <QPainterPath>
#include <QPointF>
#include <QRectF>

#include <array>

namespace tickfsm::app {

/// A cubic Bézier curve.
struct Curve {
    std::array<QPointF, 4> points;

    /// Its middle is `bulge` to the left of the straight line.
    static Curve arc(QPointF from, QPointF to, double bulge);

    [[nodiscard]] QPointF at(double t) const;
    /// Of length 1.
    [[nodiscard]] QPointF direction(double t) const;
    [[nodiscard]] Curve part(double from, double to) const;
    /// The part that is outside both boxes, which hold its two ends.
    [[nodiscard]] Curve between(const QRectF& start, const QRectF& end) const;

    [[nodiscard]] QPainterPath path() const;
    [[nodiscard]] QRectF bounds() const;
    [[nodiscard]] double roughLength() const;
    [[nodiscard]] double distanceTo(QPointF point) const;
};

double length(QPointF vector);
QPointF nearestIn(const QRectF& rect, QPointF point);
/// A quarter turn to the left, on screen.
inline QPointF leftOf(QPointF direction) {
    return {direction.y(), -direction.x()};
}
inline QRectF grown(const QRectF& rect, double margin) {
    return rect.adjusted(-margin, -margin, margin, margin);
}
inline QRectF centredOn(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

} // namespace tickfsm::app
