#pragma once

#include "app/canvas/curve.hpp"

#include <unordered_map>
#include <vector>

namespace tickfsm::app {

/// What is in the way of edges and labels, by where it is.
class Obstacles {
public:
    /// What lies outside `area` is of no interest.
    explicit Obstacles(const QRectF& area) : area_(area) {}

    void add(const QRectF& rect, double weight);
    void add(const Curve& curve);

    /// The heaviest thing that `rect` would touch, plus a little for each other.
    [[nodiscard]] double cost(const QRectF& rect, const QRectF& except = {}, const QRectF& norThis = {}) const;
    /// Of all that the curve would cross, but for things lighter than another curve.
    [[nodiscard]] double cost(const Curve& curve, const QRectF& except, const QRectF& norThis) const;

private:
    QRectF area_;
    std::unordered_map<std::uint64_t, std::vector<std::pair<QRectF, double>>> cells_;
};

} // namespace tickfsm::app
