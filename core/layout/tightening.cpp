#include "core/layout/tightening.hpp"

#include "core/layout/border.hpp"
#include "core/layout/labelling.hpp"
#include "core/layout/spline.hpp"

#include <limits>

namespace tickfsm::layout {
namespace {

using Points = std::vector<Point>;

constexpr double costOfPoint = 22;
constexpr double costOfTurning = 45;
constexpr double costOfSlant = 12;

double costOfShape(const Points& points) {
    double cost = 0;
    Point heading;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Point step = points[index] - points[index - 1];
        const double turn = index > 1 ? (step.unit() - heading).length() : 0;
        cost += step.length() + costOfPoint + (costOfTurning * turn * (0.5 + turn));
        heading = step.unit();
    }
    const double reach = (points.back() - points.front()).length();
    const bool isSlanted = std::min(std::abs(heading.x), std::abs(heading.y)) > 1e-3;
    return cost + (isSlanted ? costOfSlant : 0) + (4 * std::max(shortestArrow - laneGap - reach, 0.0));
}

class Tightener {
public:
    Tightener(Drawing::Route& route, const Setting& setting, std::size_t work, Pace& pace)
        : route_(&route), setting_(&setting), allowed_(work), pace_(&pace) {
        attempt(route.points);
    }

    double run() {
        tryStraight();
        for (std::size_t count = std::min<std::size_t>(size(), 8); count > 0; count /= 2) {
            for (std::size_t first = 1; first + count < size() && hasWorkLeft();) {
                first += tryInstead(first, count, {}) ? 0 : std::max<std::size_t>(count / 2, 1);
            }
        }
        tryArcs();
        for (std::size_t first = 1; first + 2 < size() && hasWorkLeft(); ++first) {
            const Point middle = (at(first) + at(first + 1)) * 0.5;
            const Point outwards = middle - ((at(first - 1) + at(first + 2)) * 0.5);
            tryInstead(first, 2, {middle}) || tryInstead(first, 2, {middle + (outwards.unit() * laneGap)});
        }
        for (std::size_t index = 1; index + 1 < size() && hasWorkLeft(); ++index) {
            const Point pull = nearestOn({{at(index - 1), at(index + 1)}}, at(index)) - at(index);
            tryInstead(index, 1, {at(index) + (pull * 0.5)}) || tryInstead(index, 1, {at(index) + (pull * 0.2)});
        }
        trySlidingEnds();
        return cost_;
    }

private:
    [[nodiscard]] std::size_t size() const { return route_->points.size(); }
    [[nodiscard]] Point at(std::size_t index) const { return route_->points[index]; }
    [[nodiscard]] bool hasWorkLeft() const { return done_ < allowed_; }

    void spend(std::size_t work) {
        done_ += work;
        pace_->spend(work / 16);
    }

    void tryStraight() {
        const Rect& source = setting_->source;
        const Rect& target = setting_->target;
        const Point halfway = (source.nearestTo(target.centre()) + target.nearestTo(source.centre())) * 0.5;
        attempt({facing(source, target.centre()), facing(target, source.centre())});
        attempt({onBorder(source, halfway), onBorder(target, halfway)});
        for (const Point end : {at(0), at(size() - 1)}) {
            attempt({onBorder(source, end), onBorder(target, end)});
        }
        if (const Rect& inner = source.contains(target) ? target : source; source.overlaps(target)) {
            const Rect outer = source.united(target);
            const Point centre = inner.centre();
            for (const Point end : {Point{outer.corner.x, centre.y}, Point{outer.right(), centre.y},
                                    Point{centre.x, outer.corner.y}, Point{centre.x, outer.bottom()}}) {
                attempt({onBorder(source, end), onBorder(target, end)});
            }
        }
    }

    void tryArcs() {
        const Point from = facing(setting_->source, setting_->target.centre());
        const Point to = facing(setting_->target, setting_->source.centre());
        const Point sideways = Point{to.y - from.y, from.x - to.x}.unit();
        for (const double bulge : {25, -25, 55, -55, 100, -100, 160, -160}) {
            const Point bend = ((from + to) * 0.5) + (sideways * bulge);
            attempt({facing(setting_->source, bend), bend, facing(setting_->target, bend)});
            attempt({onBorder(setting_->source, bend), bend, onBorder(setting_->target, bend)});
        }
    }

    void trySlidingEnds() {
        for (const bool isSource : {true, false}) {
            const Rect& box = isSource ? setting_->source : setting_->target;
            const std::size_t end = isSource ? 0 : size() - 1;
            const Point next = at(isSource ? 1 : end - 1);
            const Point present = at(end);
            for (const Point place : {onBorder(box, next), facing(box, next), present + Point{laneGap, laneGap},
                                      present - Point{laneGap, laneGap}}) {
                Points points = route_->points;
                points[end] = onBorder(box, place);
                attempt(points);
            }
        }
    }

    /// Replaces `count` bends. An end that is next to them may move to suit.
    bool tryInstead(std::size_t first, std::size_t count, const Points& bends) {
        Points points = route_->points;
        const auto start = points.begin() + static_cast<std::ptrdiff_t>(first);
        points.insert(points.erase(start, start + static_cast<std::ptrdiff_t>(count)), bends.begin(), bends.end());
        const bool isFirst = first == 1;
        const bool isLast = first + count + 1 == size();
        bool isBetter = attempt(points);
        for (const auto attach : {facing, onBorder}) {
            if (isFirst) {
                points.front() = attach(setting_->source, points[1]);
            }
            if (isLast) {
                points.back() = attach(setting_->target, points[points.size() - 2]);
            }
            isBetter = ((isFirst || isLast) && attempt(points)) || isBetter;
        }
        return isBetter;
    }

    /// Most attempts share most of their cubics with the route as it is.
    double costOfCubic(std::span<const Point> controls, std::size_t index, std::size_t count) {
        for (const std::size_t same : {index, index + cubicCosts_.size() - count}) {
            if (same < cubicCosts_.size() && std::ranges::equal(controls, std::span(controls_).subspan(3 * same, 4))) {
                return cubicCosts_[same];
            }
        }
        spend(setting_->surroundings.size() + 100);
        return setting_->surroundings.costOfCurve(traceOf(controls));
    }

    /// Takes these points if they are better.
    bool attempt(const Points& points) {
        const bool isFirst = controls_.empty();
        const double limit = isFirst ? std::numeric_limits<double>::max() : std::min(cost_ - 1, forbidden);
        double cost = costOfShape(points);
        spend(10 * points.size());
        if (cost >= limit || !(isFirst || hasWorkLeft())) {
            return false;
        }
        Points controls = splineThrough(points);
        std::vector<double> cubicCosts(points.size() - 1);
        for (std::size_t index = 0; index < cubicCosts.size(); ++index) {
            cost += cubicCosts[index] =
                costOfCubic(std::span(controls).subspan(3 * index, 4), index, cubicCosts.size());
            if (cost >= limit) {
                return false;
            }
        }
        const LabelPlace label = placeLabel(setting_->label, route_->label, traceOf(controls), setting_->surroundings);
        spend(4 * (setting_->surroundings.size() + 100));
        if (cost + label.cost >= limit) {
            return false;
        }
        cost_ = cost + label.cost;
        controls_ = std::move(controls);
        cubicCosts_ = std::move(cubicCosts);
        *route_ = {points, label.centre};
        return true;
    }

    Drawing::Route* route_;
    const Setting* setting_;
    std::size_t allowed_;
    std::size_t done_ = 0;
    Pace* pace_;
    double cost_ = 0;
    Points controls_;
    std::vector<double> cubicCosts_;
};

} // namespace

double tighten(Drawing::Route& route, const Setting& setting, std::size_t work, Pace& pace) {
    return Tightener(route, setting, work, pace).run();
}

} // namespace tickfsm::layout
