// Geometry without Qt. y grows downwards.
#pragma once

#include <algorithm>
#include <cmath>

namespace tickfsm {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }

    [[nodiscard]] double length() const { return std::sqrt((x * x) + (y * y)); }
    [[nodiscard]] Point unit() const { return *this * (1 / std::max(length(), 1e-9)); }
    [[nodiscard]] double dot(Point other) const { return (x * other.x) + (y * other.y); }
    [[nodiscard]] double cross(Point other) const { return (x * other.y) - (y * other.x); }
};

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    /// The top left one.
    Point corner;
    Size size;

    bool operator==(const Rect&) const = default;

    static Rect around(Point centre, Size size) { return {centre - (Point{size.width, size.height} * 0.5), size}; }
    static Rect between(Point one, Point other) {
        return {{std::min(one.x, other.x), std::min(one.y, other.y)},
                {std::abs(one.x - other.x), std::abs(one.y - other.y)}};
    }

    [[nodiscard]] double right() const { return corner.x + size.width; }
    [[nodiscard]] double bottom() const { return corner.y + size.height; }
    [[nodiscard]] Point centre() const { return corner + (Point{size.width, size.height} * 0.5); }

    [[nodiscard]] Rect grown(double margin) const {
        return {corner - Point{margin, margin}, {size.width + (2 * margin), size.height + (2 * margin)}};
    }
    [[nodiscard]] Rect united(const Rect& other) const {
        return between({std::min(corner.x, other.corner.x), std::min(corner.y, other.corner.y)},
                       {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
    }
    /// Touching is not enough.
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return corner.x < other.right() && other.corner.x < right() && corner.y < other.bottom() &&
               other.corner.y < bottom();
    }
    [[nodiscard]] bool contains(const Rect& other) const {
        return corner.x <= other.corner.x && other.right() <= right() && corner.y <= other.corner.y &&
               other.bottom() <= bottom();
    }
    /// The point itself, if it is inside.
    [[nodiscard]] Point nearestTo(Point point) const {
        return {std::clamp(point.x, corner.x, right()), std::clamp(point.y, corner.y, bottom())};
    }
};

} // namespace tickfsm
