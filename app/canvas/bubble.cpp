#include "app/canvas/bubble.hpp"

#include "app/widgets/theme.hpp"

#include <QEasingCurve>
#include <QFontMetricsF>
#include <QPainter>

namespace tickfsm::app {
namespace {

constexpr double widestLine = 300;
constexpr double lineHeight = 18;
constexpr QMarginsF padding{12, 8, 12, 8};

double sharedArea(const QRectF& one, const QRectF& other) {
    const QRectF shared = one & other;
    return shared.width() * shared.height();
}

/// What is near a gate, so that trying places for a box does not go through the whole diagram each time.
class Surroundings {
public:
    Surroundings(const Edge& edge, const Diagram& diagram, const QRectF& area) : edge_(&edge) {
        constexpr std::size_t mostOfAKind = 60;
        for (const Node& node : diagram.nodes) {
            if (node.isShown() && node.rect.intersects(area) && headers_.size() < mostOfAKind) {
                headers_.push_back(grown(node.header(), 6));
            }
        }
        for (const Edge& other : diagram.edges) {
            if (&other == &edge || (area.contains(other.gatePoint) && edges_.size() < mostOfAKind)) {
                edges_.push_back(&other);
            }
        }
    }

    [[nodiscard]] double hiddenBy(const QRectF& box) const {
        double hidden = 40 * sharedArea(box, grown({edge_->gatePoint, QSizeF(0, 0)}, 2 * metrics::gateRadius));
        for (const QRectF& header : headers_) {
            hidden += 4 * sharedArea(box, header);
        }
        for (const Edge* other : edges_) {
            if (other->bounds.intersects(box)) {
                const bool isOwn = other == edge_; // Its label gives way, but its token must be seen.
                const double perSample = isOwn ? 1200 : 400;
                hidden += (isOwn ? -0.2 : 2) * sharedArea(box, other->label);
                for (int sample = 0; sample <= 16; ++sample) {
                    hidden += box.contains(other->curve.at(sample / 16.0)) ? perSample : 0;
                }
            }
        }
        return hidden;
    }

private:
    const Edge* edge_;
    std::vector<QRectF> headers_;
    std::vector<const Edge*> edges_;
};

QPainterPath outlineOf(const QRectF& box, QPointF gate, double gateRadius) {
    QPainterPath body;
    body.addRoundedRect(box, 9, 9);
    const QPointF root = nearestIn(grown(box, -14), gate);
    const QPointF towards = Curve::arc(root, gate, 0).direction(0);
    QPainterPath tail;
    tail.addPolygon(QPolygonF{{root + leftOf(towards) * 11, gate - towards * gateRadius, root - leftOf(towards) * 11}});
    tail.closeSubpath();
    return body.united(tail);
}

} // namespace

QRectF placeBesideGate(QSizeF size, const Edge& edge, const Diagram& diagram, const Camera& camera, const QRectF& view,
                       const std::vector<QRectF>& taken) {
    const QPointF gate = camera.toView(edge.gatePoint);
    const QRectF centres =
        grown(view, -6).marginsRemoved(QMarginsF(size.width(), size.height(), size.width(), size.height()) / 2);
    const double gap = 16 + (2 * metrics::gateRadius * std::max(camera.zoom(), 0.7));
    const Surroundings surroundings(edge, diagram, camera.toScene(grown({gate, gate}, size.width() + 200)));
    QRectF best;
    double least = std::numeric_limits<double>::max();
    for (const double distance : {gap, gap + 24, gap + 56}) {
        for (const QPointF side : {QPointF(1, -1), QPointF(-1, -1), QPointF(0, -1), QPointF(1, 0), QPointF(-1, 0),
                                   QPointF(1, 1), QPointF(-1, 1), QPointF(0, 1)}) {
            const QPointF wanted =
                gate + side * distance / length(side) + QPointF(side.x() * size.width(), side.y() * size.height()) / 2;
            const QRectF box = centredOn(nearestIn(centres, wanted), size);
            double cost = surroundings.hiddenBy(camera.toScene(box)) + (12 * distance);
            for (const QRectF& other : taken) {
                cost += 40 * sharedArea(box, grown(other, 4));
            }
            if (cost < least) {
                least = cost;
                best = box;
            }
        }
    }
    return best;
}

std::vector<const Playback::Proposal*> proposalsWithBubbles(const Playback& playback, const Diagram& diagram) {
    constexpr std::size_t mostBubbles = 4;
    std::vector<const Playback::Proposal*> proposals;
    for (const Playback::Proposal& proposal : playback.proposals()) {
        if (diagram.edge(proposal.transition) != nullptr && proposals.size() < mostBubbles &&
            !playback.proposals().back().isQuestion) {
            proposals.push_back(&proposal);
        }
    }
    return proposals;
}

namespace {

/// Adds its box to `taken`.
void paintBubble(QPainter& painter, const Playback& playback, const Playback::Proposal* proposal,
                 const Diagram& diagram, const Camera& camera, const QRectF& view, std::vector<QRectF>& taken) {
    const Edge* edge = diagram.edge(proposal->transition);
    const QStringList lines = QStringList{proposal->headline} + proposal->details;
    const auto fontOf = [](qsizetype line) { return line == 0 ? textFont(13, QFont::DemiBold) : codeFont(11); };
    double width = 0;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        width = std::max(width, QFontMetricsF(fontOf(line)).horizontalAdvance(lines[line]) + 1);
    }
    const QSizeF text(std::min(width, widestLine), lineHeight * static_cast<double>(lines.size()));
    const QRectF box = taken.emplace_back(placeBesideGate(text.grownBy(padding), *edge, diagram, camera, view, taken));
    const QPointF gate = camera.toView(edge->gatePoint);
    const QColor colour = colourOf(markOf(proposal->verdict));

    // It grows out of the gate.
    const double shown = playback.beat() == Playback::Beat::Decide ? std::min(playback.progress() / 0.6, 1.0) : 1;
    const double size = 0.7 + (0.3 * QEasingCurve(QEasingCurve::OutBack).valueForProgress(shown));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(std::min(2 * shown, 1.0));
    painter.setTransform(
        QTransform::fromTranslate(gate.x(), gate.y()).scale(size, size).translate(-gate.x(), -gate.y()));
    const QPainterPath outline = outlineOf(box, gate, 2.1 * metrics::gateRadius * std::max(camera.zoom(), 0.7));
    painter.fillPath(outline.translated(0, 2), QColor(0, 0, 0, 22));
    painter.fillPath(outline, theme().surface);
    painter.strokePath(outline, QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    QRectF row(box.marginsRemoved(padding).topLeft(), QSizeF(text.width(), lineHeight));
    for (qsizetype line = 0; line < lines.size(); ++line, row.translate(0, lineHeight)) {
        painter.setFont(fontOf(line));
        painter.setPen(line == 0 ? colour : theme().text);
        painter.drawText(row, Qt::AlignVCenter,
                         QFontMetricsF(fontOf(line)).elidedText(lines[line], Qt::ElideRight, widestLine));
    }
    painter.restore();
}

} // namespace

void paintBubbles(QPainter& painter, const Playback& playback, const Diagram& diagram, const Camera& camera,
                  const QRectF& view) {
    std::vector<QRectF> taken;
    for (const Playback::Proposal* proposal : proposalsWithBubbles(playback, diagram)) {
        if (playback.beat() != Playback::Beat::Propose &&
            view.contains(camera.toView(diagram.edge(proposal->transition)->gatePoint))) {
            paintBubble(painter, playback, proposal, diagram, camera, view, taken);
        }
    }
}

} // namespace tickfsm::app
