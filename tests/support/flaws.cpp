#include "tests/support/flaws.hpp"

#include "core/layout/spacing.hpp"
#include "core/layout/spline.hpp"

namespace tickfsm::test {
namespace {

using layout::Graph;

/// A curve as points a few pixels apart, in runs with their bounds so that most pairs need no closer look.
struct Trail {
    struct Run {
        std::vector<Point> points;
        Rect bounds;
    };

    static constexpr double step = 4;
    std::vector<Run> runs;

    explicit Trail(const std::vector<Point>& controls) {
        runs.push_back({{controls.front()}, {controls.front(), {}}});
        for (std::size_t at = 0; at + 3 < controls.size(); at += 3) {
            const Point* c = &controls[at];
            const double hull = (c[1] - c[0]).length() + (c[2] - c[1]).length() + (c[3] - c[2]).length();
            const int steps = 1 + static_cast<int>(hull / step);
            for (int index = 1; index <= steps; ++index) {
                const double t = static_cast<double>(index) / steps;
                const double s = 1 - t;
                add((c[0] * (s * s * s)) + (c[1] * (3 * s * s * t)) + (c[2] * (3 * s * t * t)) + (c[3] * (t * t * t)));
            }
        }
    }

    void add(Point point) {
        if (const Point last = runs.back().points.back(); runs.back().points.size() > 24) {
            runs.push_back({{last}, {last, {}}});
        }
        runs.back().points.push_back(point);
        runs.back().bounds = runs.back().bounds.united({point, {}});
    }

    [[nodiscard]] bool enters(const Rect& rect) const {
        const Rect inner = rect.grown(-1);
        return std::ranges::any_of(runs, [&](const Run& run) {
            return run.bounds.overlaps(rect) &&
                   std::ranges::any_of(run.points, [&](Point point) { return inner.contains({point, {}}); });
        });
    }

    [[nodiscard]] Point nearestTo(Point target) const {
        Point best = runs.front().points.front();
        for (const Run& run : runs) {
            for (const Point point : run.points) {
                best = (point - target).length() < (best - target).length() ? point : best;
            }
        }
        return best;
    }
};

struct Meeting {
    int crossings = 0;
    double together = 0;

    void add(const std::vector<Point>& one, const std::vector<Point>& other) {
        for (std::size_t i = 1; i < one.size(); ++i) {
            const Point a = one[i - 1];
            const Point b = one[i];
            bool isClose = false;
            for (std::size_t j = 1; j < other.size(); ++j) {
                const Point c = other[j - 1];
                const Point d = other[j];
                crossings += static_cast<int>(((b - a).cross(c - a) > 0) != ((b - a).cross(d - a) > 0) &&
                                              ((d - c).cross(a - c) > 0) != ((d - c).cross(b - c) > 0));
                isClose = isClose || (b - d).dot(b - d) < 9;
            }
            together += isClose ? (b - a).length() : 0;
        }
    }
};

Meeting meetingOf(const Trail& one, const Trail& other) {
    Meeting meeting;
    for (const Trail::Run& run : one.runs) {
        const Rect near = run.bounds.grown(3);
        for (const Trail::Run& otherRun : other.runs) {
            if (near.overlaps(otherRun.bounds)) {
                meeting.add(run.points, otherRun.points);
            }
        }
    }
    return meeting;
}

class Counter {
public:
    Counter(const Graph& graph, const Picture& picture)
        : graph_(&graph), picture_(&picture), isParent_(graph.boxes.size()) {
        for (const Graph::Box& box : graph.boxes) {
            if (box.parent != none) {
                isParent_[box.parent] = true;
            }
        }
        for (std::size_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
            trails_.emplace_back(picture.curves[arrow]);
            gates_.push_back(trails_.back().nearestTo(picture.labels[arrow]));
        }
    }

    Flaws count() {
        for (std::uint32_t box = 0; box < graph_->boxes.size(); ++box) {
            flaws_.misplacedBoxes += static_cast<int>(isMisplaced(box));
        }
        for (std::size_t arrow = 0; arrow < trails_.size(); ++arrow) {
            countLooseEnd(graph_->arrows[arrow].from, picture_->curves[arrow].front());
            countLooseEnd(graph_->arrows[arrow].to, picture_->curves[arrow].back());
            for (std::uint32_t box = 0; box < graph_->boxes.size(); ++box) {
                countWithBox(arrow, box);
            }
            for (std::size_t other = 0; other < arrow; ++other) {
                countWithArrow(arrow, other);
            }
            flaws_.edgesThroughLabels += static_cast<int>(trails_[arrow].enters(labelOf(arrow)));
        }
        return flaws_;
    }

private:
    [[nodiscard]] Rect labelOf(std::size_t arrow) const {
        return Rect::around(picture_->labels[arrow], graph_->arrows[arrow].label);
    }
    [[nodiscard]] bool hasLabel(std::size_t arrow) const { return graph_->arrows[arrow].label.width > 0; }

    [[nodiscard]] bool isInside(std::uint32_t box, std::uint32_t ancestor) const {
        while (box != none && graph_->boxes[box].parent != ancestor) {
            box = graph_->boxes[box].parent;
        }
        return box != none;
    }

    [[nodiscard]] bool isMisplaced(std::uint32_t box) const {
        const Rect& rect = picture_->boxes[box];
        const std::uint32_t parent = graph_->boxes[box].parent;
        for (std::uint32_t other = 0; other < box; ++other) {
            if (graph_->boxes[other].parent == parent && rect.overlaps(picture_->boxes[other])) {
                return true;
            }
        }
        return parent != none && (!picture_->boxes[parent].contains(rect) ||
                                  rect.corner.y < picture_->boxes[parent].corner.y + graph_->boxes[parent].size.height);
    }

    void countLooseEnd(std::uint32_t box, Point end) {
        const Rect& rect = picture_->boxes[box];
        flaws_.looseEnds += static_cast<int>(!rect.grown(1).contains({end, {}}) || rect.grown(-1).contains({end, {}}));
    }

    void countWithBox(std::size_t arrow, std::uint32_t box) {
        const Trail& trail = trails_[arrow];
        const Rect& rect = picture_->boxes[box];
        const auto covers = [&](const Rect& other) { return hasLabel(arrow) && labelOf(arrow).overlaps(other); };
        flaws_.edgesThroughBoxes += static_cast<int>(trail.enters(rect) && !isInside(graph_->arrows[arrow].from, box) &&
                                                     !isInside(graph_->arrows[arrow].to, box));
        flaws_.labelsOnBoxes += static_cast<int>(covers(rect) && !(isParent_[box] && rect.contains(labelOf(arrow))));
        if (isParent_[box]) {
            const Rect title = layout::titleOf(rect, graph_->boxes[box].size);
            flaws_.edgesThroughTitles += static_cast<int>(trail.enters(title));
            flaws_.labelsOnBoxes += static_cast<int>(covers(title));
        }
        if (graph_->boxes[box].isInitial) {
            const Rect marker = layout::markerOf(rect, isParent_[box]);
            flaws_.edgesThroughMarkers += static_cast<int>(trail.enters(marker));
            flaws_.labelsOnBoxes += static_cast<int>(covers(marker));
        }
    }

    void countWithArrow(std::size_t one, std::size_t other) {
        const Meeting meeting = meetingOf(trails_[one], trails_[other]);
        flaws_.crossings += meeting.crossings;
        if (meeting.together > 40) {
            const auto endsOf = [this](std::size_t arrow) {
                return std::minmax(graph_->arrows[arrow].from, graph_->arrows[arrow].to);
            };
            ++flaws_.edgesOnEdges;
            flaws_.twinsOnTwins += static_cast<int>(endsOf(one) == endsOf(other));
        }
        flaws_.gatesOnGates += static_cast<int>((gates_[one] - gates_[other]).length() < (2 * layout::gateRadius) - 2);
        flaws_.labelsOnLabels +=
            static_cast<int>(hasLabel(one) && hasLabel(other) && labelOf(one).overlaps(labelOf(other)));
        flaws_.edgesThroughLabels += static_cast<int>(trails_[one].enters(labelOf(other))) +
                                     static_cast<int>(trails_[other].enters(labelOf(one)));
    }

    const Graph* graph_;
    const Picture* picture_;
    std::vector<bool> isParent_;
    std::vector<Trail> trails_;
    std::vector<Point> gates_;
    Flaws flaws_;
};

} // namespace

Picture pictureOf(const layout::Drawing& drawing) {
    Picture picture{drawing.boxes, {}, {}};
    for (const auto& [points, label] : drawing.routes) {
        picture.curves.push_back(layout::splineThrough(points));
        picture.labels.push_back(label);
    }
    return picture;
}

Rect boundsOf(const Graph& graph, const Picture& picture) {
    Rect bounds = picture.boxes.front();
    for (const Rect& box : picture.boxes) {
        bounds = bounds.united(box);
    }
    for (std::size_t arrow = 0; arrow < graph.arrows.size(); ++arrow) {
        bounds = bounds.united(Rect::around(picture.labels[arrow], graph.arrows[arrow].label));
        for (const Trail::Run& run : Trail(picture.curves[arrow]).runs) {
            bounds = bounds.united(run.bounds);
        }
    }
    return bounds;
}

Point gateOf(const Picture& picture, std::size_t arrow) {
    return Trail(picture.curves[arrow]).nearestTo(picture.labels[arrow]);
}

Flaws flawsOf(const Graph& graph, const Picture& picture) {
    return Counter(graph, picture).count();
}

} // namespace tickfsm::test
