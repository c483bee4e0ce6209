#include "app/canvas/hairlines.hpp"

#include <QPainter>

#include <algorithm>

namespace tickfsm::app {
namespace {

// Ink is counted in pixels, and starting a line costs as much as a short one.
constexpr double inkPerLine = 16;
constexpr double mostInk = 500'000;
constexpr double mostSmoothInk = 120'000;

/// The part of the line that is in the rect. Null if there is none.
QLineF clipped(const QLineF& line, const QRectF& rect) {
    double enters = 0;
    double leaves = 1;
    for (const auto& [start, way, low, high] : {std::tuple{line.x1(), line.dx(), rect.left(), rect.right()},
                                                {line.y1(), line.dy(), rect.top(), rect.bottom()}}) {
        const double scale = 1 / (std::abs(way) > 1e-9 ? way : 1e-9);
        enters = std::max(enters, std::min((low - start) * scale, (high - start) * scale));
        leaves = std::min(leaves, std::max((low - start) * scale, (high - start) * scale));
    }
    return enters < leaves ? QLineF(line.pointAt(enters), line.pointAt(leaves)) : QLineF();
}

/// From 0 to 1, and the same for an edge in every frame.
double lotOf(const Edge& edge) {
    return static_cast<std::uint32_t>(static_cast<std::uint32_t>(edge.key) * 2654435769U) / 4294967296.0;
}

/// A polyline that strays from the curve by a few pixels at most, unless the curve is very long.
void forEachStretch(const Curve& curve, double zoom, const auto& visit) {
    QPointF from = curve.points.front();
    const auto reach = [&](QPointF point) {
        if ((point - from).manhattanLength() * zoom > 5) {
            visit(QLineF(std::exchange(from, point), point));
        }
    };
    if (curve.points.size() == 4 &&
        (curve.points[1] + curve.points[2] - from - curve.points[3]).manhattanLength() * zoom > 8) {
        for (const double t : {0.2, 0.4, 0.6, 0.8}) {
            reach(curve.at(t));
        }
    }
    for (qsizetype knot = 3; knot + 1 < curve.points.size(); knot += 3) {
        reach(curve.points[knot]);
    }
    visit(QLineF(from, curve.points.back()));
}

} // namespace

void paintHairlines(QPainter& painter, const std::vector<const Edge*>& edges, const QRectF& visible,
                    const QColor& colour) {
    struct Stroke {
        qsizetype end;
        double ink;
        double lot;
    };
    const double zoom = painter.transform().m11();
    QList<QLineF> lines;
    std::vector<Stroke> strokes;
    double total = 0;
    for (const Edge* edge : edges) {
        double ink = 0;
        forEachStretch(edge->curve, zoom, [&](const QLineF& stretch) {
            if (const QLineF line = clipped(stretch, visible); !line.isNull()) {
                lines << line;
                ink += inkPerLine + (zoom * std::max(std::abs(line.dx()), std::abs(line.dy())));
            }
        });
        if (ink > 0) {
            strokes.push_back({lines.size(), ink, lotOf(*edge)});
        }
        total += ink;
    }
    // Each edge gets the same ink on average: one that needs ten times its share is drawn one time in ten.
    const double share = total > mostInk ? mostInk / static_cast<double>(strokes.size()) : total;
    QList<QLineF> drawn;
    qsizetype begin = 0;
    for (const auto [end, ink, lot] : strokes) {
        for (qsizetype line = std::exchange(begin, end); line < end && lot * ink <= share; ++line) {
            drawn << lines[line];
        }
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, total <= mostSmoothInk);
    painter.setPen(QPen(colour, 0));
    painter.drawLines(drawn);
    painter.restore();
}

} // namespace tickfsm::app
