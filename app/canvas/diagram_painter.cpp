#include "app/canvas/diagram_painter.hpp"

#include "app/widgets/theme.hpp"

#include <cmath>

namespace tickfsm::app {
namespace {

// The zoom below which each is left out.
constexpr double leastForLabels = 0.35;
constexpr double leastForNames = 0.25;
constexpr double leastForCurves = 0.16;

constexpr double edgeWidth = 1.6;
constexpr double headLength = 11;
constexpr int singleLine = Qt::TextSingleLine | Qt::TextDontClip | Qt::AlignVCenter;

int textFlags(Qt::Alignment alignment) {
    return singleLine | static_cast<int>(alignment.toInt());
}

} // namespace

QPen roundPen(const QColor& colour, double width, Qt::PenStyle style) {
    return {colour, width, style, Qt::RoundCap, Qt::RoundJoin};
}

DiagramPainter::DiagramPainter(QPainter& painter, const Diagram& diagram, const Camera& camera)
    : painter_(&painter), diagram_(&diagram), zoom_(camera.zoom()) {
    painter_->save();
    painter_->setRenderHint(QPainter::Antialiasing);
    painter_->setTransform(camera.transform());
}

DiagramPainter::~DiagramPainter() {
    painter_->restore();
}

void DiagramPainter::atRest(const QRectF& visible) {
    grid(visible);
    if (zoom_ < leastForCurves) {
        fromAfar(visible);
        return;
    }
    const auto nodesInView = [&](bool parents) {
        for (const Node& each : diagram_->nodes) {
            if (each.isParent() == parents &&
                grown(each.rect, metrics::markerLength + metrics::padding).intersects(visible)) {
                node(each);
                if (each.isInitial) {
                    arrow(each.initialArrow(), roundPen(theme().line, edgeWidth));
                    dot(each.initialArrow().at(0), 7, theme().text);
                }
            }
        }
    };
    nodesInView(true);
    std::vector<const Edge*> edges;
    for (const Edge& edge : diagram_->edges) {
        if (edge.bounds.intersects(visible)) {
            edges.push_back(&edge);
            line(edge);
        }
    }
    nodesInView(false);
    for (const Edge* edge : edges) {
        if (visible.intersects(grown(edge->label, 100))) {
            gate(*edge);
            label(*edge);
        }
    }
}

void DiagramPainter::lightUp(const Node& node, double activity) {
    if (node.isParent()) { // Its children and their edges are already painted, so it can only be tinted.
        headerBand(node, faded(theme().accent, 0.1 * activity));
        outline(node.rect, metrics::cornerRadius, QPen(faded(theme().accent, activity), 2 * legibleScale()));
    } else {
        this->node(node, activity);
    }
}

void DiagramPainter::node(const Node& node, double activity) {
    const Theme& colours = theme();
    const bool isRound = !node.isState() || node.kind == Node::Kind::History;
    const double radius = isRound ? 22 : metrics::cornerRadius;
    if (activity > 0) {
        const double glow = 5 * activity * legibleScale();
        outline(grown(node.rect, glow), radius + glow, Qt::NoPen, faded(colours.accent, 0.22));
    }
    const bool isRegion = node.parent && diagram_->nodes[*node.parent].kind == Node::Kind::Parallel;
    const QColor border = node.hasProblem ? colours.reject : mix(colours.border, colours.line, 0.6);
    const QPen pen(mix(border, colours.accent, node.hasProblem ? 0 : activity),
                   node.hasProblem ? 2 : 1.4 + (0.7 * activity),
                   node.isState() && !isRegion ? Qt::SolidLine : Qt::DashLine);
    // A wash of the file's own colour, so that text can be read on it in either theme.
    const auto washed = [&node](const QColor& plain) {
        return node.colour.isValid() ? mix(plain, node.colour, 0.3) : plain;
    };
    if (node.isParent()) {
        headerBand(node, washed(mix(colours.canvas, colours.line, 0.1)));
    }
    outline(node.rect, radius, pen,
            node.isParent() ? Qt::NoBrush
                            : QBrush(mix(washed(colours.surface), colours.soft(colours.accent), activity)));
    if (node.kind == Node::Kind::Final) {
        outline(grown(node.rect, -4), radius - 4, QPen(pen.color(), 1.2));
    }
    for (int bar = 0; node.kind == Node::Kind::Parallel && bar < 2; ++bar) {
        outline(QRectF(node.rect.topLeft() + QPointF(14 + (6 * bar), 12), QSizeF(2.5, 16)), 1, Qt::NoPen,
                colours.muted);
    }
    if (zoom_ >= leastForNames) {
        nodeText(node, activity);
    }
    if (node.hasProblem) {
        dot(node.rect.topRight() + QPointF(-3, 3), 9, colours.reject);
        painter_->setPen(colours.onAccent);
        painter_->setFont(metrics::eventFont());
        painter_->drawText(centredOn(node.rect.topRight() + QPointF(-3, 3), {18, 18}), Qt::AlignCenter, "!");
    }
}

void DiagramPainter::highlight(const Edge& edge, const QColor& colour, double width) {
    arrow(edge.curve, roundPen(colour, width * legibleScale()));
    gate(edge);
}

void DiagramPainter::gate(const Edge& edge) {
    if (zoom_ >= leastForNames) {
        paintMark(*painter_, edge.isShadowed ? Mark::Stay : edge.gate, edge.gatePoint(), metrics::gateRadius);
    }
}

void DiagramPainter::arrow(const Curve& curve, const QPen& pen) {
    // The line stops inside the head, so that the point stays sharp.
    const double size = headLength + pen.widthF() - edgeWidth;
    const double speedAtEnd = std::max(3 * length(curve.points[3] - curve.points[2]), 2 * size);
    const Curve shaft = curve.part(0, 1 - (0.7 * size / speedAtEnd));
    painter_->strokePath(shaft.path(), pen);

    const QPointF tip = curve.at(1);
    const QPointF back = Curve::arc(tip, shaft.at(1), 0).direction(0) * size;
    const QPointF aside = leftOf(back) * 0.45;
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(pen.color());
    painter_->drawPolygon(QPolygonF{{tip, tip + back + aside, tip + back * 0.75, tip + back - aside}});
}

void DiagramPainter::outline(const QRectF& rect, double radius, const QPen& pen, const QBrush& brush) {
    painter_->setPen(pen);
    painter_->setBrush(brush);
    painter_->drawRoundedRect(rect, radius, radius);
}

void DiagramPainter::dot(QPointF centre, double radius, const QBrush& brush, const QPen& pen) {
    painter_->setPen(pen);
    painter_->setBrush(brush);
    painter_->drawEllipse(centre, radius, radius);
}

void DiagramPainter::headerBand(const Node& node, const QColor& colour) {
    painter_->save();
    painter_->setClipRect(node.header());
    outline(node.rect, metrics::cornerRadius, Qt::NoPen, colour);
    painter_->restore();
}

void DiagramPainter::grid(const QRectF& visible) {
    double step = 2 * metrics::gridStep;
    while (step * zoom_ < 16) {
        step *= 2;
    }
    const double size = 1.5 / zoom_;
    const QColor colour = mix(theme().canvas, theme().line, 0.3);
    const QPointF first(std::floor(visible.left() / step) * step, std::floor(visible.top() / step) * step);
    for (int column = 0; column <= (visible.width() / step) + 1; ++column) {
        for (int row = 0; row <= (visible.height() / step) + 1; ++row) {
            painter_->fillRect(centredOn(first + QPointF(column, row) * step, {size, size}), colour);
        }
    }
}

/// Plain lines and boxes in two batches, which is many times faster than shape by shape.
void DiagramPainter::fromAfar(const QRectF& visible) {
    QList<QLineF> lines;
    for (const Edge& edge : diagram_->edges) {
        if (edge.bounds.intersects(visible)) {
            lines << QLineF(edge.curve.points[0], edge.curve.points[3]);
        }
    }
    constexpr qsizetype mostSmoothLines = 2000;
    painter_->setRenderHint(QPainter::Antialiasing, lines.size() <= mostSmoothLines);
    painter_->setPen(QPen(mix(theme().canvas, theme().line, 0.45), 0));
    painter_->drawLines(lines);
    for (const Node& each : diagram_->nodes) {
        if (each.rect.intersects(visible)) {
            painter_->fillRect(each.rect,
                               faded(each.hasProblem ? theme().reject : theme().line, each.isParent() ? 0.12 : 1));
        }
    }
    painter_->setRenderHint(QPainter::Antialiasing);
}

void DiagramPainter::line(const Edge& edge) {
    if (edge.detour) {
        QPen pen = roundPen(theme().redirect, edgeWidth);
        pen.setDashPattern({3, 3});
        arrow(detourCurve(edge, diagram_->nodes[*edge.detour]), pen);
    }
    const QColor colour = edge.hasProblem ? theme().reject : theme().line;
    arrow(edge.curve, roundPen(colour, edgeWidth, edge.isShadowed ? Qt::DotLine : Qt::SolidLine));
}

void DiagramPainter::label(const Edge& edge) {
    if (zoom_ < leastForLabels) {
        return;
    }
    outline(grown(edge.label, 1), 4, Qt::NoPen, faded(theme().canvas, 0.8));
    QRectF row(edge.label.topLeft(), QSizeF(edge.label.width(), metrics::lineHeight));
    painter_->setFont(metrics::eventFont());
    painter_->setPen(edge.isTick ? theme().muted : theme().text);
    painter_->drawText(row, textFlags(edge.labelAlignment), edge.event);
    painter_->setFont(metrics::callFont());
    painter_->setPen(edge.isShadowed ? theme().redirect : theme().muted);
    for (const QString& text : edge.lines) {
        row.translate(0, metrics::lineHeight);
        painter_->drawText(row, textFlags(edge.labelAlignment), text);
    }
}

void DiagramPainter::nodeText(const Node& node, double activity) {
    const QRectF header = node.nameRect();
    painter_->setFont(metrics::nameFont());
    painter_->setPen(node.isState() ? mix(theme().text, theme().accent, activity) : theme().muted);
    painter_->drawText(header, textFlags(Qt::AlignHCenter), node.name);
    if (node.lines.empty() || zoom_ < leastForLabels) {
        return;
    }
    painter_->setPen(QPen(mix(theme().border, theme().accent, 0.35 * activity), 1));
    painter_->drawLine(header.bottomLeft() + QPointF(1, 0), header.bottomRight() - QPointF(1, 0));
    painter_->setFont(metrics::callFont());
    painter_->setPen(theme().muted);
    for (std::size_t index = 0; index < node.lines.size(); ++index) {
        const QRectF row = node.lineRect(index);
        painter_->drawText(
            row, textFlags(Qt::AlignLeft),
            QFontMetricsF(metrics::callFont()).elidedText(node.lines[index].text, Qt::ElideRight, row.width() + 2));
    }
}

} // namespace tickfsm::app
