#include "core/layout/routing.hpp"

#include "core/layout/folding.hpp"
#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Vertex::Kind;

class Router {
public:
    Router(const Component& component, const Layers& layers, const Shapes& shapes, Frame frame, Pace& pace)
        : layers_(&layers), shapes_(&shapes), frame_(frame),
          footprints_(footprintsOf(component, layers, shapes, frame)),
          strip_(stripOf(layers, footprints_, shapes, frame, pace)), folding_(fold(strip_, layers, footprints_, frame)),
          endXs_(layers.chains.size()) {
        spreadEnds();
    }

    [[nodiscard]] Sketch sketch(Pace& pace) const {
        Sketch sketch{{}, {}, frame_.toPage(folding_.bounds), folding_.detours};
        for (std::uint32_t box = 0; box < footprints_.size(); ++box) {
            const Vertex& vertex = layers_->vertices[box];
            const Point centre = centreOf(box);
            sketch.boxes.push_back({vertex.item, onPage(vertex, centre)});
            sketch.detours += footprints_[box].detours;
            for (Sketch::Stroke loop : footprints_[box].loops) {
                for (Point& point : loop.points) {
                    point = onPage(vertex, centre + point);
                }
                loop.label = onPage(vertex, centre + loop.label);
                sketch.strokes.push_back(std::move(loop));
            }
        }
        for (std::size_t chain = 0; chain < layers_->chains.size(); ++chain) {
            sketch.strokes.push_back(strokeOf(layers_->chains[chain], endXs_[chain]));
            pace.spend(sketch.strokes.back().points.size());
        }
        return sketch;
    }

private:
    /// A leg's way through the row of one vertex.
    struct Stop {
        std::uint32_t vertex;
        double x;
    };

    [[nodiscard]] bool isBox(std::uint32_t vertex) const { return vertex < footprints_.size(); }
    [[nodiscard]] Interval bandOf(std::uint32_t vertex) const {
        return strip_.rows[layers_->vertices[vertex].row].band;
    }
    [[nodiscard]] Point centreOf(std::uint32_t vertex) const {
        return {strip_.xs[vertex], (bandOf(vertex).low + bandOf(vertex).high) / 2};
    }
    [[nodiscard]] Point onPage(const Vertex& vertex, Point inStrip) const {
        return frame_.toPage(folding_.columns[folding_.columnOfRow[vertex.row]].place(inStrip));
    }

    /// Gives each end on a box a place on its side, as near as can be to where the leg is going.
    void spreadEnds() {
        std::vector<std::array<std::vector<std::pair<double, double*>>, 2>> sides(footprints_.size());
        const auto add = [&](Segment::End end, std::uint32_t next, double& x) {
            if (isBox(end.vertex) && end.port != none) {
                x = footprints_[end.vertex].approaches.at(end.port).x;
            } else if (isBox(end.vertex)) {
                sides[end.vertex][static_cast<std::size_t>(layers_->sideOf(end.vertex, next))].emplace_back(
                    strip_.xs[next] - strip_.xs[end.vertex], &x);
            }
        };
        for (std::size_t index = 0; const Chain& chain : layers_->chains) {
            add(chain.from, chain.first, endXs_[index].first);
            add(chain.to, chain.last, endXs_[index++].second);
        }
        for (std::size_t box = 0; box < sides.size(); ++box) {
            const double reach =
                std::max(footprints_[box].box.right() - cornerRadius, footprints_[box].box.right() / 2);
            for (std::size_t side = 0; side < 2; ++side) {
                auto& ends = sides[box][side];
                // Ends that have to squeeze count against this direction.
                footprints_[box].detours +=
                    10 * std::max((laneGap * static_cast<double>(ends.size())) - laneGap - (2 * reach), 0.0);
                std::ranges::stable_sort(ends, {}, [](const auto& end) { return end.first; });
                std::vector<double> wishes(ends.size());
                std::ranges::transform(ends, wishes.begin(), [](const auto& end) { return end.first; });
                for (std::size_t index = 0;
                     const double x : spreadWithin(wishes, {-reach, reach}, footprints_[box].taken[side], endGap)) {
                    *ends[index++].second = x;
                }
            }
        }
    }

    /// From the border of a box to the lane in which the leg leaves its row.
    [[nodiscard]] std::vector<Point> wayOut(Segment::End end, double x, std::uint32_t next) const {
        const Vertex& vertex = layers_->vertices[end.vertex];
        const Footprint& footprint = footprints_[end.vertex];
        const Point centre = centreOf(end.vertex);
        if (end.port == none) {
            const bool isAfter = layers_->sideOf(end.vertex, next) == Side::After;
            return {onPage(vertex, centre + Point{x, isAfter ? footprint.box.bottom() : footprint.box.corner.y})};
        }
        const Point port = footprint.approaches.at(end.port).port;
        return {onPage(vertex, centre + port), onPage(vertex, centre + Point{x, port.y})};
    }

    /// Across the channel between two rows, or round the fold.
    void cross(std::vector<Point>& points, Stop from, Stop to) const {
        const bool isOnwards = layers_->sideOf(from.vertex, to.vertex) == Side::After;
        const auto [upper, lower] = isOnwards ? std::pair(from, to) : std::pair(to, from);
        const std::ptrdiff_t start = std::ssize(points);
        points.push_back(onPage(layers_->vertices[upper.vertex], {upper.x, bandOf(upper.vertex).high}));
        for (const Point corner : folding_.turn(*layers_, layers_->vertices[upper.vertex], upper.x, lower.x)) {
            points.push_back(frame_.toPage(corner));
        }
        points.push_back(onPage(layers_->vertices[lower.vertex], {lower.x, bandOf(lower.vertex).low}));
        if (!isOnwards) {
            std::reverse(points.begin() + start, points.end());
        }
    }

    [[nodiscard]] Point labelAt(std::uint32_t id) const {
        const Vertex& vertex = layers_->vertices[id];
        if (vertex.kind == Kind::Label) {
            return onPage(vertex, centreOf(id) + Point{strip_.labelOffsets[id], 0});
        }
        const double depth = frame_.turned(shapes_->labelOf(vertex.item)).height;
        return onPage(vertex, {strip_.xs[id], bandOf(id).low + (depth > 0 ? labelGap + (depth / 2) : 0)});
    }

    [[nodiscard]] Sketch::Stroke strokeOf(const Chain& chain, std::pair<double, double> endXs) const {
        Sketch::Stroke stroke{chain.leg, {}};
        const auto stopAt = [this](std::uint32_t vertex, double x = 0) { return Stop{vertex, strip_.xs[vertex] + x}; };
        if (isBox(chain.from.vertex)) {
            stroke.points = wayOut(chain.from, endXs.first, chain.first);
            cross(stroke.points, stopAt(chain.from.vertex, endXs.first), stopAt(chain.first));
        } else {
            stroke.side = layers_->sideOf(chain.first, chain.from.vertex);
        }
        for (std::uint32_t vertex = chain.first; vertex <= chain.last; ++vertex) {
            if (layers_->vertices[vertex].kind != Kind::Lane) {
                stroke.label = labelAt(vertex);
            }
            if (vertex < chain.last) {
                cross(stroke.points, stopAt(vertex), stopAt(vertex + 1));
            }
        }
        if (isBox(chain.to.vertex)) {
            cross(stroke.points, stopAt(chain.last), stopAt(chain.to.vertex, endXs.second));
            const std::vector<Point> way = wayOut(chain.to, endXs.second, chain.last);
            stroke.points.insert(stroke.points.end(), way.rbegin(), way.rend());
        } else {
            stroke.side = layers_->sideOf(chain.last, chain.to.vertex);
        }
        return stroke;
    }

    const Layers* layers_;
    const Shapes* shapes_;
    Frame frame_;
    std::vector<Footprint> footprints_;
    Strip strip_;
    Folding folding_;
    /// For each chain, the lanes of its two ends, from the centres of their boxes.
    std::vector<std::pair<double, double>> endXs_;
};

} // namespace

Sketch sketchOf(const Component& component, const Layers& layers, const Shapes& shapes, Frame frame, Pace& pace) {
    return Router(component, layers, shapes, frame, pace).sketch(pace);
}

} // namespace tickfsm::layout
