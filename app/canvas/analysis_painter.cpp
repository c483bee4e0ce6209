#include "app/canvas/analysis_painter.hpp"

#include "app/canvas/badge.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"

namespace tickfsm::app {
namespace {

/// More would slow each frame.
constexpr std::size_t mostInDetail = 200;

QColor heatColour(double heat) {
    return mix(theme().redirect, theme().reject, heat);
}

/// The text under it keeps its contrast.
void tint(DiagramPainter& painter, const QRectF& state, double heat) {
    const bool isLight = theme().surface.lightness() > theme().text.lightness();
    painter.painter().setCompositionMode(isLight ? QPainter::CompositionMode_Multiply
                                                 : QPainter::CompositionMode_Screen);
    painter.outline(state, metrics::cornerRadius, Qt::NoPen, faded(heatColour(heat), 0.04 + (0.26 * heat)));
    painter.painter().setCompositionMode(QPainter::CompositionMode_SourceOver);
}

void paintShare(QPainter& painter, const QRectF& state, const QString& text, const QColor& colour) {
    const Badge badge{text, textFont(11, QFont::DemiBold), theme().text, theme().surface, QPen(colour, 1.2)};
    badge.paint(painter, state.bottomRight() - QPointF((badge.size().width() / 2) + 8, -5));
}

void paintStates(DiagramPainter& painter, const analysis::Table& table, const QRectF& visible) {
    std::vector<std::pair<const Node*, double>> inView;
    double hottest = 0;
    for (const analysis::Table::Row& row : table.rows) {
        if (const Node* node = painter.diagram().node(row.key); node != nullptr && node->key == row.key) {
            hottest = std::max(hottest, node->isParent() ? 0 : row.bar);
            if (node->rect.intersects(visible)) {
                inView.emplace_back(node, row.bar);
            }
        }
    }
    for (const auto& [node, share] : inView) {
        const double heat = hottest > 0 ? std::min(share / hottest, 1.0) : 0;
        if (!node->isParent() && share > 0) {
            inView.size() <= mostInDetail
                ? tint(painter, node->rect, heat)
                : painter.painter().fillRect(node->rect, faded(heatColour(heat), 0.2 + (0.6 * heat)));
        }
        if (inView.size() <= mostInDetail && painter.legibleScale() < 2) {
            paintShare(painter.painter(), node->rect, fromUtf8(table.columns.front().print(share)),
                       share > 0 ? heatColour(heat) : theme().line);
        }
    }
}

void paintEdges(DiagramPainter& painter, const analysis::Table& table, const QRectF& visible) {
    std::vector<std::pair<double, const Edge*>> inView;
    for (const analysis::Table::Row& row : table.rows) {
        if (const Edge* edge = row.bar > 0 ? painter.diagram().edge(row.key) : nullptr;
            edge != nullptr && edge->bounds.intersects(visible)) {
            inView.emplace_back(row.bar, edge);
        }
    }
    const auto shown = inView.begin() + static_cast<std::ptrdiff_t>(std::min(inView.size(), mostInDetail));
    std::ranges::nth_element(inView, shown, std::greater());
    for (const auto& [heat, edge] : std::span(inView.begin(), shown)) {
        painter.painter().strokePath(edge->curve.path(), roundPen(faded(heatColour(heat), 0.35), 3 + (11 * heat)));
        painter.gate(*edge);
    }
}

} // namespace

void paintHeat(DiagramPainter& painter, const Simulation& simulation, const QRectF& visible) {
    if (const auto& outcome = simulation.outcome()) {
        const auto& [states, transitions, rules] = outcome->tables;
        paintEdges(painter, transitions, visible);
        paintStates(painter, states, visible);
    }
}

void paintFindings(DiagramPainter& painter, const Checking& checking, const QRectF& visible) {
    const Diagram& diagram = painter.diagram();
    std::size_t painted = 0;
    for (const analysis::Finding& finding : checking.findings()) {
        const Edge* edge = diagram.edge(finding.element);
        const QRectF place = diagram.placeOf(finding.element);
        const Node* node = edge == nullptr ? diagram.node(finding.element) : nullptr;
        QPointF centre = node != nullptr && place == node->rect ? place.topRight() + QPointF(-3, 3)
                                                                : QPointF(place.right() + 10, place.center().y());
        centre = edge != nullptr ? edge->curve.at(edge->gateAt + (0.62 * (1 - edge->gateAt))) : centre;
        if ((edge != nullptr || node != nullptr) && visible.contains(centre) && ++painted <= mostInDetail) {
            paintMark(painter.painter(), Mark::Warning, centre, 7.5 * std::min(painter.legibleScale(), 3.0), 1);
        }
    }
}

} // namespace tickfsm::app
