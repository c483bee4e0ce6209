#include "core/layout/tidy.hpp"

#include "core/layout/captions.hpp"

#include <algorithm>

namespace tickfsm::layout {
namespace {

/// A part as a graph, and what its boxes and arrows stand for.
struct Problem {
    Graph graph;
    std::vector<BoxId> boxes;
    /// `none` for an arrow whose route is not kept: a redirect, or one that ends at or in a collapsed state.
    std::vector<TransitionId> transitions;
};

/// An arrow costs time, memory and bends for each border that it crosses. One that crosses more than its share of these
/// is not laid out, and is left to whoever draws it.
constexpr std::size_t crossingsToShare = 100'000;
constexpr std::size_t leastShareOfCrossings = 16;

class Splitter {
public:
    Splitter(const model::Structure& structure, const std::vector<Part>& parts)
        : structure_(&structure), boxes_(structure), captions_(structure, estimatedWidth), problems_(parts.size()),
          places_(boxes_.count()),
          mostCrossings_(std::max(leastShareOfCrossings, crossingsToShare / (structure.transitions().size() + 1))) {
        for (std::uint32_t part = 0; part < parts.size(); ++part) {
            for (const BoxId box : parts[part].boxes) {
                places_[box].part = part;
            }
        }
        for (BoxId box = 0; box < boxes_.count(); ++box) {
            addBox(box);
        }
        for (TransitionId transition = 0; transition < structure.transitions().size(); ++transition) {
            addArrow(transition);
        }
    }

    std::vector<Problem>& problems() { return problems_; }
    /// Transitions that touch a part but get no route in it. Their old routes would lead astray.
    [[nodiscard]] const std::vector<TransitionId>& loose() const { return loose_; }

private:
    struct Place {
        std::uint32_t part = none;
        /// In that part's graph. A hidden box has the place of the one that hides it.
        std::uint32_t index = none;
        /// Whether it is collapsed, or inside a state that is.
        bool isFolded = false;
    };

    void addBox(BoxId box) {
        const BoxId parent = boxes_.parentOf(box);
        const Place above = parent != none && places_[box].part == none ? places_[parent] : Place{places_[box].part};
        places_[box] = above;
        if (above.part == none || above.isFolded) {
            return;
        }
        Problem& problem = problems_[above.part];
        places_[box] = {above.part, nextId(problem.boxes), boxes_.isCollapsed(box)};
        const model::Tag tag = structure_->chart().tagOf(boxes_.elementOf(box));
        const Size least = tag == model::Tag::History || tag == model::Tag::Note ? Size{} : model::defaultStateSize;
        const Size text = captions_.ofBox(box).size;
        const bool isOpenParent =
            boxes_.isState(box) && structure_->states()[box].end > box + 1 && !boxes_.isCollapsed(box);
        const bool isRegion = parent != none && structure_->states()[parent].tag == model::Tag::Parallel;
        const StateId initial = parent != none ? structure_->states()[parent].onward : structure_->initial();
        problem.boxes.push_back(box);
        problem.graph.boxes.push_back(
            {.parent = above.index,
             .size = {std::max(text.width, least.width), std::max(text.height, isOpenParent ? 0 : least.height)},
             .isInitial = !isRegion && (initial == box || isDeepInitial(box)),
             .holdsRegions = tag == model::Tag::Parallel});
    }

    [[nodiscard]] bool isDeepInitial(BoxId box) const {
        BoxId ancestor = boxes_.parentOf(box);
        while (ancestor != none && structure_->states()[ancestor].onward != box) {
            ancestor = boxes_.parentOf(ancestor);
        }
        return ancestor != none || structure_->initial() == box;
    }

    /// Of two places in one part. Of their two parents, the later is never around the other.
    [[nodiscard]] bool areNear(const Place& from, const Place& to) const {
        const std::vector<Graph::Box>& boxes = problems_[from.part].graph.boxes;
        std::uint32_t one = from.index;
        std::uint32_t other = to.index;
        for (std::size_t crossings = 0; crossings <= mostCrossings_; ++crossings) {
            if (boxes[one].parent == boxes[other].parent) {
                return true;
            }
            std::uint32_t& later = boxes[one].parent + 1 > boxes[other].parent + 1 ? one : other; // `none` wraps to 0.
            later = boxes[later].parent;
        }
        return false;
    }

    void addArrow(TransitionId id) {
        const model::Transition& transition = structure_->transitions()[id];
        if (transition.target == none) {
            return;
        }
        const Place from = places_[boxes_.sourceOf(transition)];
        const Place to = places_[transition.target];
        const bool isHidden = from.isFolded || to.isFolded;
        const bool isAllHidden = isHidden && from.part == to.part && from.index == to.index;
        const bool isInPart = from.part == to.part && from.part != none;
        const bool isTooFar = isInPart && !areNear(from, to);
        if (from.part != to.part || isTooFar || (isHidden && !isAllHidden)) {
            loose_.push_back(id);
        }
        if (isInPart && !isTooFar && !isAllHidden) {
            problems_[from.part].transitions.push_back(isHidden ? none : id);
            problems_[from.part].graph.arrows.push_back({from.index, to.index, captions_.ofEdge(id).size});
            addDetour(transition, from);
        }
    }

    /// Its dashed line is routed when it is drawn. This arrow keeps its target near, and leaves it room.
    void addDetour(const model::Transition& transition, const Place& from) {
        const StateId target = hasGate(*structure_, transition) ? detourOf(*structure_, transition) : none;
        if (target != none && places_[target].part == from.part && places_[target].index != from.index &&
            areNear(from, places_[target])) {
            problems_[from.part].transitions.push_back(none);
            problems_[from.part].graph.arrows.push_back({from.index, places_[target].index, {}});
        }
    }

    const model::Structure* structure_;
    Boxes boxes_;
    Captions captions_;
    std::vector<Problem> problems_;
    std::vector<Place> places_;
    std::size_t mostCrossings_;
    std::vector<TransitionId> loose_;
};

Point rounded(Point point) {
    return {std::round(point.x), std::round(point.y)};
}

model::Route routeAlong(const Drawing::Route& drawn, const Rect& source, const Rect& target) {
    const auto percentOf = [](const Rect& box, Point point) {
        return Point{100 * (point.x - box.corner.x) / box.size.width, 100 * (point.y - box.corner.y) / box.size.height};
    };
    model::Route route{.start = percentOf(source, drawn.points.front()),
                       .end = percentOf(target, drawn.points.back()),
                       .label = rounded(drawn.label - middleOf(drawn.points))};
    for (std::size_t bend = 1; bend + 1 < drawn.points.size(); ++bend) {
        route.bends.push_back(rounded(drawn.points[bend] - drawn.points.front()));
    }
    return route;
}

void addDrawing(model::Placement& placement, const model::Structure& structure, const Boxes& boxes,
                const Problem& problem, const Drawing& drawing, Point corner) {
    Point least = drawing.boxes.front().corner;
    for (const Rect& rect : drawing.boxes) {
        least = {std::min(least.x, rect.corner.x), std::min(least.y, rect.corner.y)};
    }
    for (std::size_t index = 0; index < problem.boxes.size(); ++index) {
        const xml::Element& element = boxes.elementOf(problem.boxes[index]);
        const Rect& rect = drawing.boxes[index];
        const std::uint32_t parent = problem.graph.boxes[index].parent;
        const Point parentOrigin = parent != none ? drawing.boxes[parent].centre() : least - corner;
        // A collapsed state keeps the box that its children are placed in, and is drawn at the corner of that.
        const auto open =
            boxes.isCollapsed(problem.boxes[index]) ? model::geometryOf(structure.chart(), element) : std::nullopt;
        const Rect box = open ? open->box : Rect::around({}, rect.size);
        placement.boxes[element.key] = {rect.corner - box.corner - parentOrigin, box};
    }
    for (std::size_t index = 0; index < problem.transitions.size(); ++index) {
        if (const TransitionId transition = problem.transitions[index]; transition != none) {
            const Graph::Arrow& arrow = problem.graph.arrows[index];
            placement.routes[structure.transitions()[transition].element->key] =
                routeAlong(drawing.routes[index], drawing.boxes[arrow.from], drawing.boxes[arrow.to]);
        }
    }
}

} // namespace

Part wholeChart(const model::Structure& structure) {
    const Boxes boxes(structure);
    Part whole;
    for (BoxId box = 0; box < boxes.count(); ++box) {
        if (boxes.parentOf(box) == none) {
            whole.boxes.push_back(box);
        }
    }
    return whole;
}

std::optional<model::Placement> tidy(const model::Structure& structure, const std::vector<Part>& parts,
                                     const Progress& progress) {
    const Boxes boxes(structure);
    Splitter splitter(structure, parts);
    model::Placement placement;
    for (const TransitionId transition : splitter.loose()) {
        placement.routes[structure.transitions()[transition].element->key] = {};
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Problem& problem = splitter.problems()[part];
        const std::optional<Drawing> drawing = layOut(problem.graph, [&](double share) {
            return !progress || progress((static_cast<double>(part) + share) / static_cast<double>(parts.size()));
        });
        if (!drawing) {
            return std::nullopt;
        }
        if (!problem.boxes.empty()) {
            addDrawing(placement, structure, boxes, problem, *drawing, parts[part].corner);
        }
    }
    return placement;
}

Graph graphOf(const model::Structure& structure) {
    return std::move(Splitter(structure, {wholeChart(structure)}).problems().front().graph);
}

Point middleOf(const std::vector<Point>& points) {
    double left = 0;
    for (std::size_t to = 1; to < points.size(); ++to) {
        left += (points[to] - points[to - 1]).length() / 2;
    }
    for (std::size_t to = 1; to < points.size(); ++to) {
        const Point way = points[to] - points[to - 1];
        if (left < way.length()) {
            return points[to - 1] + (way * (left / way.length()));
        }
        left -= way.length();
    }
    return points.back();
}

} // namespace tickfsm::layout
