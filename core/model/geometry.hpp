// Where states are drawn, stored the way Qt Creator stores it.
#pragma once

#include "core/model/chart.hpp"

#include <optional>
#include <unordered_map>

namespace tickfsm::model {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;
};

struct Box {
    Point centre;
    Size size;
};

inline constexpr Size defaultStateSize{.width = 160, .height = 56};

using Centres = std::unordered_map<Key, Point>;

/// Relative to the parent's origin. Nothing if the file does not place the state.
std::optional<Box> boxOf(const Chart& chart, const xml::Element& state);

/// Moves the given states. They keep their sizes.
Chart placeStates(const Chart& chart, const Centres& centres);

} // namespace tickfsm::model
