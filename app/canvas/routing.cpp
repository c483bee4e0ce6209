#include "app/canvas/routing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <span>

namespace tickfsm::app {
namespace {

/// With more edges than this, each takes its first choice: searching would delay every edit.
constexpr std::size_t mostEdgesSearched = 600;
constexpr double laneWidth = 76;
constexpr double clearance = 12;
/// Of a thing that an edge may cross at no cost.
constexpr double softWeight = 0.4;

/// What is in the way, by where it is.
class Obstacles {
public:
    void add(const QRectF& rect, double weight) {
        forEachCell(rect, [&](std::uint64_t cell) { cells_[cell].emplace_back(rect, weight); });
    }

    /// The heaviest thing that `rect` would touch, plus a little for each other.
    [[nodiscard]] double cost(const QRectF& rect, const QRectF& except = {}, const QRectF& norThis = {}) const {
        double heaviest = 0;
        double total = 0;
        forEachCell(rect, [&](std::uint64_t cell) {
            const auto found = cells_.find(cell);
            for (const auto& [other, weight] : found != cells_.end() ? std::span(found->second) : Items{}) {
                if (other.intersects(rect) && other != except && other != norThis) {
                    heaviest = std::max(heaviest, weight);
                    total += weight;
                }
            }
        });
        return heaviest + (total / 16);
    }

private:
    using Item = std::pair<QRectF, double>;
    using Items = std::span<const Item>;

    static void forEachCell(const QRectF& rect, const auto& visit) {
        constexpr double cellSize = 128;
        constexpr int mostCellsAcross = 64;
        const auto cell = [](double coordinate) { return static_cast<int>(std::floor(coordinate / cellSize)); };
        const QPoint first(cell(rect.left()), cell(rect.top()));
        for (int x = first.x(); x <= std::min(cell(rect.right()), first.x() + mostCellsAcross); ++x) {
            for (int y = first.y(); y <= std::min(cell(rect.bottom()), first.y() + mostCellsAcross); ++y) {
                visit(pairId(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y)));
            }
        }
    }

    std::unordered_map<std::uint64_t, std::vector<Item>> cells_;
};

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

void forEachSample(const Curve& curve, const auto& visit) {
    const int samples = std::clamp(static_cast<int>(curve.roughLength() / 14), 4, 60);
    for (int sample = 1; sample < samples; ++sample) {
        visit(centredOn(curve.at(sample / static_cast<double>(samples)), {4, 4}));
    }
}

/// A box whose near edge or corner is `distance` from the gate, in the direction `side`.
QRectF beside(QPointF gate, QPointF side, double distance, QSizeF size) {
    const auto half = [](double part, double whole) { return std::clamp(2.5 * part, -1.0, 1.0) * whole / 2; };
    return centredOn(gate + side * distance + QPointF(half(side.x(), size.width()), half(side.y(), size.height())),
                     size);
}

class Router {
public:
    explicit Router(Diagram& diagram) : diagram_(&diagram), searches_(diagram.edges.size() <= mostEdgesSearched) {
        for (const Node& node : diagram.nodes) {
            middle_ += node.rect.center() / static_cast<double>(diagram.nodes.size());
            node.isParent() ? avoidParent(node) : avoid(grown(node.rect, clearance), 10);
            if (node.isInitial) {
                avoid(grown(node.initialArrow().bounds(), 8), 2);
            }
        }
    }

    void route(const std::vector<Edge*>& edges) {
        std::map<std::pair<std::size_t, std::size_t>, std::vector<Edge*>> bundles;
        for (Edge* const& edge : edges) {
            bundles[std::minmax(edge->from, edge->to)].push_back(edge);
        }
        for (const auto& [ends, bundle] : bundles) {
            if (ends.first != ends.second) {
                shapeBundle(ends.first, ends.second, bundle);
            }
        }
        for (const Edge* edge : edges) {
            if (edge->from != edge->to) {
                avoidCurve(edge->curve);
            }
        }
        for (const auto& [ends, bundle] : bundles) {
            for (std::size_t loop = 0; ends.first == ends.second && loop < bundle.size(); ++loop) {
                shapeLoop(*bundle[loop], loop);
            }
        }
        std::ranges::for_each(edges, [this](Edge* edge) { placeGate(*edge); });
        std::ranges::for_each(edges, [this](Edge* edge) { shapeDetour(*edge); });
        std::ranges::for_each(edges, [this](Edge* edge) { placeLabel(*edge); });
    }

private:
    template <class Choices>
    Choices::value_type choose(const Choices& choices, const auto& costOf) const {
        return searches_ ? cheapest(choices, costOf) : *choices.begin();
    }

    void avoid(const QRectF& rect, double weight) {
        if (searches_) {
            obstacles_.add(rect, weight);
        }
    }

    /// Edges have to cross its border and its header. Labels should keep off them, and all should keep off its text.
    void avoidParent(const Node& node) {
        const QRectF rect = node.rect;
        avoid(centredOn(node.nameRect().center(), {std::min(node.textSize.width(), 160.0), metrics::headerHeight}), 4);
        avoid(QRectF(rect.topLeft(), node.lines.empty() ? QSizeF() : node.textSize), 4);
        for (const QRectF& border :
             {node.header(), QRectF(rect.topLeft(), rect.bottomLeft()), QRectF(rect.topRight(), rect.bottomRight()),
              QRectF(rect.bottomLeft(), rect.bottomRight())}) {
            avoid(grown(border, 1), softWeight);
        }
    }

    /// The box at which an edge to `other` ends. Between a state and one inside it, that is a spot on the outer border.
    [[nodiscard]] QRectF endAt(const Node& node, const Node& other) const {
        if (!diagram_->isInside(other, node)) {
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

    void avoidCurve(const Curve& curve) {
        if (searches_) {
            forEachSample(curve, [this](const QRectF& sample) { obstacles_.add(sample, 0.5); });
        }
    }

    [[nodiscard]] double costOf(const Curve& curve, const QRectF& start, const QRectF& end) const {
        double cost = 0;
        forEachSample(curve, [&](const QRectF& sample) {
            const double here = obstacles_.cost(sample, grown(start, clearance), grown(end, clearance));
            cost += here >= 0.5 ? here : 0;
        });
        return cost;
    }

    /// The edges between two states, whichever way they go, lie side by side and bend together.
    void shapeBundle(std::size_t first, std::size_t second, std::vector<Edge*> bundle) {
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
            // One that the file bends goes out as far as its farthest bend.
            std::optional<double> bent;
            for (const QPointF bend : bundle[lane]->bends) {
                const QPointF point = diagram_->nodes[bundle[lane]->from].rect.center() + bend;
                const double aside = QPointF::dotProduct(leftOf(way), point - from) / std::max(length(way), 1.0);
                bent = std::abs(aside) >= std::abs(bent.value_or(0)) ? aside : bent;
            }
            bundle[lane]->curve = curveOf(lane, bent ? *bent - offsetOf(lane) : bulge);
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
            const QPointF foot =
                rect.center() + QPointF(out.x() * rect.width(), out.y() * rect.height()) / 2 + out * metrics::edgeGap;
            const QPointF left = leftOf(out);
            loops.push_back({{foot + left * 15 * size, foot + (left * 48 + out * 66) * size,
                              foot + (out * 66 - left * 48) * size, foot - left * 15 * size}});
        }
        std::ranges::rotate(loops, loops.begin() + static_cast<std::ptrdiff_t>(earlierLoops % 4));
        edge.curve = choose(loops, [&](const Curve& loop) {
            const QPointF out = Curve::arc(rect.center(), loop.at(0.5), 0).direction(0);
            const QRectF label = beside(loop.at(0.5), out, metrics::gateRadius + 10, edge.label.size());
            return costOf(loop, rect, rect) + obstacles_.cost(label) +
                   (4 * obstacles_.cost(grown(loop.bounds(), 16), grown(rect, clearance)));
        });
        avoidCurve(edge.curve);
    }

    void placeGate(Edge& edge) {
        const auto gateRect = [&](double t) {
            return grown({edge.curve.at(t), QSizeF(0, 0)}, metrics::gateRadius + 3);
        };
        edge.gateAt = choose(std::array{0.5, 0.4, 0.6, 0.32, 0.68}, [&](double t) {
            return std::floor(obstacles_.cost(gateRect(t))); // Its own edge is always there.
        });
        avoid(gateRect(edge.gateAt), 8);
    }

    void shapeDetour(Edge& edge) {
        if (!edge.detour) {
            return;
        }
        const Node& target = diagram_->nodes[*edge.detour];
        edge.detourBend = choose(std::array{0.12, -0.12, 0.22, -0.22, 0.35, -0.35}, [&](double bend) {
            edge.detourBend = bend;
            return costOf(detourCurve(edge, target).part(0.15, 1), target.rect, target.rect) + std::abs(4 * bend);
        });
        avoidCurve(detourCurve(edge, target));
    }

    /// Beside the gate, on the outside of the bend if there is room.
    void placeLabel(Edge& edge) {
        const QPointF gate = edge.gatePoint();
        const QPointF left = leftOf(edge.curve.direction(edge.gateAt));
        const QPointF chordMiddle = (edge.curve.points[0] + edge.curve.points[3]) / 2;
        const QPointF outside = QPointF::dotProduct(left, edge.curve.at(0.5) - chordMiddle) >= 0 ? left : -left;

        std::vector<QRectF> places;
        for (const double distance : {metrics::gateRadius + 10, metrics::gateRadius + 26, metrics::gateRadius + 46}) {
            for (const QPointF side :
                 {outside, -outside, QPointF(1, 0), QPointF(-1, 0), QPointF(0, -1), QPointF(0, 1)}) {
                places.push_back(beside(gate, side, distance, edge.label.size()));
            }
        }
        edge.label = choose(places, [&](const QRectF& place) {
            const double apart = std::max(length(nearestIn(place, gate) - gate) - metrics::gateRadius - 12, 0.0);
            return obstacles_.cost(place) + (apart / 50);
        });
        avoid(grown(edge.label, 3), 8);

        const bool isBeside = edge.label.right() < gate.x() || edge.label.left() > gate.x();
        const Qt::Alignment towardsGate = edge.label.right() < gate.x() ? Qt::AlignRight : Qt::AlignLeft;
        edge.labelAlignment = isBeside ? towardsGate : Qt::AlignHCenter;
        edge.bounds = grown(edge.curve.bounds(), metrics::gateRadius + 2) | edge.label;
        if (edge.detour) {
            edge.bounds |= detourCurve(edge, diagram_->nodes[*edge.detour]).bounds();
        }
    }

    Diagram* diagram_;
    bool searches_;
    QPointF middle_;
    Obstacles obstacles_;
};

void routeSome(Diagram& diagram, const auto& isWanted) {
    std::vector<Edge*> edges;
    for (Edge& edge : diagram.edges) {
        if (isWanted(edge)) {
            edges.push_back(&edge);
        }
    }
    Router(diagram).route(edges);
}

} // namespace

void routeEdges(Diagram& diagram) {
    routeSome(diagram, [](const Edge&) { return true; });
}

void rerouteEdges(Diagram& diagram, const std::vector<std::size_t>& movedNodes) {
    constexpr std::size_t mostEdgesRedone = 150;
    std::vector<bool> moved(diagram.nodes.size(), diagram.edges.size() <= mostEdgesRedone);
    for (const std::size_t node : movedNodes) {
        moved[node] = true;
    }
    routeSome(diagram, [&](const Edge& edge) { return moved[edge.from] || moved[edge.to]; });
}

} // namespace tickfsm::app
