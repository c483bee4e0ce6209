#include "core/layout/grid.hpp"

namespace tickfsm::layout {

Grid::Grid(std::vector<Rect> rects) : rects_(std::move(rects)) {
    for (const Rect& rect : rects_) {
        bounds_ = bounds_.united(rect);
    }
    const double area = bounds_.size.width * bounds_.size.height;
    cellSize_ = std::max(400.0, std::sqrt(area / static_cast<double>(rects_.size() + 1)));
}

std::size_t Grid::columnAt(double x) const {
    return static_cast<std::size_t>((x - bounds_.corner.x) / cellSize_);
}

std::size_t Grid::rowAt(double y) const {
    return static_cast<std::size_t>((y - bounds_.corner.y) / cellSize_);
}

void Grid::forEachCell(const Rect& area, auto visit) const {
    const std::size_t columns = columnAt(bounds_.right()) + 1;
    const Point first = bounds_.nearestTo(area.corner);
    const Point last = bounds_.nearestTo({area.right(), area.bottom()});
    for (std::size_t row = rowAt(first.y); row <= rowAt(last.y); ++row) {
        for (std::size_t column = columnAt(first.x); column <= columnAt(last.x); ++column) {
            visit((row * columns) + column);
        }
    }
}

std::optional<Grid> Grid::of(std::vector<Rect> rects) {
    Grid grid(std::move(rects));
    double entries = 0;
    for (const auto& [corner, size] : grid.rects_) {
        entries += (1 + (size.width / grid.cellSize_)) * (1 + (size.height / grid.cellSize_));
    }
    if (entries > 100'000 + (12 * static_cast<double>(grid.rects_.size()))) {
        return std::nullopt;
    }
    grid.cells_.resize((grid.columnAt(grid.bounds_.right()) + 1) * (grid.rowAt(grid.bounds_.bottom()) + 1));
    for (std::uint32_t index = 0; index < grid.rects_.size(); ++index) {
        grid.forEachCell(grid.rects_[index], [&](std::size_t cell) { grid.cells_[cell].push_back(index); });
    }
    return grid;
}

std::vector<std::uint32_t> Grid::overlapping(const Rect& area) const {
    std::vector<std::uint32_t> found;
    std::vector<bool> isSeen(rects_.size());
    forEachCell(area, [&](std::size_t cell) {
        for (const std::uint32_t index : cells_[cell]) {
            if (!isSeen[index] && rects_[index].overlaps(area)) {
                found.push_back(index);
            }
            isSeen[index] = true;
        }
    });
    std::ranges::sort(found);
    return found;
}

} // namespace tickfsm::layout
