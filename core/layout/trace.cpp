#include "core/layout/trace.hpp"

#include "core/layout/spread.hpp"

namespace tickfsm::layout {
namespace {

/// Narrows `shares` to those at which a value that goes from `start` to `end` is within `limits`.
Interval clipped(Interval shares, double start, double end, Interval limits) {
    if (std::abs(end - start) < 1e-9) {
        return limits.low < start && start < limits.high ? shares : Interval{};
    }
    const double one = (limits.low - start) / (end - start);
    const double other = (limits.high - start) / (end - start);
    return shares.within({std::min(one, other), std::max(one, other)});
}

} // namespace

bool Line::crosses(const Line& other) const {
    const auto parts = [](const Line& line, const Line& ends) {
        return (line.vector().cross(ends.from - line.from) > 0) != (line.vector().cross(ends.to - line.from) > 0);
    };
    return parts(*this, other) && parts(other, *this);
}

double Line::lengthInside(const Rect& rect) const {
    const Interval across = clipped({0, 1}, from.x, to.x, {rect.corner.x, rect.right()});
    const double share = clipped(across, from.y, to.y, {rect.corner.y, rect.bottom()}).length();
    return share > 0 ? share * vector().length() : 0;
}

double Line::lengthBeside(const Line& other, double distance) const {
    const double length = vector().length();
    const Point along = vector() * (1 / std::max(length, 1e-9));
    const Point start{along.dot(other.from - from), along.cross(other.from - from)};
    const Point end{along.dot(other.to - from), along.cross(other.to - from)};
    const Interval abreast = clipped({0, 1}, start.x, end.x, {0, length});
    return std::max(clipped(abreast, start.y, end.y, {-distance, distance}).length(), 0.0) * std::abs(end.x - start.x);
}

Trace traceOf(std::span<const Point> controls) {
    Trace trace;
    trace.reserve(2 * controls.size());
    for (; controls.size() > 3; controls = controls.subspan(3)) {
        const Point along = (controls[3] - controls[0]).unit();
        const double bulge =
            std::abs(along.cross(controls[1] - controls[0])) + std::abs(along.cross(controls[2] - controls[0]));
        const int steps = 1 + static_cast<int>(std::sqrt(bulge));
        Point from = controls[0];
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double s = 1 - t;
            const Point to = (((controls[0] * s) + (controls[1] * (3 * t))) * (s * s)) +
                             (((controls[2] * (3 * s)) + (controls[3] * t)) * (t * t));
            trace.push_back({from, to});
            from = to;
        }
    }
    return trace;
}

Rect boundsOf(const Trace& trace) {
    Point low = trace.front().from;
    Point high = low;
    for (const auto& [from, to] : trace) {
        low = {std::min(low.x, to.x), std::min(low.y, to.y)};
        high = {std::max(high.x, to.x), std::max(high.y, to.y)};
    }
    return Rect::between(low, high);
}

double lengthOf(const Trace& trace) {
    double length = 0;
    for (const Line& line : trace) {
        length += line.vector().length();
    }
    return length;
}

bool enters(const Trace& trace, const Rect& rect) {
    return std::ranges::any_of(trace, [&rect](const Line& line) { return line.lengthInside(rect) > 0; });
}

Point nearestOn(const Trace& trace, Point point) {
    Point best = trace.front().from - point;
    for (const Line& line : trace) {
        const Point along = line.vector();
        const double share = std::clamp(along.dot(point - line.from) / std::max(along.dot(along), 1e-9), 0.0, 1.0);
        const Point offset = line.from + (along * share) - point;
        best = offset.dot(offset) < best.dot(best) ? offset : best;
    }
    return point + best;
}

Line tangentAt(const Trace& trace, double distance) {
    auto line = trace.begin();
    for (; line + 1 != trace.end() && distance > line->vector().length(); ++line) {
        distance -= line->vector().length();
    }
    const Point along = line->vector().unit();
    return {line->from + (along * distance), line->from + (along * (distance + 1))};
}

} // namespace tickfsm::layout
