#include "core/layout/surroundings.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

using Kind = Surroundings::Obstacle::Kind;

/// A curve that is nearer than this to something looks as if it belongs to it.
constexpr double near = 12;
constexpr double costOfCrossing = 300;

/// Quicker than making the line's bounds.
bool mayTouch(const Line& line, const Rect& rect) {
    return std::max(line.from.x, line.to.x) > rect.corner.x && std::min(line.from.x, line.to.x) < rect.right() &&
           std::max(line.from.y, line.to.y) > rect.corner.y && std::min(line.from.y, line.to.y) < rect.bottom();
}

double costOfPassing(const Line& line, const Surroundings::Obstacle& obstacle) {
    const auto within = [&](double margin) { return line.lengthInside(obstacle.rect.grown(margin)); };
    const double close = within(near);
    if (close == 0) {
        return 0;
    }
    switch (obstacle.kind) {
    case Kind::Solid: return within(1) > 0 ? forbidden : close + (4 * within(near / 2));
    case Kind::End: return within(-0.25) > 0 ? forbidden : (2 * close) + (12 * within(near / 3));
    case Kind::Border: return 2 * (close - within(-near));
    case Kind::Gate: return 12 * within(3);
    case Kind::Tip: return 8 * close;
    }
    return 0;
}

double costOfCompany(const Line& line, const Line& other) {
    const double beside = line.lengthBeside(other, near);
    return beside > 0 ? beside + (8 * line.lengthBeside(other, near / 3)) : 0;
}

double costOfCovering(const Rect& rect, const Surroundings::Obstacle& obstacle) {
    const Rect padded = rect.grown(5);
    if (!padded.overlaps(obstacle.rect) || (obstacle.kind == Kind::Border && obstacle.rect.contains(padded))) {
        return 0;
    }
    return rect.overlaps(obstacle.rect) ? forbidden : 60;
}

} // namespace

double Surroundings::costOfCurve(const Trace& curve) const {
    const Rect bounds = boundsOf(curve);
    const Rect reach = bounds.grown(near);
    double cost = room.contains(bounds) ? 0 : forbidden;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.rect.overlaps(reach)) {
            for (const Line& line : curve) {
                cost += costOfPassing(line, obstacle);
            }
            if (cost >= forbidden) {
                return forbidden;
            }
        }
    }
    for (const Line& other : lines) {
        if (mayTouch(other, reach)) {
            const Rect around = other.bounds().grown(near);
            for (const Line& line : curve) {
                if (mayTouch(line, around)) {
                    cost += (line.crosses(other) ? costOfCrossing : 0) + costOfCompany(line, other);
                }
            }
        }
    }
    return cost;
}

double Surroundings::costOfLabel(const Rect& label) const {
    double cost = room.contains(label.grown(4)) ? 0 : forbidden;
    for (const Obstacle& obstacle : obstacles) {
        cost += costOfCovering(label, obstacle);
    }
    if (cost >= forbidden) {
        return forbidden;
    }
    const Rect reach = label.grown(near);
    for (const Line& line : lines) {
        cost += mayTouch(line, reach) ? costOfPassing(line, {Kind::Solid, label}) : 0;
    }
    return std::min(cost, forbidden);
}

double Surroundings::costOfGate(Point gate) const {
    const Rect badge = gateAround(gate);
    double cost = 0;
    for (const Obstacle& obstacle : obstacles) {
        cost += costOfCovering(badge, obstacle);
    }
    const Rect reach = badge.grown(3);
    for (const Line& line : lines) {
        cost += mayTouch(line, reach) ? costOfPassing(line, {Kind::Gate, badge}) : 0;
    }
    return std::min(cost, forbidden);
}

} // namespace tickfsm::layout
