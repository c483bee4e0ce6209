// Where states are drawn, stored the way Qt Creator stores it.
#pragma once

#include "core/base/plane.hpp"
#include "core/model/chart.hpp"

#include <optional>
#include <unordered_map>

namespace tickfsm::model {

struct Geometry {
    /// From the parent's origin. The state's children are placed from this one.
    Point origin;
    /// Of its box, from its own origin.
    Point corner;
    Size size;

    bool operator==(const Geometry&) const = default;
};

inline constexpr Size defaultStateSize{.width = 160, .height = 56};

using Geometries = std::unordered_map<Key, Geometry>;

/// Nothing if the file does not place the state.
std::optional<Geometry> geometryOf(const Chart& chart, const xml::Element& state);

/// A transition's bend points, from the centre of its source, which is of this size.
std::vector<Point> bendsOf(const Chart& chart, const xml::Element& transition, Size source);

Chart placeStates(const Chart& chart, const Geometries& geometries);

} // namespace tickfsm::model
