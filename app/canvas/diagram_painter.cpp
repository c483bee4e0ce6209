#include "app/canvas/diagram_painter.hpp"

#include "app/canvas/hairlines.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"

#include <cmath>

namespace tickfsm::app {
namespace {

// The zoom below which each is left out.
constexpr double leastForLabels = 0.35;
constexpr double leastForGates = 0.25;
constexpr double leastForCurves = 0.16;

// With more than this in view, they are drawn as plain lines and boxes, which is many times faster.
constexpr std::size_t mostDetailedEdges = 160;
constexpr std::size_t mostPassingEdges = 24;
constexpr std::size_t mostDetailedNodes = 200;

constexpr std::size_t mostEdgesAllWide = 150;
/// In pixels on screen.
constexpr double widestWide = 600;

constexpr double edgeWidth = 1.6;
constexpr double headLength = 11;

std::vector<const Node*> nodesIn(const Diagram& diagram, const QRectF& area) {
    const QRectF withMarkers = grown(area, metrics::markerLength + metrics::padding);
    std::vector<const Node*> nodes;
    for (const Node& each : diagram.nodes) {
        if (each.isShown() && overlap(each.rect, withMarkers)) {
            nodes.push_back(&each);
        }
    }
    return nodes;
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
    isOnScreen_ = true;
    grid(visible);
    const std::vector<const Node*> nodes = nodesIn(*diagram_, visible);
    std::vector<const Edge*> near;
    std::vector<const Edge*> passing;
    const QRectF around = grown(visible, 100);
    for (const Edge& edge : diagram_->edges) {
        if (overlap(edge.bounds, visible)) {
            const bool isNear = holds(around, edge.gatePoint) || overlap(around, edge.label) ||
                                holds(around, edge.curve.points.front()) || holds(around, edge.curve.points.back());
            (isNear ? near : passing).push_back(&edge);
        }
    }
    const auto join = [](std::vector<const Edge*>& to, std::vector<const Edge*>& from) {
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    };
    if (zoom_ < leastForCurves || near.size() > mostDetailedEdges) {
        join(passing, near);
    } else if (passing.size() <= mostPassingEdges) {
        join(near, passing);
    }
    paintHairlines(*painter_, passing, visible, mix(theme().canvas, theme().line, 0.45));
    if (zoom_ < leastForCurves || nodes.size() > mostDetailedNodes) {
        blocks(nodes);
    } else {
        inDetail(nodes, near, around);
    }
}

void DiagramPainter::whole(const QRectF& area) {
    std::vector<const Edge*> edges;
    for (const Edge& each : diagram_->edges) {
        if (each.bounds.intersects(area)) {
            edges.push_back(&each);
        }
    }
    inDetail(nodesIn(*diagram_, area), edges, area);
}

void DiagramPainter::inDetail(const std::vector<const Node*>& nodes, const std::vector<const Edge*>& edges,
                              const QRectF& area) {
    const auto paintNodes = [&](bool parents) {
        for (const Node* each : nodes) {
            if (each->isParent() == parents) {
                node(*each);
                if (each->isInitial) {
                    arrow(each->initialArrow(), roundPen(theme().line, edgeWidth));
                    dot(each->initialArrow().at(0), 7, theme().text);
                }
            }
        }
    };
    paintNodes(true);
    for (const Edge* edge : edges) {
        line(*edge);
    }
    paintNodes(false);
    for (const Edge* edge : edges) {
        if (area.intersects(edge->label) || area.contains(edge->gatePoint)) {
            gate(*edge);
            label(*edge);
        }
    }
}

void DiagramPainter::blocks(const std::vector<const Node*>& nodes) {
    painter_->save();
    const QTransform toView = painter_->transform();
    painter_->resetTransform();
    painter_->setRenderHint(QPainter::Antialiasing, false);
    for (const Node* each : nodes) {
        const QColor own = each->colour.isValid() ? each->colour : theme().line;
        const QRect rect = toView.mapRect(each->rect).toRect();
        painter_->fillRect(QRect(rect.topLeft(), rect.size().expandedTo({1, 1})),
                           faded(each->hasProblem ? theme().reject : own, each->isParent() ? 0.12 : 1));
    }
    painter_->restore();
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
    if (node.kind == Node::Kind::Note) {
        note(node);
        return;
    }
    const bool isRound = !node.isState() || node.kind == Node::Kind::History;
    const double radius = isRound ? 22 : metrics::cornerRadius;
    if (activity > 0) {
        const double glow = 5 * activity * legibleScale();
        outline(grown(node.rect, glow), radius + glow, Qt::NoPen, faded(colours.accent, 0.22));
    }
    const bool isRegion = node.parent != none && diagram_->nodes[node.parent].kind == Node::Kind::Parallel;
    const QColor border = node.hasProblem ? colours.reject : mix(colours.border, colours.line, 0.6);
    const QPen pen(mix(border, colours.accent, node.hasProblem ? 0 : activity),
                   node.hasProblem ? 2 : 1.4 + (0.7 * activity),
                   node.isState() && !isRegion ? Qt::SolidLine : Qt::DashLine);
    // A wash of the file's own colour, so that text can be read on it in either theme.
    const auto washed = [&node](const QColor& plain) {
        return node.colour.isValid() ? mix(plain, node.colour, 0.3) : plain;
    };
    if (node.isCollapsed) { // It looks like a stack.
        outline(node.rect.translated(4, 4), radius, QPen(border, 1.2), colours.canvas);
    } else if (node.isParent()) {
        headerBand(node, washed(mix(colours.canvas, colours.line, 0.1)));
    }
    outline(node.rect, radius, pen,
            node.isParent() ? Qt::NoBrush
                            : QBrush(washed(mix(colours.surface, colours.soft(colours.accent), activity))));
    if (node.kind == Node::Kind::Final) {
        outline(grown(node.rect, -4), radius - 4, QPen(pen.color(), 1.2));
    }
    for (int bar = 0; node.kind == Node::Kind::Parallel && bar < 2; ++bar) {
        outline(QRectF(node.rect.topLeft() + QPointF(14 + (6 * bar), 12), QSizeF(2.5, 16)), 1, Qt::NoPen,
                colours.muted);
    }
    if (zoom_ >= leastForLabels) {
        nodeText(node, activity);
        foldSign(node);
    } else {
        largeName(node);
    }
    if (node.hasProblem) {
        dot(node.rect.topRight() + QPointF(-3, 3), 9, colours.reject);
        painter_->setPen(colours.onAccent);
        painter_->setFont(metrics::font(layout::Font::Event));
        painter_->drawText(centredOn(node.rect.topRight() + QPointF(-3, 3), {18, 18}), Qt::AlignCenter, "!");
    }
}

void DiagramPainter::highlight(const Edge& edge, const QColor& colour, double width) {
    arrow(edge.curve, roundPen(colour, width * legibleScale()));
    gate(edge);
}

void DiagramPainter::gate(const Edge& edge) {
    if (zoom_ >= leastForGates) {
        paintMark(*painter_, edge.isShadowed ? Mark::Stay : edge.gate, edge.gatePoint, metrics::gateRadius);
    }
}

void DiagramPainter::arrow(const Curve& curve, const QPen& pen) {
    // The line stops inside the head, so that the point stays sharp.
    const double size = headLength + std::max(pen.widthF() - edgeWidth, 0.0);
    const QPointF tip = curve.points.back();
    const QPointF back =
        Curve::arc(tip, curve.at(1 - (0.6 * size / std::max(curve.roughLength(), 2 * size))), 0).direction(0) * size;
    Curve shaft = curve;
    shaft.points.back() += back * 0.7;
    shaft.points[shaft.points.size() - 2] += back * 0.7;
    painter_->strokePath(shaft.path(), pen);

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
    // Not by clipping, which Qt leaves out of an SVG.
    const QRectF header = node.header();
    const QSizeF corner(2 * metrics::cornerRadius, 2 * metrics::cornerRadius);
    QPainterPath band(header.bottomRight());
    band.arcTo({header.topRight() - QPointF(corner.width(), 0), corner}, 0, 90);
    band.arcTo({header.topLeft(), corner}, 90, 90);
    band.lineTo(header.bottomLeft());
    painter_->fillPath(band, colour);
}

void DiagramPainter::foldSign(const Node& node) {
    if (const QPointF centre = node.foldRect().center(); node.holdsStates) {
        const QPointF ahead = node.isCollapsed ? QPointF(2.2, 0) : QPointF(0, 2.2);
        painter_->setPen(roundPen(theme().muted, 1.8));
        painter_->drawPolyline(
            QPolygonF{{centre - ahead + leftOf(ahead) * 2, centre + ahead, centre - ahead - leftOf(ahead) * 2}});
    }
}

void DiagramPainter::note(const Node& node) {
    const QColor colour = node.colour.isValid() ? node.colour : theme().redirect;
    outline(node.rect, 3, QPen(mix(theme().canvas, colour, 0.5), 1), mix(theme().surface, colour, 0.16));
    painter_->setFont(metrics::font(layout::Font::Note));
    painter_->setPen(theme().text);
    for (std::size_t index = 0; zoom_ >= leastForLabels && index < node.caption.lines.size(); ++index) {
        text(node.lineRect(index), Qt::AlignLeft, node.caption.lines[index].text);
    }
}

void DiagramPainter::text(const QRectF& row, Qt::Alignment alignment, const std::string& text) {
    painter_->drawText(row,
                       Qt::TextSingleLine | Qt::TextDontClip | Qt::AlignVCenter | static_cast<int>(alignment.toInt()),
                       fromUtf8(text));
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

void DiagramPainter::line(const Edge& edge) {
    if (edge.detour != none) {
        QPen pen = roundPen(theme().redirect, edgeWidth);
        pen.setDashPattern({3, 3});
        arrow(detourCurve(edge, diagram_->nodes[edge.detour]), pen);
    }
    const QColor colour = edge.hasProblem ? theme().reject : theme().line;
    // Qt's time for a wide line grows with the square of its extent, and a large chart has many long ones.
    const bool isThin =
        isOnScreen_ && diagram_->edges.size() > mostEdgesAllWide && edge.bounds.width() * zoom_ > widestWide;
    arrow(edge.curve,
          roundPen(colour, isThin ? 0 : edgeWidth, edge.isShadowed && !isThin ? Qt::DotLine : Qt::SolidLine));
}

void DiagramPainter::label(const Edge& edge) {
    if (zoom_ < leastForLabels) {
        return;
    }
    outline(grown(edge.label, 1), 4, Qt::NoPen, faded(theme().canvas, 0.8));
    QRectF row(edge.label.topLeft(), QSizeF(edge.label.width(), metrics::lineHeight));
    const layout::EdgeCaption& caption = edge.caption;
    painter_->setFont(metrics::font(layout::Font::Event));
    const QColor plain = caption.isTick ? theme().muted : theme().text;
    painter_->setPen(edge.hasProblem ? theme().reject : plain);
    text(row, edge.labelAlignment, caption.trigger);
    painter_->setFont(metrics::font(layout::Font::Code));
    painter_->setPen(edge.isShadowed ? theme().redirect : theme().muted);
    for (const std::string& line : caption.lines) {
        row.translate(0, metrics::lineHeight);
        text(row, edge.labelAlignment, line);
    }
}

/// From afar a name is all that a state says, and takes all the room there is.
void DiagramPainter::largeName(const Node& node) {
    constexpr double mostOnScreen = 11;
    constexpr double leastOnScreen = 5;
    const QRectF room = node.header().adjusted(4, 0, -4, 0);
    QFont font = metrics::font(layout::Font::Name);
    const double widest = font.pixelSize() * room.width() /
                          std::max(QFontMetricsF(font).horizontalAdvance(fromUtf8(node.caption.name)), 1.0);
    if (const double size = std::min({mostOnScreen / zoom_, 0.85 * room.height(), widest});
        size * zoom_ >= leastOnScreen) {
        font.setPixelSize(static_cast<int>(size));
        painter_->setFont(font);
        painter_->setPen(theme().text);
        text(room, Qt::AlignHCenter, node.caption.name);
    }
}

void DiagramPainter::nodeText(const Node& node, double activity) {
    const QRectF header = node.nameRect();
    painter_->setFont(metrics::font(layout::Font::Name));
    painter_->setPen(node.isState() ? mix(theme().text, theme().accent, activity) : theme().muted);
    text(header, Qt::AlignHCenter, node.caption.name);
    if (node.caption.lines.empty()) {
        return;
    }
    painter_->setPen(QPen(mix(theme().border, theme().accent, 0.35 * activity), 1));
    painter_->drawLine(header.bottomLeft() + QPointF(1, 0), header.bottomRight() - QPointF(1, 0));
    painter_->setFont(metrics::font(layout::Font::Code));
    painter_->setPen(theme().muted);
    const QFontMetricsF widths(painter_->font());
    for (std::size_t index = 0; index < node.caption.lines.size(); ++index) {
        const QRectF row = node.lineRect(index);
        text(
            row, Qt::AlignLeft,
            widths.elidedText(fromUtf8(node.caption.lines[index].text), Qt::ElideRight, row.width() + 2).toStdString());
    }
}

} // namespace tickfsm::app
