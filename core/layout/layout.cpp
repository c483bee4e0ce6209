#include "core/layout/layout.hpp"

#include "core/layout/draft.hpp"
#include "core/layout/polishing.hpp"
#include "core/layout/sketch.hpp"
#include "core/layout/triangle.hpp"

#include <array>
#include <limits>
#include <span>

namespace tickfsm::layout {
namespace {

constexpr std::array styles{Style{Ranking::ByFlow, Direction::Down}, Style{Ranking::ByFlow, Direction::Right},
                            Style{Ranking::ByDistance, Direction::Down}, Style{Ranking::ByDistance, Direction::Right}};
/// A larger graph is drawn only in the first style.
constexpr std::size_t mostLegsToCompare = 400;
/// About a fifth of a second.
constexpr std::size_t polishingWork = 40'000'000;

Size sizeOf(const Drawing& drawing, const Graph& graph) {
    Rect bounds = drawing.boxes.front();
    for (const Rect& box : drawing.boxes) {
        bounds = bounds.united(box);
    }
    for (std::size_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
        bounds = bounds.united(Rect::around(drawing.routes[arrow].label, graph.arrows[arrow].label));
    }
    return bounds.size;
}

Drawing bestDrawingOf(const Graph& graph, Pace& pace) {
    const Nesting nesting(graph);
    const auto tried = std::span(styles).first(nesting.legs.size() <= mostLegsToCompare ? styles.size() : 1);
    const double share = 1 / static_cast<double>(tried.size());
    Drawing best;
    double leastCost = std::numeric_limits<double>::max();
    for (double done = 0; const Style style : tried) {
        pace.headFor(done + (share / 3), 2 * nesting.legs.size());
        Drawing drawing = draftOf(graph, nesting, style, pace);
        pace.headFor(done += share, graph.arrows.size());
        const double routes = polish(drawing, graph, nesting, polishingWork / tried.size(), pace).value_or(1e12);
        const double handicap = style.ranking == Ranking::ByFlow ? 1 : 1.12; // Arrows that point one way read better.
        const double cost = handicap * (bulkOf(sizeOf(drawing, graph)) + costOfDetours(routes, graph.arrows.size()));
        if (cost < leastCost) {
            leastCost = cost;
            best = std::move(drawing);
        }
    }
    return best;
}

} // namespace

std::optional<Drawing> layOut(const Graph& graph, const Progress& progress) {
    try {
        Pace pace(progress);
        pace.headFor(0, 0);
        if (std::optional<Drawing> triangle = asTriangle(graph)) {
            return triangle;
        }
        return graph.boxes.empty() ? Drawing{} : bestDrawingOf(graph, pace);
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

} // namespace tickfsm::layout
