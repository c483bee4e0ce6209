#include "core/layout/triangle.hpp"

#include "core/layout/border.hpp"
#include "core/layout/labelling.hpp"
#include "core/layout/spline.hpp"

#include <array>

namespace tickfsm::layout {
namespace {

/// How many arrows go from each box to each.
using Counts = std::array<std::array<int, 3>, 3>;

bool suits(const Counts& counts) {
    bool hasPair = false;
    for (std::size_t box = 0; box < 3; ++box) {
        const int onwards = counts[box][(box + 1) % 3];
        const int back = counts[(box + 1) % 3][box];
        const int others = counts[box][(box + 2) % 3] + counts[(box + 2) % 3][box];
        if (counts[box][box] > 0 || onwards > 1 || back > 1 || onwards + back + others == 0) {
            return false;
        }
        hasPair = hasPair || onwards + back == 2;
    }
    return hasPair || counts[0][1] + counts[1][2] + counts[2][0] == 3 ||
           counts[1][0] + counts[2][1] + counts[0][2] == 3;
}

/// The left, top and right boxes. An initial one is on the left unless it is the busiest.
std::array<std::size_t, 3> cornersOf(const Graph& graph) {
    std::array<int, 3> arrows{};
    for (const Graph::Arrow& arrow : graph.arrows) {
        ++arrows[arrow.from];
        ++arrows[arrow.to];
    }
    std::array<std::size_t, 3> boxes{0, 1, 2};
    std::ranges::stable_sort(boxes, {}, [&](std::size_t box) { return !graph.boxes[box].isInitial; });
    std::swap(boxes[1], *std::ranges::max_element(
                            boxes, {}, [&](std::size_t box) { return std::pair(arrows[box], box == boxes[1]); }));
    return boxes;
}

Drawing::Route arcBetween(const Rect& source, const Rect& target, Point bulge, Size label) {
    const Point middle = (source.centre() + target.centre()) * 0.5;
    const Point normal = bulge.unit();
    const Point bend = middle + bulge;
    return {{facing(source, bend + (bulge * 0.7)), bend, facing(target, bend + (bulge * 0.7))},
            labelBeside(bend, normal, label)};
}

Drawing triangleOf(const Graph& graph, const Counts& counts, Size size) {
    const std::array centres{Point{-size.width / 2, size.height}, Point{}, Point{size.width / 2, size.height}};
    Drawing drawing{std::vector<Rect>(3), {}};
    for (std::size_t corner = 0; const std::size_t box : cornersOf(graph)) {
        drawing.boxes[box] = Rect::around(centres[corner++], graph.boxes[box].size);
    }
    for (const auto& [from, to, label] : graph.arrows) {
        const Point start = drawing.boxes[from].centre();
        const Point along = (drawing.boxes[to].centre() - start).unit();
        const Point left{along.y, -along.x};
        const bool isLeft = counts[to][from] > 0 || left.dot(drawing.boxes[3 - from - to].centre() - start) < 0;
        drawing.routes.push_back(arcBetween(drawing.boxes[from], drawing.boxes[to], left * (isLeft ? 34 : -34), label));
    }
    return drawing;
}

bool isClear(const Drawing& drawing, const Graph& graph) {
    std::vector<Rect> solids;
    for (std::size_t box = 0; box < 3; ++box) {
        solids.push_back(drawing.boxes[box].grown(-0.25));
        if (graph.boxes[box].isInitial) {
            solids.push_back(markerOf(drawing.boxes[box], false));
        }
    }
    for (std::size_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
        if (const Size size = graph.arrows[arrow].label; size.width > 0) {
            const Rect label = Rect::around(drawing.routes[arrow].label, size).grown(gateRadius);
            if (std::ranges::any_of(solids, [&label](const Rect& solid) { return solid.overlaps(label); })) {
                return false;
            }
            solids.push_back(label);
        }
    }
    return std::ranges::all_of(drawing.routes, [&solids](const Drawing::Route& route) {
        const Trace trace = traceOf(splineThrough(route.points));
        return lengthOf(trace) > 2 * shortestArrow &&
               std::ranges::none_of(solids, [&trace](const Rect& solid) { return enters(trace, solid); });
    });
}

} // namespace

std::optional<Drawing> asTriangle(const Graph& graph) {
    if (graph.boxes.size() != 3 || graph.boxes[1].parent != none || graph.boxes[2].parent != none) {
        return std::nullopt;
    }
    Counts counts{};
    for (const Graph::Arrow& arrow : graph.arrows) {
        ++counts[arrow.from][arrow.to];
    }
    for (int width = 440; suits(counts) && width <= 800; width += 20) {
        if (Drawing drawing = triangleOf(graph, counts, {1.0 * width, 0.5 * width}); isClear(drawing, graph)) {
            return drawing;
        }
    }
    return std::nullopt;
}

} // namespace tickfsm::layout
