#include "core/layout/draft.hpp"

#include "core/layout/enclosing.hpp"
#include "core/layout/ordering.hpp"
#include "core/layout/packing.hpp"
#include "core/layout/routing.hpp"
#include "core/layout/spacing.hpp"

#include <ranges>
#include <utility>

namespace tickfsm::layout {
namespace {

constexpr double componentGap = 2 * clearance;
constexpr double regionGap = 16;

/// For each component of each level.
using AllLayers = std::vector<std::vector<Layers>>;

AllLayers orderedLayers(const Graph& graph, const Nesting& nesting, Ranking ranking, Pace& pace) {
    std::vector<Port> ports(nesting.legs.size());
    AllLayers all;
    std::size_t vertices = 1;
    for (const Level& level : nesting.levels) {
        all.emplace_back();
        for (const Component& component : level.components) {
            all.back().push_back(layersOf(component, nesting, ranking, ports));
            vertices += all.back().back().vertices.size();
            pace.spend(all.back().back().vertices.size());
        }
    }
    // Each round lets a level answer what its neighbours did with the ports in the round before.
    const bool hasPorts = nesting.legs.size() > graph.arrows.size();
    const std::size_t shuffles = std::min<std::size_t>(12'000 / vertices, 24);
    for (int round = 0; round < (hasPorts && shuffles > 0 ? 3 : 1); ++round) {
        for (Layers& layers : all | std::views::reverse | std::views::join) {
            reduceCrossings(layers, ports, shuffles, pace);
            pace.advance(round == 0 ? layers.chains.size() : 0);
        }
    }
    return all;
}

Sketch sketchOf(const Level& level, const std::vector<Layers>& layers, const Shapes& shapes, Frame frame, Pace& pace) {
    const Graph::Box parent = level.parent != none ? shapes.graph->boxes[level.parent] : Graph::Box{};
    const double gap = parent.holdsRegions ? regionGap : componentGap;
    std::vector<Sketch> loose;
    std::optional<Sketch> tied;
    for (std::size_t index = 0; index < level.components.size(); ++index) {
        Sketch component = sketchOf(level.components[index], layers[index], shapes, frame, pace);
        if (level.components[index].reachesBorder) {
            tied = std::move(component);
        } else {
            loose.push_back(std::move(component));
        }
    }
    Sketch whole = pack(std::move(loose), std::move(tied), gap, frame);
    if (level.parent != none) {
        enclose(whole, parent.size, *shapes.nesting, frame.direction);
    }
    return whole;
}

/// In the better direction, which is entered in `shapes` with all else that the next level needs.
Sketch bestSketchOf(const Level& level, const std::vector<Layers>& layers, Shapes& shapes, Direction usual,
                    Pace& pace) {
    const Direction unusual = usual == Direction::Down ? Direction::Right : Direction::Down;
    Sketch sketch = sketchOf(level, layers, shapes, {usual}, pace);
    Sketch other = sketchOf(level, layers, shapes, {unusual}, pace);
    const auto portOf = [&shapes](const Sketch::Stroke& stroke) {
        const Leg& leg = shapes.nesting->legs[stroke.leg];
        return std::min(leg.from == none ? leg.fromPort : none, leg.to == none ? leg.toPort : none);
    };
    for (const Sketch::Stroke& stroke : other.strokes) {
        other.detours += portOf(stroke) != none ? (other.bounds.size.width + other.bounds.size.height) / 4 : 0;
    }
    const auto costOf = [](const Sketch& one) {
        return bulkOf(one.bounds.size) + costOfDetours(one.detours, one.boxes.size());
    };
    const bool isUnusual = costOf(other) * 1.1 < costOf(sketch);
    if (isUnusual) {
        sketch = std::move(other);
    }
    if (level.parent != none) {
        shapes.sizes[level.parent] = sketch.bounds.size;
        shapes.directions[level.parent] = isUnusual ? unusual : usual;
    }
    for (const Sketch::Stroke& stroke : sketch.strokes) {
        if (const std::uint32_t port = portOf(stroke); port != none) {
            shapes.ports[port] = port < stroke.leg ? stroke.points.front() : stroke.points.back();
        }
    }
    return sketch;
}

/// Leaves out points that add nothing.
void extend(std::vector<Point>& points, Point next) {
    if (!points.empty() && (next - points.back()).length() < 0.01) {
        return;
    }
    if (points.size() > 1) {
        const Point before = points[points.size() - 2];
        if (std::abs((points.back() - before).cross((next - before).unit())) < 0.01) {
            points.pop_back();
        }
    }
    points.push_back(next);
}

Drawing assembled(std::vector<Sketch> sketches, const Shapes& shapes, Pace& pace) {
    const Nesting& nesting = *shapes.nesting;
    Drawing drawing{std::vector<Rect>(shapes.sizes.size()), std::vector<Drawing::Route>(shapes.graph->arrows.size())};
    std::vector<Sketch::Stroke*> strokes(nesting.legs.size());
    for (std::size_t index = 0; index < sketches.size(); ++index) {
        const std::uint32_t parent = nesting.levels[index].parent;
        sketches[index].moveTo(parent != none ? drawing.boxes[parent].corner : Point{});
        for (const auto& [box, centre] : sketches[index].boxes) {
            drawing.boxes[box] = Rect::around(centre, shapes.sizes[box]);
        }
        for (Sketch::Stroke& stroke : sketches[index].strokes) {
            strokes[stroke.leg] = &stroke;
        }
    }
    for (Sketch::Stroke* stroke : strokes) {
        const Leg& leg = nesting.legs[stroke->leg];
        Drawing::Route& route = drawing.routes[leg.arrow];
        route.label = leg.hasLabel ? stroke->label : route.label;
        pace.spend(stroke->points.size());
        for (const Point point : std::exchange(stroke->points, {})) {
            extend(route.points, point);
        }
    }
    return drawing;
}

} // namespace

Drawing draftOf(const Graph& graph, const Nesting& nesting, Style style, Pace& pace) {
    AllLayers layers = orderedLayers(graph, nesting, style.ranking, pace);
    Shapes shapes{
        &graph, &nesting, {}, std::vector<Direction>(graph.boxes.size()), std::vector<Point>(nesting.legs.size())};
    for (const Graph::Box& box : graph.boxes) {
        shapes.sizes.push_back(box.size);
    }
    std::vector<Sketch> sketches(nesting.levels.size());
    for (std::size_t index = sketches.size(); index-- > 0; layers.pop_back()) {
        sketches[index] = bestSketchOf(nesting.levels[index], layers[index], shapes, style.direction, pace);
        pace.advance(sketches[index].strokes.size());
    }
    return assembled(std::move(sketches), shapes, pace);
}

} // namespace tickfsm::layout
