#pragma once

#include "core/layout/layers.hpp"

namespace tickfsm::layout {

/// Some or all of a level, drawn in coordinates of its own.
struct Sketch {
    struct Box {
        std::uint32_t id = 0;
        Point centre;
    };

    struct Stroke {
        std::uint32_t leg = 0;
        std::vector<Point> points;
        Point label{};
        /// If the leg reaches the border: the side to which that end has yet to be drawn out.
        Side side = Side::Before;
    };

    std::vector<Box> boxes;
    std::vector<Stroke> strokes;
    Rect bounds;
    /// What folds, changes of direction and crowded sides cost, as a length of detour.
    double detours = 0;

    void moveTo(Point corner) {
        const Point shift = corner - bounds.corner;
        bounds.corner = corner;
        for (Box& box : boxes) {
            box.centre = box.centre + shift;
        }
        for (Stroke& stroke : strokes) {
            stroke.label = stroke.label + shift;
            for (Point& point : stroke.points) {
                point = point + shift;
            }
        }
    }

    void add(Sketch other) {
        bounds = boxes.empty() ? other.bounds : bounds.united(other.bounds);
        detours += other.detours;
        boxes.insert(boxes.end(), other.boxes.begin(), other.boxes.end());
        std::ranges::move(other.strokes, std::back_inserter(strokes));
    }
};

/// Lower for what fits a window better. It is a length, so that detours can be weighed against it.
inline double bulkOf(Size size) {
    const double width = size.width / 1.5;
    return (0.6 * std::max(width, size.height)) + (0.4 * (width + size.height));
}

/// In the same measure. The more boxes share the gain of a better shape, the more detours it is worth.
inline double costOfDetours(double length, std::size_t boxes) {
    return length / std::sqrt(static_cast<double>(boxes) + 1);
}

} // namespace tickfsm::layout
