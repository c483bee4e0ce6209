#include "core/layout/folding.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

constexpr double columnGap = 2 * clearance;
/// On the page. What is shorter than this is easier to read straight.
constexpr Size longestUnfolded{.width = 1100, .height = 750};
constexpr double costOfTurn = 250;

/// A column ends only after a row of labels, so rows are taken two at a time, with each row of boxes first.
class Folder {
public:
    Folder(const Strip& strip, const Layers& layers, const std::vector<Footprint>& footprints)
        : strip_(&strip), layers_(&layers), end_(layers.rows.size() - 1), mustStayUpright_(end_ + 1) {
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
        folding.columnOfRow.resize(end_ + 1);
        for (std::size_t first = 1; first < end_;) {
            const bool isUpright = folding.columns.size() % 2 == 0;
            std::size_t end = first == 1 ? 4 : first;
            while (end < end_ && (isUpright || !mustStayUpright_[end]) &&
                   (end == first || strip_->rows[end].contents.centre().y - topOf(first) < columnLength)) {
                end += 2;
            }
            std::fill(&folding.columnOfRow[first], &folding.columnOfRow[end], nextId(folding.columns));
            addColumn(folding, first, end);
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

    void addColumn(Folding& folding, std::size_t first, std::size_t end) const {
        const double lanes = nextId(layers_->rows[end - 1]);
        const Rect contents = contentsOf(first, end).value_or(Rect{{0, topOf(first)}, {laneGap * (lanes - 1), 0}});
        const bool isFirst = folding.columns.empty();
        const bool isUpright = folding.columns.size() % 2 == 0;
        const double left = isFirst ? 0 : folding.bounds.right() + columnGap;
        const double start = isFirst ? 0 : folding.columns.back().end;
        Folding::Column column{.origin = isUpright ? Point{left - contents.corner.x, start - topOf(first)}
                                                   : Point{left + contents.right(), start + topOf(first)},
                               .sign = isUpright ? 1.0 : -1.0};
        Rect bounds = Rect::around(column.place(contents.centre()), contents.size);
        if (end < end_) {
            const double last = column.place({0, strip_->rows[end - 1].band.high}).y;
            column.end = isUpright ? last : std::min(last, 0.0);
            bounds = bounds.united({{left, column.end + (column.sign * laneGap * lanes)}, {}});
            folding.detours += lanes * (costOfTurn + std::abs(column.end - last));
        }
        folding.bounds = isFirst ? bounds : folding.bounds.united(bounds);
        folding.columns.push_back(column);
    }

    const Strip* strip_;
    const Layers* layers_;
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
        const double nesting = column.sign > 0 ? nextId(layers.rows[upper.row]) - upper.place : upper.place + 1;
        const double y = column.end + (column.sign * laneGap * nesting);
        const double nextX = index + 1 < last ? laneGap * upper.place : lowerX;
        corners.push_back({column.place({upperX, 0}).x, y});
        corners.push_back({columns[index + 1].place({nextX, 0}).x, y});
        upperX = nextX;
    }
    return corners;
}

Folding fold(const Strip& strip, const Layers& layers, const std::vector<Footprint>& footprints, Frame frame) {
    const Folder folder(strip, layers, footprints);
    const auto costOf = [&](const Folding& folding) {
        return bulkOf(frame.turned(folding.bounds.size)) + costOfDetours(folding.detours, footprints.size());
    };
    Folding best = folder.into(folder.length() + 1);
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
