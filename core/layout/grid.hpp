#pragma once

#include "core/base/plane.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace tickfsm::layout {

/// Finds the rectangles that overlap another.
class Grid {
public:
    /// Nothing if they overlap each other so much that a search would find a good share of them.
    static std::optional<Grid> of(std::vector<Rect> rects);

    [[nodiscard]] const Rect& operator[](std::size_t index) const { return rects_[index]; }
    /// Their indices, rising.
    [[nodiscard]] std::vector<std::uint32_t> overlapping(const Rect& area) const;

private:
    explicit Grid(std::vector<Rect> rects);

    [[nodiscard]] std::size_t columnAt(double x) const;
    [[nodiscard]] std::size_t rowAt(double y) const;
    void forEachCell(const Rect& area, auto visit) const;

    std::vector<Rect> rects_;
    Rect bounds_;
    double cellSize_ = 0;
    std::vector<std::vector<std::uint32_t>> cells_;
};

} // namespace tickfsm::layout
