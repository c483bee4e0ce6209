#include "core/layout/strip.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Vertex::Kind;

constexpr double gateRoom = (2 * gateRadius) + 4;
constexpr double narrowestChannel = 6;

/// For each vertex, negative if more of the legs that share a neighbour with it are to its right than to its left.
std::vector<int> leaningsOf(const Layers& layers) {
    std::vector<int> leanings(layers.vertices.size());
    for (std::size_t row = 1; row + 2 < layers.rows.size(); ++row) {
        std::vector<std::array<std::uint32_t, 3>> fans; // A box, and the place and number of a neighbour.
        for (const auto& [upper, lower] : layers.segments[row]) {
            const auto [box, label] = row % 2 == 0 ? std::pair(upper, lower) : std::pair(lower, upper);
            fans.push_back({box.vertex, layers.vertices[label.vertex].place, label.vertex});
        }
        std::ranges::sort(fans);
        for (auto at = fans.begin(); at != fans.end(); ++at) {
            const auto fan = std::ranges::equal_range(fans, (*at)[0], {}, [](const auto& entry) { return entry[0]; });
            leanings[(*at)[2]] += static_cast<int>((at - fan.begin()) - (fan.end() - at - 1));
        }
    }
    return leanings;
}

class Placer {
public:
    Placer(const Layers& layers, const std::vector<Footprint>& footprints, const Shapes& shapes, Frame frame)
        : layers_(&layers), footprints_(&footprints) {
        const std::vector<int> leanings = leaningsOf(layers);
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
        const std::size_t rounds = std::clamp<std::size_t>(20'000 / shapeCount(), 3, 30);
        for (std::size_t row = 1; row < last; ++row) {
            settle(row, false);
        }
        for (std::size_t round = 0; round < 2 * rounds; ++round) {
            for (std::size_t step = 1; step < last; ++step) {
                settle(round % 2 == 0 ? step : last - step, true);
                pace.spend(layers_->rows[step].size());
            }
        }
        stackRows();
        return std::move(strip_);
    }

private:
    [[nodiscard]] std::size_t shapeCount() const { return layers_->vertices.size(); }
    [[nodiscard]] bool isBox(std::uint32_t vertex) const { return vertex < footprints_->size(); }

    [[nodiscard]] double xOf(Segment::End end) const {
        return strip_.xs[end.vertex] + (end.port != none ? (*footprints_)[end.vertex].approaches.at(end.port).x : 0);
    }

    [[nodiscard]] double gapBetween(std::uint32_t left, std::uint32_t right) const {
        const auto marginOf = [this](std::uint32_t vertex) { return isBox(vertex) ? clearance : laneGap / 2; };
        return extents_[left].right() + marginOf(left) + marginOf(right) - extents_[right].corner.x;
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

    /// Deep enough that the segments in it are not too flat to tell apart.
    [[nodiscard]] double channelAfter(std::size_t row) const {
        double widest = 0;
        for (const Segment& segment : layers_->segments[row]) {
            widest = std::max(widest, std::abs(xOf(segment.upper) - xOf(segment.lower)));
        }
        return narrowestChannel + (widest / std::max(8.0, static_cast<double>(layers_->rows.size())));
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
    std::vector<Rect> extents_;
    Strip strip_;
};

} // namespace

Strip stripOf(const Layers& layers, const std::vector<Footprint>& footprints, const Shapes& shapes, Frame frame,
              Pace& pace) {
    return Placer(layers, footprints, shapes, frame).place(pace);
}

} // namespace tickfsm::layout
