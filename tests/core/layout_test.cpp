#include "core/layout/layout.hpp"
#include "core/layout/spacing.hpp"
#include "core/layout/spline.hpp"
#include "core/layout/spread.hpp"
#include "core/layout/trace.hpp"
#include "tests/support/flaws.hpp"
#include "tests/support/random_graph.hpp"

#include <gmock/gmock.h>

namespace tickfsm::layout {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

constexpr Size plain{.width = 160, .height = 56};
constexpr Size header{.width = 160, .height = 40};
constexpr Size label{.width = 84, .height = 17};

/// The first is initial.
Graph flat(std::uint32_t boxes, const std::vector<std::pair<std::uint32_t, std::uint32_t>>& arrows = {}) {
    Graph graph{std::vector(boxes, Graph::Box{.size = plain}), {}};
    graph.boxes.front().isInitial = true;
    for (const auto& [from, to] : arrows) {
        graph.arrows.push_back({from, to, label});
    }
    return graph;
}

Graph chain(std::uint32_t boxes) {
    Graph graph = flat(boxes);
    for (std::uint32_t box = 1; box < boxes; ++box) {
        graph.arrows.push_back({box - 1, box, label});
    }
    return graph;
}

/// Checks what must hold of every drawing.
test::Flaws checked(const Graph& graph, const Drawing& drawing) {
    const test::Flaws flaws = test::flawsOf(graph, test::pictureOf(drawing));
    EXPECT_EQ(flaws.misplacedBoxes, 0);
    EXPECT_EQ(flaws.looseEnds, 0);
    EXPECT_EQ(flaws.edgesThroughBoxes, 0);
    EXPECT_EQ(flaws.edgesThroughTitles, 0);
    EXPECT_EQ(flaws.edgesThroughMarkers, 0);
    EXPECT_EQ(flaws.labelsOnBoxes, 0);
    EXPECT_EQ(flaws.labelsOnLabels, 0);
    EXPECT_EQ(flaws.gatesOnGates, 0);
    EXPECT_EQ(flaws.twinsOnTwins, 0);
    return flaws;
}

/// Also checks that no curve touches another, or a label.
Drawing untangled(const Graph& graph) {
    const Drawing drawing = layOut(graph).value();
    const test::Flaws flaws = checked(graph, drawing);
    EXPECT_EQ(flaws.crossings, 0);
    EXPECT_EQ(flaws.edgesOnEdges, 0);
    EXPECT_EQ(flaws.edgesThroughLabels, 0);
    return drawing;
}

double aspectOf(const Graph& graph, const Drawing& drawing) {
    const Size size = test::boundsOf(graph, test::pictureOf(drawing)).size;
    return size.width / size.height;
}

auto fitsAWindow() {
    return testing::AllOf(testing::Gt(0.8), testing::Lt(2.5));
}

TEST(Layout, AnEmptyGraphGivesAnEmptyDrawing) {
    const Drawing drawing = layOut({}).value();
    EXPECT_TRUE(drawing.boxes.empty());
    EXPECT_TRUE(drawing.routes.empty());
}

TEST(Layout, PlainBoxesKeepTheirSizes) {
    Graph graph = chain(4);
    graph.boxes[2].size = {44, 44};
    for (std::size_t box = 0; const Rect& rect : untangled(graph).boxes) {
        EXPECT_EQ(rect.size, graph.boxes[box++].size);
    }
}

TEST(Layout, ThreeBoxesWithACycleMakeAnEvenTriangle) {
    const Drawing drawing = untangled(flat(3, {{0, 1}, {1, 0}, {2, 1}}));
    const Point left = drawing.boxes[0].centre();
    const Point top = drawing.boxes[1].centre();
    const Point right = drawing.boxes[2].centre();
    EXPECT_LT(left.x, top.x);
    EXPECT_LT(top.y, left.y);
    EXPECT_EQ(right, (Point{(2 * top.x) - left.x, left.y}));
}

TEST(Layout, EveryGraphOfThreeBoxesIsUntangled) {
    const std::array<std::pair<std::uint32_t, std::uint32_t>, 6> pairs{
        {{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}}};
    for (unsigned chosen = 0; chosen < 64; ++chosen) {
        SCOPED_TRACE(chosen);
        Graph graph = flat(3);
        for (unsigned bit = 0; bit < pairs.size(); ++bit) {
            if ((chosen >> bit & 1U) != 0) {
                graph.arrows.push_back({pairs[bit].first, pairs[bit].second, label});
            }
        }
        EXPECT_EQ(untangled(graph).routes.size(), graph.arrows.size());
    }
}

TEST(Layout, AChainHasStraightArrowsWithTheirLabelsBeside) {
    const Graph graph = chain(4);
    const Drawing drawing = untangled(graph);
    for (std::size_t arrow = 0; const auto& [points, centre] : drawing.routes) {
        const Point gate = test::gateOf(test::pictureOf(drawing), arrow++);
        EXPECT_EQ(points.size(), 2);
        EXPECT_NEAR((Rect::around(centre, label).nearestTo(gate) - gate).length(), labelGap, 1);
    }
}

TEST(Layout, ParallelAndOppositeArrowsKeepApart) {
    EXPECT_EQ(untangled(flat(2, {{0, 1}, {0, 1}, {1, 0}, {0, 1}, {1, 0}})).routes.size(), 5);
}

TEST(Layout, SeveralLoopsFitOnOneBox) {
    EXPECT_EQ(untangled(flat(2, {{0, 0}, {0, 0}, {0, 1}, {0, 0}, {1, 1}})).routes.size(), 5);
}

TEST(Layout, ArrowsBetweenAParentAndItsDescendantsStayInsideIt) {
    const Graph graph{{{none, header, true}, {0, header, true}, {1, plain, true}, {0, plain}},
                      {{0, 2, label}, {2, 0, label}, {3, 0, label}, {1, 2, {}}}};
    const Drawing drawing = untangled(graph);
    for (const Drawing::Route& route : drawing.routes) {
        EXPECT_TRUE(drawing.boxes[0].grown(1).contains(boundsOf(traceOf(splineThrough(route.points)))));
    }
}

TEST(Layout, ArrowsCrossTwoHundredLevels) {
    Graph graph = flat(1);
    for (std::uint32_t depth = 0; depth < 200; ++depth) {
        graph.boxes.push_back({depth == 0 ? none : depth, header, depth > 0});
    }
    graph.arrows = {{0, 200, label}, {200, 0, label}, {1, 200, label}, {150, 50, label}};
    for (const Drawing::Route& route : untangled(graph).routes) {
        EXPECT_LE(route.points.size(), 16);
    }
}

TEST(Layout, BoxesMayHaveNoSize) {
    Graph graph = flat(4, {{0, 1}, {1, 2}, {2, 0}, {3, 3}});
    for (Graph::Box& box : graph.boxes) {
        box.size = {};
    }
    const Drawing drawing = layOut(graph).value();
    EXPECT_EQ(test::flawsOf(graph, test::pictureOf(drawing)).looseEnds, 0);
}

TEST(Layout, RegionsLieCloseTogether) {
    const Drawing drawing = untangled({{{none, header, true, true}, {0, plain}, {0, plain}}, {}});
    EXPECT_TRUE(drawing.boxes[1].grown(20).overlaps(drawing.boxes[2]));
}

TEST(Layout, TheInitialBoxComesFirst) {
    Graph graph = flat(4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}});
    std::swap(graph.boxes[0], graph.boxes[2]);
    const Drawing drawing = untangled(graph);
    const auto isFirstIn = [&](double Point::* axis) {
        return std::ranges::all_of(drawing.boxes,
                                   [&](const Rect& box) { return drawing.boxes[2].corner.*axis <= box.corner.*axis; });
    };
    EXPECT_TRUE(isFirstIn(&Point::x) || isFirstIn(&Point::y));
}

TEST(Layout, LooseBoxesArePacked) {
    const Graph graph = flat(60);
    EXPECT_THAT(aspectOf(graph, untangled(graph)), fitsAWindow());
}

TEST(Layout, LongChainsAndRingsWrap) {
    Graph graph = chain(300);
    EXPECT_THAT(aspectOf(graph, untangled(graph)), fitsAWindow());
    graph.arrows.push_back({299, 0, label});
    EXPECT_THAT(aspectOf(graph, untangled(graph)), fitsAWindow());
}

TEST(Layout, ATreeHasNoCrossings) {
    test::Dice dice(1);
    Graph graph = flat(40);
    for (std::uint32_t box = 1; box < 40; ++box) {
        graph.arrows.push_back({dice.below(box), box, label});
    }
    EXPECT_EQ(untangled(graph).boxes.size(), 40);
}

TEST(Layout, NothingOverlapsInRandomGraphs) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        const std::uint32_t boxes = 1 + dice.below(20);
        const Graph graph =
            test::randomGraph(dice, {boxes, dice.below(2 * std::size_t{boxes}), 4 * (seed % 3), 3 * (seed % 2)});
        EXPECT_EQ(checked(graph, layOut(graph).value()).edgesThroughLabels, 0);
    }
}

TEST(Layout, LongArrowsInALargeGraphHaveFewBends) {
    test::Dice dice(1);
    const Drawing drawing = layOut(test::randomGraph(dice, {2000, 6000})).value();
    for (const Drawing::Route& route : drawing.routes) {
        ASSERT_LE(route.points.size(), 12);
    }
}

TEST(Layout, TheSameGraphGivesTheSameDrawing) {
    test::Dice dice(1);
    const Graph graph = test::randomGraph(dice, {30, 50, 5});
    const test::Picture one = test::pictureOf(layOut(graph).value());
    const test::Picture other = test::pictureOf(layOut(graph, [](double) { return true; }).value());
    EXPECT_EQ(one.boxes, other.boxes);
    EXPECT_EQ(one.curves, other.curves);
    EXPECT_EQ(one.labels, other.labels);
}

TEST(Layout, ProgressRisesAndCanCancelAtAnyPoint) {
    test::Dice dice(1);
    const Graph graph = test::randomGraph(dice, {200, 400, 10, 5});
    std::vector<double> shares;
    ASSERT_TRUE(layOut(graph, [&shares](double share) {
        shares.push_back(share);
        return true;
    }));
    ASSERT_GT(shares.size(), 50);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.front(), 0);
    EXPECT_NEAR(shares.back(), 0.95, 0.05);
    for (const std::size_t stop : {std::size_t{1}, shares.size() / 8, shares.size()}) {
        std::size_t calls = 0;
        EXPECT_FALSE(layOut(graph, [&](double) { return ++calls < stop; }));
        EXPECT_EQ(calls, stop);
    }
}

TEST(Spline, StaysNearTheStraightLinesBetweenItsPoints) {
    test::Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        std::vector<Point> points;
        Trace straight;
        for (int index = 0; index < 5; ++index) {
            const std::size_t range = dice.oneIn(2) ? 60 : 1500;
            points.push_back({1.0 * dice.below(range), 1.0 * dice.below(range)});
            straight.push_back({points[static_cast<std::size_t>(std::max(index - 1, 0))], points.back()});
        }
        for (const Line& line : traceOf(splineThrough(points))) {
            ASSERT_LE((nearestOn(straight, line.to) - line.to).length(), curveSlack + 1e-6);
        }
    }
}

TEST(Spread, ACrowdGivesWayByWeight) {
    const std::vector<Wish> wishes{{.place = 0, .weight = 3}, {.place = 0, .gap = 8}, {.place = 50, .gap = 8}};
    EXPECT_THAT(spread(wishes), ElementsAre(DoubleEq(-2), DoubleEq(6), DoubleEq(50)));
}

TEST(Spread, PlacesKeepOutOfWhatIsTaken) {
    const std::vector<double> wishes{-99, 1, 2};
    EXPECT_THAT(spreadWithin(wishes, {-40, 40}, {{-10, 10}}, 20), ElementsAre(-40, 10, 30));
}

} // namespace
} // namespace tickfsm::layout
