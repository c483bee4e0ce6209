#include "core/layout/polishing.hpp"

#include "core/layout/grid.hpp"
#include "core/layout/spacing.hpp"
#include "core/layout/spline.hpp"
#include "core/layout/tightening.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Surroundings::Obstacle::Kind;

/// How far a route may move outside the bounds of its draft.
constexpr double leeway = 50;
constexpr std::size_t leastWorkPerArrow = 12'000;

class Polisher {
public:
    /// The grid holds the boxes, and then the rooms of the arrows.
    Polisher(Drawing& drawing, const Graph& graph, const Nesting& nesting, Grid grid)
        : drawing_(&drawing), graph_(&graph), nesting_(&nesting), grid_(std::move(grid)), traces_(graph.arrows.size()),
          gates_(graph.arrows.size()) {}

    double run(std::size_t allWork, Pace& pace) {
        const std::size_t count = graph_->arrows.size();
        const std::size_t rounds = count < 400 ? 3 : 1;
        const std::size_t work = std::max(leastWorkPerArrow, allWork / (count + 1) / rounds);
        for (std::size_t arrow = 0; arrow < count; ++arrow) {
            retrace(arrow);
            pace.spend(traces_[arrow].size());
        }
        std::vector<double> costs(count);
        for (std::size_t round = 0; round < rounds; ++round) {
            for (std::size_t step = 0; step < count; ++step) {
                const std::size_t arrow = round % 2 == 0 ? step : count - 1 - step;
                if (const std::optional<Setting> setting = settingOf(arrow, work / 8, pace)) {
                    costs[arrow] = tighten(drawing_->routes[arrow], *setting, work, pace);
                    retrace(arrow);
                }
                pace.advance(round == 0 ? 1 : 0);
            }
        }
        double total = 0;
        for (const double cost : costs) {
            total += std::min(cost, forbidden / 1000);
        }
        return total;
    }

private:
    void retrace(std::size_t arrow) {
        traces_[arrow] = traceOf(splineThrough(drawing_->routes[arrow].points));
        traces_[arrow].shrink_to_fit();
        gates_[arrow] = nearestOn(traces_[arrow], drawing_->routes[arrow].label);
    }

    /// Nothing for a loop, which is as it should be, or if there is more than `limit` around it.
    std::optional<Setting> settingOf(std::size_t arrow, std::size_t limit, Pace& pace) const {
        const auto& [from, to, label] = graph_->arrows[arrow];
        const std::size_t boxes = graph_->boxes.size();
        if (from == to) {
            return std::nullopt;
        }
        Setting setting{drawing_->boxes[from], drawing_->boxes[to], label, {grid_[boxes + arrow], {}, {}}};
        const Rect reach = setting.surroundings.room;
        const std::vector<std::uint32_t> found = grid_.overlapping(reach);
        pace.spend(found.size());
        for (const std::uint32_t index : found) {
            if (index < boxes) {
                addBox(setting, index);
            } else if (index != boxes + arrow) {
                addArrow(setting.surroundings, index - boxes, reach);
            }
            if (setting.surroundings.size() > limit) {
                return std::nullopt;
            }
        }
        return setting;
    }

    void addBox(Setting& setting, std::uint32_t box) const {
        const Rect& rect = drawing_->boxes[box];
        auto& [room, obstacles, lines] = setting.surroundings;
        if (rect.contains(setting.source) && rect.contains(setting.target)) {
            const Rect inside = rect.grown(0.25);
            room = Rect::between(inside.nearestTo(room.corner), inside.nearestTo({room.right(), room.bottom()}));
            obstacles.push_back({Kind::Border, rect});
        } else if (rect == setting.source || rect == setting.target) {
            obstacles.push_back({Kind::End, rect});
        } else {
            obstacles.push_back(
                {rect.contains(setting.source) || rect.contains(setting.target) ? Kind::Border : Kind::Solid, rect});
        }
        if (nesting_->isParent[box] && obstacles.back().kind == Kind::Border) {
            obstacles.push_back({Kind::Solid, titleOf(rect, graph_->boxes[box].size)});
        }
        if (graph_->boxes[box].isInitial) {
            obstacles.push_back({Kind::Solid, markerOf(rect, nesting_->isParent[box])});
        }
    }

    void addArrow(Surroundings& surroundings, std::size_t arrow, const Rect& reach) const {
        const Drawing::Route& route = drawing_->routes[arrow];
        const auto add = [&](Kind kind, const Rect& rect) {
            if (rect.overlaps(reach)) {
                surroundings.obstacles.push_back({kind, rect});
            }
        };
        if (const Size label = graph_->arrows[arrow].label; label.width > 0) {
            add(Kind::Solid, Rect::around(route.label, label));
        }
        add(Kind::Gate, gateAround(gates_[arrow]));
        add(Kind::Tip, {route.points.front(), {}});
        add(Kind::Tip, {route.points.back(), {}});
        std::ranges::copy_if(traces_[arrow], std::back_inserter(surroundings.lines),
                             [&reach](const Line& line) { return line.bounds().overlaps(reach); });
    }

    Drawing* drawing_;
    const Graph* graph_;
    const Nesting* nesting_;
    Grid grid_;
    std::vector<Trace> traces_;
    std::vector<Point> gates_;
};

} // namespace

std::optional<double> polish(Drawing& drawing, const Graph& graph, const Nesting& nesting, std::size_t work,
                             Pace& pace) {
    std::vector<Rect> rects;
    rects.reserve(graph.boxes.size() + graph.arrows.size());
    for (const Rect& box : drawing.boxes) {
        rects.push_back(box.grown(markerSize.width));
    }
    for (std::size_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
        Rect bounds = Rect::around(drawing.routes[arrow].label, graph.arrows[arrow].label);
        for (const Point point : drawing.routes[arrow].points) {
            bounds = bounds.united({point, {}});
        }
        rects.push_back(bounds.grown(leeway));
    }
    std::optional<Grid> grid = Grid::of(std::move(rects));
    return grid ? std::optional(Polisher(drawing, graph, nesting, std::move(*grid)).run(work, pace)) : std::nullopt;
}

} // namespace tickfsm::layout
