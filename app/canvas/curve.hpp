#pragma once

#include "core/base/plane.hpp"

#include <QPainterPath>
#include <QRectF>
#include <QVarLengthArray>

#include <vector>

namespace tickfsm::app {

/// Cubic Béziers, end to end. Its parameter goes from 0 to 1, and each piece has a share by its length.
struct Curve {
    /// It only copies, since the move assignment of Qt 6.4 leaks the buffer that it replaces.
    struct Points : QVarLengthArray<QPointF, 4> {
        using QVarLengthArray::QVarLengthArray;
        Points() = default;
        Points(const Points&) = default;
        Points& operator=(const Points&) = default;
        ~Points() = default;
    };

    /// Four for the first piece, and three for each other.
    Points points;

    /// Its middle is `bulge` to the left of the straight line.
    static Curve arc(QPointF from, QPointF to, double bulge);
    static Curve through(const std::vector<Point>& points);

    [[nodiscard]] QPointF at(double t) const;
    /// Of length 1.
    [[nodiscard]] QPointF direction(double t) const;
    [[nodiscard]] Curve part(double from, double to) const;
    /// The part that is outside both boxes, which hold its two ends.
    [[nodiscard]] Curve between(const QRectF& start, const QRectF& end) const;

    [[nodiscard]] QPainterPath path() const;
    [[nodiscard]] QRectF bounds() const;
    [[nodiscard]] double roughLength() const;
    /// The parameter at which it comes nearest to the point.
    [[nodiscard]] double nearest(QPointF point) const;
    [[nodiscard]] bool passesNear(QPointF point, double distance) const;
};

double length(QPointF vector);
QPointF nearestIn(const QRectF& rect, QPointF point);
QPointF onBorder(const QRectF& rect, QPointF point);
/// A quarter turn to the left, on screen.
inline QPointF leftOf(QPointF direction) {
    return {direction.y(), -direction.x()};
}
inline QRectF grown(const QRectF& rect, double margin) {
    return rect.adjusted(-margin, -margin, margin, margin);
}
/// As QRectF's own, for rects that are the right way round. These are several times faster in a loop over a large
/// chart.
inline bool overlap(const QRectF& one, const QRectF& other) {
    return one.left() < other.right() && other.left() < one.right() && one.top() < other.bottom() &&
           other.top() < one.bottom();
}
inline bool holds(const QRectF& rect, QPointF point) {
    return rect.left() <= point.x() && point.x() <= rect.right() && rect.top() <= point.y() &&
           point.y() <= rect.bottom();
}
inline QRectF centredOn(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

// The core has its own geometry, without Qt.
inline QPointF toQt(Point point) {
    return {point.x, point.y};
}
inline QSizeF toQt(Size size) {
    return {size.width, size.height};
}
inline QRectF toQt(const Rect& rect) {
    return {toQt(rect.corner), toQt(rect.size)};
}
inline Point toCore(QPointF point) {
    return {point.x(), point.y()};
}
inline Rect toCore(const QRectF& rect) {
    return {toCore(rect.topLeft()), {rect.width(), rect.height()}};
}

} // namespace tickfsm::app
