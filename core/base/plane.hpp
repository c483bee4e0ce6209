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

    [[nodiscard]] double right() const { return corner.x + size.width; }
    [[nodiscard]] double bottom() const { return corner.y + size.height; }
    [[nodiscard]] Point centre() const { return corner + (Point{size.width, size.height} * 0.5); }
};

} // namespace tickfsm
