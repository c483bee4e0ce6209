#include "app/canvas/routing.hpp"

#include "app/canvas/obstacles.hpp"
#include "app/canvas/routes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

namespace tickfsm::app {
namespace {

/// Up to this many edges are all routed again each time.
constexpr std::size_t mostRedone = 90;
/// With more edges than this to route or to keep clear of, each takes its first choice: searching would delay the edit.
constexpr std::size_t mostSearched = 600;
constexpr std::size_t mostAvoided = 120;
constexpr double laneWidth = 76;
constexpr double clearance = 12;
/// Of a thing that an edge may cross at no cost.
constexpr double softWeight = 0.4;

/// The first of `choices` that costs nothing, else the cheapest.
auto cheapest(const auto& choices, const auto& costOf) {
    auto best = *choices.begin();
    double least = costOf(best);
    for (auto choice = std::next(choices.begin()); choice != choices.end() && least > 0; ++choice) {
        if (const double cost = costOf(*choice); cost < least) {
            least = cost;
            best = *choice;
        }
    }
    return best;
}

/// A box whose near edge or corner is `distance` from the gate, in the direction `side`.
QRectF beside(QPointF gate, QPointF side, double distance, QSizeF size) {
    const auto half = [](double part, double whole) { return std::clamp(2.5 * part, -1.0, 1.0) * whole / 2; };
    return centredOn(gate + side * distance + QPointF(half(side.x(), size.width()), half(side.y(), size.height())),
                     size);
}

QRectF gateRect(QPointF gate) {
    return grown({gate, gate}, metrics::gateRadius + 3);
}

class Router {
public:
    /// It searches for room only within `area`.
    Router(Diagram& diagram, const QRectF& area) : diagram_(&diagram), searches_(!area.isNull()), obstacles_(area) {
        for (const Node& node : diagram.nodes) {
            middle_ += node.rect.center() / static_cast<double>(diagram.nodes.size());
            if (searches_ && node.isShown() && overlap(node.rect, area)) {
                avoid(node);
            }
        }
        for (const Edge& edge : diagram.edges) {
            if (searches_ && !edge.isFresh && overlap(edge.bounds, area)) {
                obstacles_.add(edge.curve);
                obstacles_.add(gateRect(edge.gatePoint), 8);
                obstacles_.add(grown(edge.label, 3), 8);
            }
        }
    }

    void route(std::vector<Edge*> edges) {
        std::map<std::pair<BoxId, BoxId>, std::vector<Edge*>> bundles;
        for (Edge* const& edge : edges) {
            if (edge->route.isShaped()) {
                followRoute(*edge, *diagram_);
            } else {
                bundles[std::minmax(edge->from, edge->to)].push_back(edge);
            }
        }
        for (const auto& [ends, bundle] : bundles) {
            if (ends.first != ends.second) {
                shapeBundle(ends.first, ends.second, bundle);
            }
        }
        for (const Edge* edge : edges) {
            if (edge->from != edge->to || edge->route.isShaped()) {
                obstacles_.add(edge->curve);
            }
        }
        for (const auto& [ends, bundle] : bundles) {
            for (std::size_t loop = 0; ends.first == ends.second && loop < bundle.size(); ++loop) {
                shapeLoop(*bundle[loop], loop);
            }
        }
        // Labels that have a place of their own take it first.
        std::ranges::stable_partition(edges, [](const Edge* edge) { return edge->route.label.has_value(); });
        std::ranges::for_each(edges, [this](Edge* edge) { placeGate(*edge); });
        std::ranges::for_each(edges, [this](Edge* edge) { shapeDetour(*edge); });
        std::ranges::for_each(edges, [this](Edge* edge) { placeLabel(*edge); });
    }

private:
    template <class Choices>
    Choices::value_type choose(const Choices& choices, const auto& costOf) const {
        return searches_ ? cheapest(choices, costOf) : *choices.begin();
    }

    void avoid(const Node& node) {
        const QRectF rect = node.rect;
        if (node.isInitial) {
            obstacles_.add(grown(node.initialArrow().bounds(), 8), 2);
        }
        if (!node.isParent()) {
            obstacles_.add(grown(rect, clearance), 10);
            return;
        }
        // Edges have to cross its border and its header. Labels should keep off them, and all should keep off its text.
        const QSizeF text = toQt(node.caption.size);
        obstacles_.add(centredOn(node.nameRect().center(), {std::min(text.width(), 160.0), metrics::headerHeight}), 4);
        obstacles_.add(QRectF(rect.topLeft(), node.caption.lines.empty() ? QSizeF() : text), 4);
        for (const QRectF& border :
             {node.header(), QRectF(rect.topLeft(), rect.bottomLeft()), QRectF(rect.topRight(), rect.bottomRight()),
              QRectF(rect.bottomLeft(), rect.bottomRight())}) {
            obstacles_.add(grown(border, 1), softWeight);
        }
    }

    /// The box at which an edge to `other` ends. Between a state and one inside it, that is a spot on the outer border.
    [[nodiscard]] QRectF endAt(const Node& node, const Node& other) const {
        if (!diagram_->isInside(diagram_->idOf(other), diagram_->idOf(node))) {
            return node.rect;
        }
        const QPointF inner = other.rect.center();
        const std::array spots{QPointF(inner.x(), node.rect.bottom()), QPointF(node.rect.right(), inner.y()),
                               QPointF(node.rect.left(), inner.y() + 18), QPointF(inner.x(), node.header().bottom())};
        return centredOn(choose(spots,
                                [&](QPointF spot) {
                                    const double gap = length(nearestIn(other.rect, spot) - spot);
                                    return costOf(Curve::arc(spot, inner, 0), other.rect, other.rect) +
                                           (std::abs(gap - 110) / 20);
                                }),
                         {1, 1});
    }

    [[nodiscard]] double costOf(const Curve& curve, const QRectF& start, const QRectF& end) const {
        return obstacles_.cost(curve, grown(start, clearance), grown(end, clearance));
    }

    /// The edges between two states, whichever way they go, lie side by side and bend together.
    void shapeBundle(BoxId first, BoxId second, std::vector<Edge*> bundle) {
        const QRectF start = endAt(diagram_->nodes[first], diagram_->nodes[second]);
        const QRectF end = endAt(diagram_->nodes[second], diagram_->nodes[first]);
        // The middle of a large state may be far from its nearest side.
        const auto aimIn = [](const Node& node, const QRectF& box, QPointF towards) {
            return node.isParent() && box == node.rect ? nearestIn(grown(box, -40), towards) : box.center();
        };
        const QPointF to = aimIn(diagram_->nodes[second], end, start.center());
        const QPointF from = aimIn(diagram_->nodes[first], start, to);
        // Each keeps to its own left, so that a pair turns clockwise.
        std::ranges::stable_partition(bundle, [first](const Edge* edge) { return edge->from != first; });
        const auto offsetOf = [&](std::size_t lane) {
            return laneWidth * (static_cast<double>(lane) - (static_cast<double>(bundle.size() - 1) / 2));
        };
        const auto curveOf = [&](std::size_t lane, double bulge) {
            return Curve::arc(from, to, bulge + offsetOf(lane))
                .between(grown(start, metrics::edgeGap), grown(end, metrics::edgeGap));
        };

        const QPointF way = to - from;
        const bool leftIsOutwards = QPointF::dotProduct(leftOf(way), start.center() - middle_) >= -1;
        const double outwards = leftIsOutwards ? 1 : -1;
        const double natural = bundle.size() == 1 ? outwards * std::min(0.11 * length(way), 48.0) : 0;
        std::vector<double> bulges{natural, -natural};
        for (const double more : {70, 100, 140, 190, 260}) {
            bulges.insert(bulges.end(), {outwards * more, -outwards * more});
        }
        const double bulge = choose(bulges, [&](double choice) {
            return costOf(curveOf(0, choice), start, end) +
                   (bundle.size() > 1 ? costOf(curveOf(bundle.size() - 1, choice), start, end) : 0);
        });
        for (std::size_t lane = 0; lane < bundle.size(); ++lane) {
            bundle[lane]->curve = curveOf(lane, bulge);
            if (bundle[lane]->from != first) {
                std::ranges::reverse(bundle[lane]->curve.points);
            }
        }
    }

    /// On whichever side of the state is free. Once all four are taken, loops grow.
    void shapeLoop(Edge& edge, std::size_t earlierLoops) {
        const QRectF rect = diagram_->nodes[edge.from].rect;
        const std::size_t ring = earlierLoops / 4;
        const double size = 1 + (0.8 * static_cast<double>(ring));
        std::vector<Curve> loops;
        for (const QPointF out : {QPointF(0, -1), QPointF(0, 1), QPointF(1, 0), QPointF(-1, 0)}) {
            loops.push_back(loopOn(rect, out, size));
        }
        std::ranges::rotate(loops, loops.begin() + static_cast<std::ptrdiff_t>(earlierLoops % 4));
        edge.curve = choose(loops, [&](const Curve& loop) {
            const QPointF out = Curve::arc(rect.center(), loop.at(0.5), 0).direction(0);
            const QRectF label = beside(loop.at(0.5), out, metrics::gateRadius + 10, toQt(edge.caption.size));
            return costOf(loop, rect, rect) + obstacles_.cost(label) +
                   (4 * obstacles_.cost(grown(loop.bounds(), 16), grown(rect, clearance)));
        });
        obstacles_.add(edge.curve);
    }

    void placeGate(Edge& edge) {
        edge.middle = edge.route.isShaped() ? edge.middle : edge.curve.at(0.5);
        if (edge.route.label) {
            const double clearOfEnds = std::min(24 / std::max(edge.curve.roughLength(), 1.0), 0.5);
            edge.gateAt =
                std::clamp(edge.curve.nearest(edge.middle + toQt(*edge.route.label)), clearOfEnds, 1 - clearOfEnds);
        } else {
            edge.gateAt = choose(std::array{0.5, 0.4, 0.6, 0.32, 0.68}, [&](double t) {
                return std::floor(obstacles_.cost(gateRect(edge.curve.at(t)))); // Its own edge is always there.
            });
        }
        edge.gatePoint = edge.curve.at(edge.gateAt);
        obstacles_.add(gateRect(edge.gatePoint), 8);
    }

    void shapeDetour(Edge& edge) {
        if (edge.detour == none) {
            return;
        }
        const Node& target = diagram_->nodes[edge.detour];
        edge.detourBend = choose(std::array{0.12, -0.12, 0.22, -0.22, 0.35, -0.35}, [&](double bend) {
            edge.detourBend = bend;
            return costOf(detourCurve(edge, target).part(0.15, 1), target.rect, target.rect) + std::abs(4 * bend);
        });
        obstacles_.add(detourCurve(edge, target));
    }

    /// Beside the gate, on the outside of the bend if there is room.
    [[nodiscard]] QRectF roomForLabel(const Edge& edge) const {
        const QPointF gate = edge.gatePoint;
        const QPointF left = leftOf(edge.curve.direction(edge.gateAt));
        const QPointF chordMiddle = (edge.curve.points.front() + edge.curve.points.back()) / 2;
        const QPointF outside = QPointF::dotProduct(left, edge.curve.at(0.5) - chordMiddle) >= 0 ? left : -left;

        std::vector<QRectF> places;
        for (const double distance : {metrics::gateRadius + 10, metrics::gateRadius + 26, metrics::gateRadius + 46}) {
            for (const QPointF side :
                 {outside, -outside, QPointF(1, 0), QPointF(-1, 0), QPointF(0, -1), QPointF(0, 1)}) {
                places.push_back(beside(gate, side, distance, toQt(edge.caption.size)));
            }
        }
        return choose(places, [&](const QRectF& place) {
            const double apart = std::max(length(nearestIn(place, gate) - gate) - metrics::gateRadius - 12, 0.0);
            return obstacles_.cost(place) + (apart / 50);
        });
    }

    void placeLabel(Edge& edge) {
        const QPointF gate = edge.gatePoint;
        edge.label = centredOn(edge.middle + toQt(edge.route.label.value_or(Point{})), toQt(edge.caption.size));
        // A label that has been typed longer since it was placed may have come to cover its own gate.
        if (!edge.route.label || grown(edge.label, 4).contains(gate)) {
            edge.label = roomForLabel(edge);
        }
        obstacles_.add(grown(edge.label, 3), 8);

        const bool isBeside = edge.label.right() < gate.x() || edge.label.left() > gate.x();
        const Qt::Alignment towardsGate = edge.label.right() < gate.x() ? Qt::AlignRight : Qt::AlignLeft;
        edge.labelAlignment = isBeside ? towardsGate : Qt::AlignHCenter;
        edge.bounds = grown(edge.curve.bounds(), metrics::gateRadius + 2) | edge.label;
        if (edge.detour != none) {
            edge.bounds |= detourCurve(edge, diagram_->nodes[edge.detour]).bounds();
        }
        edge.isFresh = false;
    }

    Diagram* diagram_;
    bool searches_;
    QPointF middle_;
    Obstacles obstacles_;
};

/// Around the edges. Null where searching would take too long.
QRectF areaToSearch(const Diagram& diagram, const std::vector<Edge*>& edges) {
    QRectF area;
    for (const Edge* edge : edges) {
        area |= grown(diagram.nodes[edge->from].rect | diagram.nodes[edge->to].rect, 300);
    }
    const auto isInTheWay = [&area](const Edge& edge) { return !edge.isFresh && overlap(edge.bounds, area); };
    const bool isNeeded = std::ranges::any_of(
        edges, [](const Edge* edge) { return !edge->route.isShaped() || !edge->route.label || edge->detour != none; });
    const bool isQuick = edges.size() <= mostSearched &&
                         std::cmp_less_equal(std::ranges::count_if(diagram.edges, isInTheWay), mostAvoided);
    return isNeeded && isQuick ? area : QRectF();
}

} // namespace

void routeEdges(Diagram& diagram) {
    std::vector<bool> isFresh(diagram.nodes.size(), diagram.edges.size() <= mostRedone);
    for (Node& node : diagram.nodes) {
        if (std::exchange(node.isFresh, false)) {
            isFresh[diagram.idOf(node)] = true;
        }
    }
    // Edges between the same two states lie side by side, so they are routed together.
    std::vector<bool> hasFreshEdge(diagram.nodes.size());
    for (const Edge& edge : diagram.edges) {
        if (edge.isFresh) {
            hasFreshEdge[edge.from] = hasFreshEdge[edge.to] = true;
        }
    }
    std::vector<Edge*> edges;
    for (Edge& edge : diagram.edges) {
        edge.isFresh = isFresh[edge.from] || isFresh[edge.to] || (hasFreshEdge[edge.from] && hasFreshEdge[edge.to]);
        if (edge.isFresh) {
            edges.push_back(&edge);
        }
    }
    Router(diagram, areaToSearch(diagram, edges)).route(edges);
}

} // namespace tickfsm::app
