#include "core/layout/folding.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

constexpr double columnGap = shortestArrow;
/// On the page. What is shorter than this is easier to read straight.
constexpr Size longestUnfolded{.width = 1100, .height = 750};

constexpr double costOfTurn = 220;
constexpr double areaPerBox = 40'000;

/// A column ends only after a row of labels, so rows are taken two at a time, with each row of boxes first.
class Folder {
public:
    Folder(const Strip& strip, const Layers& layers, const std::vector<Footprint>& footprints, Frame frame)
        : strip_(&strip), layers_(&layers), onwards_(frame.isTurned() ? -1 : 1), end_(layers.rows.size() - 1),
          mustStayUpright_(end_ + 1) {
        for (std::size_t box = 0; box < footprints.size(); ++box) {
            if (footprints[box].mustStayUpright) {
                mustStayUpright_[layers.vertices[box].row] = true;
            }
        }
        if (!layers.rows[end_ - 1].empty()) {
            mustStayUpright_[end_ - 2] = true; // Legs may go on to the border from here.
        }
    }

    [[nodiscard]] double length() const { return strip_->rows[end_ - 1].band.high; }

    [[nodiscard]] Folding into(double columnLength) const {
        Folding folding;
        folding.onwards = onwards_;
        double start = 0;
        folding.columnOfRow.resize(end_ + 1);
        for (std::size_t first = 1; first < end_;) {
            const bool isUpright = folding.columns.size() % 2 == 0;
            std::size_t end = first == 1 ? 4 : first;
            while (end < end_ && (isUpright || !mustStayUpright_[end]) &&
                   (end == first || strip_->rows[end].contents.centre().y - topOf(first) < columnLength)) {
                end += 2;
            }
            std::fill(&folding.columnOfRow[first], &folding.columnOfRow[end], nextId(folding.columns));
            start = addColumn(folding, first, end, start);
            first = end;
        }
        return folding;
    }

private:
    [[nodiscard]] double topOf(std::size_t row) const { return strip_->rows[row].band.low; }

    [[nodiscard]] std::optional<Rect> contentsOf(std::size_t first, std::size_t end) const {
        std::optional<Rect> contents;
        for (std::size_t row = first; row < end; ++row) {
            if (const Rect& more = strip_->rows[row].contents; !layers_->rows[row].empty()) {
                contents = contents.value_or(more).united(more);
            }
        }
        return contents;
    }

    /// Returns where the next one starts: abreast of this one's last boxes, or back at the top.
    double addColumn(Folding& folding, std::size_t first, std::size_t end, double start) const {
        const double lanes = nextId(layers_->rows[end - 1]);
        const Rect contents = contentsOf(first, end).value_or(Rect{{0, topOf(first)}, {laneGap * (lanes - 1), 0}});
        const bool isFirst = folding.columns.empty();
        const double sign = folding.columns.size() % 2 == 0 ? 1 : -1;
        const double x = folding.bounds.centre().x +
                         (onwards_ * (columnGap + ((folding.bounds.size.width + contents.size.width) / 2)));
        Folding::Column column{Point{x, start} - (Point{contents.centre().x, topOf(first)} * sign), sign};
        Rect bounds = Rect::around(column.place(contents.centre()), contents.size);
        const auto bottomOf = [&](std::size_t row) { return column.place({0, strip_->rows[row].band.high}).y; };
        double next = bottomOf(end - 2);
        if (end < end_) {
            column.end = bottomOf(end - 1);
            if (sign < 0 && mustStayUpright_[end]) {
                next = column.end = std::min(column.end, 0.0);
            }
            bounds = bounds.united({{x, column.end + (sign * ((laneGap * lanes) + 4))}, {}});
            folding.detours += lanes * (costOfTurn + (2 * laneGap * lanes) + std::abs(column.end - bottomOf(end - 1)));
        }
        folding.bounds = isFirst ? bounds : folding.bounds.united(bounds);
        folding.columns.push_back(column);
        return next;
    }

    const Strip* strip_;
    const Layers* layers_;
    double onwards_;
    std::size_t end_;
    std::vector<bool> mustStayUpright_;
};

} // namespace

std::vector<Point> Folding::turn(const Layers& layers, const Vertex& upper, double upperX, double lowerX) const {
    const std::uint32_t last = columnOfRow[upper.row + 1];
    std::vector<Point> corners;
    for (std::uint32_t index = columnOfRow[upper.row]; index < last; ++index) {
        const Column& column = columns[index];
        // The lane that is nearest to the next column turns first.
        const double nesting =
            column.sign * onwards > 0 ? nextId(layers.rows[upper.row]) - upper.place : upper.place + 1;
        const double y = column.end + (column.sign * laneGap * nesting);
        const double nextX = index + 1 < last ? laneGap * upper.place : lowerX;
        corners.push_back({column.place({upperX, 0}).x, y});
        corners.push_back({columns[index + 1].place({nextX, 0}).x, y});
        upperX = nextX;
    }
    return corners;
}

Folding fold(const Strip& strip, const Layers& layers, const std::vector<Footprint>& footprints, Frame frame) {
    const Folder folder(strip, layers, footprints, frame);
    Folding best = folder.into(folder.length() + 1);
    // By area, since one large parent gains as much from a fold as the many boxes inside it would.
    const auto boxes = static_cast<std::size_t>(best.bounds.size.width * best.bounds.size.height / areaPerBox);
    const auto costOf = [&](const Folding& folding) {
        return bulkOf(frame.turned(folding.bounds.size)) + costOfDetours(folding.detours, boxes);
    };
    if (folder.length() > frame.turned(longestUnfolded).height) {
        for (std::size_t columns = 2; columns * columns <= 2 * layers.rows.size(); columns += 1 + (columns / 8)) {
            Folding next = folder.into(folder.length() / static_cast<double>(columns));
            if (costOf(next) < costOf(best)) {
                best = std::move(next);
            }
        }
    }
    return best;
}

} // namespace tickfsm::layout
