#include "app/canvas/curve.hpp"

#include "core/layout/spline.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::app {
namespace {

constexpr double cornerRadius = 17;

QPointF lerp(QPointF from, QPointF to, double t) {
    return from + (to - from) * t;
}

QPointF unit(QPointF vector) {
    const double size = length(vector);
    return size > 1e-9 ? vector / size : QPointF(1, 0);
}

/// One cubic of a curve, and the parameters between which it lies.
struct Piece {
    const QPointF* points;
    double begin;
    double end;

    /// De Casteljau's construction with a different parameter at each level.
    [[nodiscard]] QPointF blossom(double first, double second, double third) const {
        const QPointF middle = lerp(points[1], points[2], first);
        return lerp(lerp(lerp(points[0], points[1], first), middle, second),
                    lerp(middle, lerp(points[2], points[3], first), second), third);
    }
    [[nodiscard]] QPointF at(double own) const { return blossom(own, own, own); }
    [[nodiscard]] double own(double t) const { return std::clamp((t - begin) / (end - begin), 0.0, 1.0); }
};

using Pieces = QVarLengthArray<Piece, 8>;

Pieces piecesOf(const Curve& curve) {
    if (curve.points.size() == 4) {
        return {{curve.points.data(), 0, 1}};
    }
    Pieces pieces;
    double total = 0;
    for (qsizetype first = 0; first + 3 < curve.points.size(); first += 3) {
        const double begin = std::exchange(total, total + length(curve.points[first + 3] - curve.points[first]) + 1e-3);
        pieces.push_back({&curve.points[first], begin, total});
    }
    for (Piece& piece : pieces) {
        piece = {piece.points, piece.begin / total, piece.end / total};
    }
    return pieces;
}

const Piece& pieceAt(const Pieces& pieces, double t) {
    return *std::find_if(pieces.begin(), pieces.end() - 1, [t](const Piece& piece) { return t < piece.end; });
}

/// With the corners rounded off, as a state's are.
bool contains(const QRectF& box, QPointF point) {
    const double radius = std::min({cornerRadius, box.width() / 2, box.height() / 2});
    return length(point - nearestIn(grown(box, -radius), point)) < radius;
}

/// The parameter at which the piece crosses the box's border, between one of its own inside and one outside.
double crossing(const Piece& piece, const QRectF& box, double inside, double outside) {
    for (int step = 0; step < 14; ++step) {
        const double middle = (inside + outside) / 2;
        (contains(box, piece.at(middle)) ? inside : outside) = middle;
    }
    return std::lerp(piece.begin, piece.end, outside);
}

} // namespace

double length(QPointF vector) {
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

QPointF nearestIn(const QRectF& rect, QPointF point) {
    return {std::max(std::min(point.x(), rect.right()), rect.left()),
            std::max(std::min(point.y(), rect.bottom()), rect.top())};
}

QPointF onBorder(const QRectF& rect, QPointF point) {
    const auto [x, y] = nearestIn(rect, point);
    return std::ranges::min(
        {QPointF(rect.left(), y), QPointF(rect.right(), y), QPointF(x, rect.top()), QPointF(x, rect.bottom())}, {},
        [point](QPointF candidate) { return length(candidate - point); });
}

Curve Curve::arc(QPointF from, QPointF to, double bulge) {
    const QPointF aside = leftOf(unit(to - from)) * bulge * 4 / 3;
    return {{from, lerp(from, to, 0.27) + aside, lerp(from, to, 0.73) + aside, to}};
}

Curve Curve::through(const std::vector<Point>& points) {
    Curve curve;
    for (const Point control : layout::splineThrough(points)) {
        curve.points.push_back(toQt(control));
    }
    return curve;
}

QPointF Curve::at(double t) const {
    const Pieces pieces = piecesOf(*this);
    const Piece& piece = pieceAt(pieces, t);
    return piece.at(piece.own(t));
}

QPointF Curve::direction(double t) const {
    const Pieces pieces = piecesOf(*this);
    const Piece& piece = pieceAt(pieces, t);
    const double own = piece.own(t);
    return unit(piece.blossom(own, own, 1) - piece.blossom(own, own, 0));
}

Curve Curve::part(double from, double to) const {
    const Pieces pieces = piecesOf(*this);
    const Piece* piece = &pieceAt(pieces, from);
    Curve part{{piece->at(piece->own(from))}};
    do {
        const double first = piece->own(from);
        const double last = piece->own(to);
        part.points << piece->blossom(first, first, last) << piece->blossom(first, last, last) << piece->at(last);
        ++piece;
    } while (piece != pieces.end() && piece->begin < to);
    return part;
}

Curve Curve::between(const QRectF& start, const QRectF& end) const {
    const Pieces pieces = piecesOf(*this);
    const auto leaves = [&start](const Piece& piece) { return !contains(start, piece.points[3]); };
    const auto arrives = [&end](const Piece& piece) { return !contains(end, piece.points[0]); };
    const double from = crossing(*std::find_if(pieces.begin(), pieces.end() - 1, leaves), start, 0, 1);
    const double to = crossing(*std::find_if(pieces.rbegin(), pieces.rend() - 1, arrives), end, 1, 0);
    return from < to ? part(from, to) : *this;
}

QPainterPath Curve::path() const {
    QPainterPath path(points[0]);
    for (qsizetype first = 1; first < points.size(); first += 3) {
        path.cubicTo(points[first], points[first + 1], points[first + 2]);
    }
    return path;
}

QRectF Curve::bounds() const {
    QPointF least = points[0];
    QPointF most = least;
    for (const Piece& piece : piecesOf(*this)) {
        for (const double own : {0.25, 0.5, 0.75, 1.0}) {
            const auto [x, y] = piece.at(own);
            least = {std::min(least.x(), x), std::min(least.y(), y)};
            most = {std::max(most.x(), x), std::max(most.y(), y)};
        }
    }
    return grown(QRectF(least, most), std::min(0.03 * length(most - least), 12.0));
}

double Curve::roughLength() const {
    double total = 0;
    for (const Piece& piece : piecesOf(*this)) {
        total += length(piece.at(0.5) - piece.points[0]) + length(piece.points[3] - piece.at(0.5));
    }
    return total;
}

double Curve::nearest(QPointF point) const {
    const Pieces pieces = piecesOf(*this);
    const int segments = pieces.size() == 1 ? 16 : 8;
    std::pair best{std::numeric_limits<double>::max(), 0.0};
    for (const Piece& piece : pieces) {
        QPointF from = piece.points[0];
        for (int segment = 0; segment < segments; ++segment) {
            const QPointF along = piece.at((segment + 1.0) / segments) - from;
            const double share = std::clamp(
                QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9), 0.0, 1.0);
            const QPointF apart = from + along * share - point;
            best = std::min(best, {QPointF::dotProduct(apart, apart),
                                   piece.begin + ((piece.end - piece.begin) * (segment + share) / segments)});
            from += along;
        }
    }
    // On a long piece the parameter runs unevenly, so what was found is corrected along the curve.
    double t = best.second;
    for (int round = 0; round < 2; ++round) {
        const double step = t < 0.5 ? 1e-4 : -1e-4;
        const QPointF here = at(t);
        const QPointF speed = (at(t + step) - here) / step;
        const double change =
            QPointF::dotProduct(point - here, speed) / std::max(QPointF::dotProduct(speed, speed), 1e-9);
        t = std::clamp(t + std::clamp(change, -0.02, 0.02), 0.0, 1.0);
    }
    return t;
}

bool Curve::passesNear(QPointF point, double distance) const {
    // A piece lies within its control points, so most are ruled out by how far those stray from its chord.
    bool mayBeNear = false;
    for (qsizetype first = 0; first + 3 < points.size() && !mayBeNear; first += 3) {
        const QPointF chord = points[first + 3] - points[first];
        const QPointF across = leftOf(unit(chord));
        const auto aside = [&](QPointF other) { return std::abs(QPointF::dotProduct(across, other - points[first])); };
        mayBeNear = aside(point) <= distance + std::max(aside(points[first + 1]), aside(points[first + 2]));
    }
    return mayBeNear && length(at(nearest(point)) - point) <= distance;
}

} // namespace tickfsm::app
