// How states and transitions are drawn, stored the way Qt Creator stores it.
#pragma once

#include "core/base/plane.hpp"
#include "core/model/chart.hpp"

#include <optional>
#include <unordered_map>

namespace tickfsm::model {

struct Geometry {
    /// From the parent's origin. The state's children are placed from this one.
    Point origin;
    /// From its own origin.
    Rect box;

    bool operator==(const Geometry&) const = default;
};

inline constexpr Size defaultStateSize{.width = 160, .height = 56};

/// With nothing in it, the editor finds the way itself.
struct Route {
    /// Where it leaves its source and meets its target, in percent of their boxes. Otherwise it aims at their centres.
    std::optional<Point> start{};
    std::optional<Point> end{};
    /// From where it starts.
    std::vector<Point> bends{};
    /// The centre of its label, from the middle of the way.
    std::optional<Point> label{};

    bool operator==(const Route&) const = default;

    [[nodiscard]] bool isAnchored() const { return start || end; }
    [[nodiscard]] bool isShaped() const { return isAnchored() || !bends.empty(); }
};

struct Placement {
    /// Of states and notes. That of the root is for the box that stands for every state.
    std::unordered_map<Key, Geometry> boxes{};
    std::unordered_map<Key, Route> routes{};
};

/// Nothing if the file does not place it.
std::optional<Geometry> geometryOf(const Chart& chart, const xml::Element& element);
Route routeOf(const Chart& chart, const xml::Element& transition);
Chart place(const Chart& chart, const Placement& placement);

/// Without this mark on the root, Qt Creator discards the layout.
Chart withEditorVersion(const Chart& chart);

// The attributes of a state's look.
inline constexpr std::string_view colourLook = "stateColor";
inline constexpr std::string_view collapsedLook = "collapsed";

std::string_view lookOf(const Chart& chart, const xml::Element& element, std::string_view attribute);
Chart setLook(const Chart& chart, const std::vector<Key>& elements, std::string_view attribute, std::string_view value);

/// Whether two versions of a chart are the same but for geometry, looks and notes, so that they run alike.
bool differOnlyInLooks(const Chart& one, const Chart& other);

} // namespace tickfsm::model
