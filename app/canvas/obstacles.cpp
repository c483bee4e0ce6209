#include "app/canvas/obstacles.hpp"

#include "core/base/ids.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::app {
namespace {

constexpr double curveWeight = 0.5;

void forEachCell(const QRectF& rect, const auto& visit) {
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

void forEachSample(const Curve& curve, const auto& visit) {
    const int samples = std::clamp(static_cast<int>(curve.roughLength() / 14), 4, 60);
    for (int sample = 1; sample < samples; ++sample) {
        visit(centredOn(curve.at(sample / static_cast<double>(samples)), {4, 4}));
    }
}

} // namespace

void Obstacles::add(const QRectF& rect, double weight) {
    if (rect.intersects(area_)) {
        forEachCell(rect & area_, [&](std::uint64_t cell) { cells_[cell].emplace_back(rect, weight); });
    }
}

void Obstacles::add(const Curve& curve) {
    if (!area_.isNull()) {
        forEachSample(curve, [this](const QRectF& sample) { add(sample, curveWeight); });
    }
}

double Obstacles::cost(const QRectF& rect, const QRectF& except, const QRectF& norThis) const {
    double heaviest = 0;
    double total = 0;
    forEachCell(rect, [&](std::uint64_t cell) {
        const auto found = cells_.find(cell);
        for (std::size_t index = 0; found != cells_.end() && index < found->second.size(); ++index) {
            const auto& [other, weight] = found->second[index];
            if (overlap(other, rect) && other != except && other != norThis) {
                heaviest = std::max(heaviest, weight);
                total += weight;
            }
        }
    });
    return heaviest + (total / 16);
}

double Obstacles::cost(const Curve& curve, const QRectF& except, const QRectF& norThis) const {
    double total = 0;
    forEachSample(curve, [&](const QRectF& sample) {
        const double here = cost(sample, except, norThis);
        total += here >= curveWeight ? here : 0;
    });
    return total;
}

} // namespace tickfsm::app
