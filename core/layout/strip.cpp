#include "core/layout/strip.hpp"

#include "core/layout/fans.hpp"
#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Vertex::Kind;

constexpr double gateRoom = (2 * gateRadius) + 4;
constexpr std::size_t mostBoxesWithRoomToSpare = 4;

class Placer {
public:
    Placer(const Layers& layers, const std::vector<Footprint>& footprints, const Shapes& shapes, Frame frame)
        : layers_(&layers), footprints_(&footprints),
          narrowestChannel_(shapes.sizes.size() <= mostBoxesWithRoomToSpare ? 20 : 4), gapsBefore_(footprints.size()) {
        leaveRoomBetweenNeighbours(shapes, frame);
        const std::vector<double> leanings = leaningsOf(layers);
        strip_.xs.resize(layers.vertices.size());
        strip_.labelOffsets.resize(layers.vertices.size());
        extents_.resize(layers.vertices.size());
        for (std::size_t id = 0; id < layers.vertices.size(); ++id) {
            const Vertex& vertex = layers.vertices[id];
            if (vertex.kind == Kind::Box) {
                extents_[id] = footprints[id].extent;
            } else if (vertex.kind == Kind::Turn) {
                const Size label = frame.turned(shapes.labelOf(vertex.item));
                extents_[id] = Rect::around({}, {std::max(label.width, 2 * gateRoom), label.height + labelGap});
            } else if (vertex.kind == Kind::Label) {
                // On the outer side of a fan, where the leg bends away from it.
                const Size label = frame.turned(shapes.labelOf(vertex.item));
                const double offset = label.width > 0 ? labelGap + (label.width / 2) : 0;
                strip_.labelOffsets[id] = leanings[id] < 0 ? -offset : offset;
                extents_[id] = Rect::around({}, {gateRoom - 10, gateRoom})
                                   .united(Rect::around({strip_.labelOffsets[id], 0}, label));
            }
        }
    }

    Strip place(Pace& pace) {
        const std::size_t last = layers_->rows.size() - 1;
        const std::size_t rounds = std::clamp<std::size_t>(20'000 / layers_->vertices.size(), 3, 30);
        for (std::size_t row = 1; row < last; ++row) {
            settle(row, false);
        }
        for (std::size_t round = 0; round < 2 * rounds; ++round) {
            for (std::size_t step = 1; step < last; ++step) {
                settle(round % 2 == 0 ? step : last - step, true);
                pace.spend(layers_->rows[step].size());
            }
        }
        straightenLanes(pace);
        stackRows();
        return std::move(strip_);
    }

private:
    /// So that a leg between boxes that are side by side can later be pulled straight.
    void leaveRoomBetweenNeighbours(const Shapes& shapes, Frame frame) {
        for (const Chain& chain : layers_->chains) {
            const auto [left, right] =
                std::ranges::minmax({chain.from.vertex, chain.to.vertex}, {},
                                    [this](std::uint32_t vertex) { return layers_->vertices[vertex].place; });
            if (layers_->vertices[chain.first].kind == Kind::Turn &&
                layers_->vertices[left].place + 1 == layers_->vertices[right].place) {
                gapsBefore_[right] = std::max({gapsBefore_[right], shortestArrow,
                                               frame.turned(shapes.labelOf(chain.leg)).width + (2 * labelGap)});
            }
        }
    }

    [[nodiscard]] bool isBox(std::uint32_t vertex) const { return vertex < footprints_->size(); }

    [[nodiscard]] double xOf(Segment::End end) const {
        return strip_.xs[end.vertex] + (end.port != none ? (*footprints_)[end.vertex].approaches.at(end.port).x : 0);
    }

    [[nodiscard]] double gapBetween(std::uint32_t left, std::uint32_t right) const {
        const auto marginOf = [this](std::uint32_t vertex) { return isBox(vertex) ? clearance : laneGap / 2; };
        const double gap = std::max(marginOf(left) + marginOf(right), isBox(right) ? gapsBefore_[right] : 0);
        return extents_[left].right() + gap - extents_[right].corner.x;
    }

    /// Moves a row to where its segments pull it. A far neighbour pulls little harder than a near one, so that most
    /// segments come out straight and a few take up the slack.
    void settle(std::size_t row, bool isPulled) {
        const std::vector<std::uint32_t>& vertices = layers_->rows[row];
        std::vector<Wish> wishes(vertices.size(), {.weight = 1e-4});
        const auto pull = [&](Segment::End end, Segment::End other) {
            const double distance = xOf(other) - xOf(end);
            const double weight = (isBox(end.vertex) || isBox(other.vertex) ? 1 : 4) / (std::abs(distance) + 40);
            Wish& wish = wishes[layers_->vertices[end.vertex].place];
            wish.place += weight * distance;
            wish.weight += weight;
        };
        if (isPulled && row > 1) {
            std::ranges::for_each(layers_->segments[row - 1], [&](const Segment& s) { pull(s.lower, s.upper); });
        }
        if (isPulled && row + 2 < layers_->rows.size()) {
            std::ranges::for_each(layers_->segments[row], [&](const Segment& s) { pull(s.upper, s.lower); });
        }
        for (std::size_t place = 0; place < vertices.size(); ++place) {
            wishes[place].place = strip_.xs[vertices[place]] + (wishes[place].place / wishes[place].weight);
            wishes[place].gap = place > 0 ? gapBetween(vertices[place - 1], vertices[place]) : 0;
        }
        for (std::size_t place = 0; const double x : spread(wishes)) {
            strip_.xs[vertices[place++]] = x;
        }
    }

    /// Where a vertex can go without moving its neighbours.
    [[nodiscard]] Interval playOf(std::uint32_t vertex) const {
        const std::vector<std::uint32_t>& row = layers_->rows[layers_->vertices[vertex].row];
        const std::size_t place = layers_->vertices[vertex].place;
        constexpr double far = 1e9;
        return {place > 0 ? strip_.xs[row[place - 1]] + gapBetween(row[place - 1], vertex) : -far,
                place + 1 < row.size() ? strip_.xs[row[place + 1]] - gapBetween(vertex, row[place + 1]) : far};
    }

    /// Makes each chain a few runs that are exactly straight. The outermost go first, which makes room for the next.
    void straightenLanes(Pace& pace) {
        std::vector<Chain> chains = layers_->chains;
        std::erase_if(chains, [](const Chain& chain) { return chain.first == chain.last; });
        std::ranges::stable_sort(chains, {}, [this](const Chain& chain) {
            const Vertex& middle = layers_->vertices[(chain.first + chain.last) / 2];
            return std::min(middle.place, nextId(layers_->rows[middle.row]) - 1 - middle.place);
        });
        for (const Chain& chain : chains) {
            for (std::uint32_t first = chain.first, end = first + 1; first <= chain.last; first = end++) {
                Interval play = playOf(first);
                double sum = strip_.xs[first];
                for (; end <= chain.last && play.within(playOf(end)).length() > -1e-6; ++end) {
                    play = play.within(playOf(end));
                    sum += strip_.xs[end];
                }
                std::fill_n(&strip_.xs[first], end - first,
                            std::min(std::max(sum / (end - first), play.low), play.high));
            }
            pace.spend(chain.last - chain.first);
        }
    }

    /// Deep enough that the segments in it are not too flat to tell apart.
    [[nodiscard]] double channelAfter(std::size_t row) const {
        const double flattest = 1 / std::max(8.0, static_cast<double>(layers_->rows.size()));
        double depth = 0;
        for (const Fan& fan : fansAfter(*layers_, row)) {
            const double crowding = 8 * (static_cast<double>(fan.size()) - 1);
            for (const auto& [end, other] : fan) {
                const double play = isBox(end.vertex) && end.port == none ? (*footprints_)[end.vertex].box.right() : 0;
                const double width = std::abs(xOf(end) - xOf(other)) - play;
                depth = std::max({depth, width * flattest, std::min(width / 4, crowding)});
            }
        }
        return narrowestChannel_ + depth;
    }

    void stackRows() {
        strip_.rows.resize(layers_->rows.size());
        double y = 0;
        for (std::size_t row = 1; row + 1 < layers_->rows.size(); ++row) {
            std::optional<Rect> contents;
            for (const std::uint32_t vertex : layers_->rows[row]) {
                const Rect extent{extents_[vertex].corner + Point{strip_.xs[vertex], 0}, extents_[vertex].size};
                contents = contents.value_or(extent).united(extent);
            }
            Strip::Row& placed = strip_.rows[row];
            placed.contents = contents.value_or(Rect{{strip_.xs[0], 0}, {}});
            const double half =
                std::max(-placed.contents.corner.y, placed.contents.bottom()) + (row % 2 == 0 ? clearance : 0);
            placed.band = {y, y + (2 * half)};
            placed.contents.corner.y += y + half;
            y = placed.band.high + (row + 2 < layers_->rows.size() ? channelAfter(row) : 0);
        }
    }

    const Layers* layers_;
    const std::vector<Footprint>* footprints_;
    double narrowestChannel_;
    /// For each box, the least distance from what is before it in its row.
    std::vector<double> gapsBefore_;
    std::vector<Rect> extents_;
    Strip strip_;
};

} // namespace

Strip stripOf(const Layers& layers, const std::vector<Footprint>& footprints, const Shapes& shapes, Frame frame,
              Pace& pace) {
    return Placer(layers, footprints, shapes, frame).place(pace);
}

} // namespace tickfsm::layout
