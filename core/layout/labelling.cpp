#include "core/layout/labelling.hpp"

#include "core/layout/spacing.hpp"

#include <array>

namespace tickfsm::layout {
namespace {

/// Leaves the arrowhead in sight.
constexpr double gateToTip = gateRadius + 16;
constexpr double goodEnough = 12;

class Labeller {
public:
    Labeller(Size size, const Trace& curve, const Surroundings& surroundings)
        : size_(size), curve_(&curve), surroundings_(&surroundings), length_(lengthOf(curve)),
          middle_(tangentAt(curve, length_ / 2).from) {}

    [[nodiscard]] LabelPlace best() const { return best_; }

    void tryBeside(double share) {
        const Line tangent = tangentAt(*curve_, share * length_);
        const Point normal{tangent.vector().y, -tangent.vector().x};
        tryAt(labelBeside(tangent.from, normal, size_));
        tryAt(labelBeside(tangent.from, normal * -1, size_));
    }

    void tryAt(Point centre) {
        const Rect label = Rect::around(centre, size_);
        const Point gate = nearestOn(*curve_, centre);
        const double astray = std::abs((label.nearestTo(gate) - gate).length() - (size_.width > 0 ? labelGap : 0));
        double cost = (astray * (1.5 + (astray * astray / 300))) +
                      (60 * (gate - middle_).length() / std::max(length_, 1.0)) +
                      (8 * std::max(gateToTip - (gate - curve_->back().to).length(), 0.0));
        if (cost < best_.cost && size_.width > 0) {
            cost += enters(*curve_, label.grown(gateRadius)) ? forbidden : surroundings_->costOfLabel(label);
        }
        if (cost < best_.cost) {
            cost += surroundings_->costOfGate(gate);
        }
        if (cost < best_.cost) {
            best_ = {centre, cost};
        }
    }

private:
    Size size_;
    const Trace* curve_;
    const Surroundings* surroundings_;
    double length_;
    Point middle_;
    LabelPlace best_;
};

} // namespace

Point labelBeside(Point gate, Point normal, Size size) {
    const double reach = ((std::abs(normal.x) * size.width) + (std::abs(normal.y) * size.height)) / 2;
    return size.width > 0 ? gate + (normal * (labelGap + reach)) : gate;
}

LabelPlace placeLabel(Size size, Point present, const Trace& curve, const Surroundings& surroundings) {
    Labeller labeller(size, curve, surroundings);
    labeller.tryAt(size.width > 0 ? present : nearestOn(curve, present));
    for (const double share : std::array{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9}) {
        if (labeller.best().cost > goodEnough) {
            labeller.tryBeside(share);
        }
    }
    return labeller.best().cost < forbidden ? labeller.best() : LabelPlace{present};
}

} // namespace tickfsm::layout
