#include "app/canvas/analysis_painter.hpp"
#include "app/canvas/bubble.hpp"
#include "app/canvas/canvas.hpp"
#include "app/canvas/debug_painter.hpp"
#include "app/canvas/playback_painter.hpp"
#include "app/widgets/theme.hpp"

#include <QPainter>

namespace tickfsm::app {
namespace {

void paintHandle(DiagramPainter& painter, QPointF centre) {
    painter.dot(centre, 4.5 * painter.legibleScale(), theme().surface,
                QPen(theme().accent, 2 * painter.legibleScale()));
}

} // namespace

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    if (atRestIsStale_ || atRest_.devicePixelRatio() != devicePixelRatio()) {
        paintAtRest();
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, atRest_);
    {
        DiagramPainter parts(painter, scene_.shown(), scene_.camera());
        paintHover(parts);
        paintPlayback(parts, session_->playback);
        paintHeat(parts, session_->simulation, scene_.visible());
        paintSelection(parts);
        paintFindings(parts, session_->checking, scene_.visible());
        paintDebugMarks(parts, *session_, scene_.visible());
        if (tool_) {
            tool_->paint(parts);
        }
    }
    paintBubbles(painter, session_->playback, scene_.shown(), scene_.camera(), rect());
    paintDelayedSends(painter, session_->run, rect());
    emit painted();
}

void Canvas::paintAtRest() {
    atRestIsStale_ = false;
    if (const QSize pixels = size() * devicePixelRatio(); atRest_.size() != pixels) {
        atRest_ = QPixmap(pixels);
    }
    atRest_.setDevicePixelRatio(devicePixelRatio());
    atRest_.fill(theme().canvas);
    QPainter painter(&atRest_);
    DiagramPainter(painter, scene_.shown(), scene_.camera()).atRest(scene_.visible());
    if (scene_.diagram().nodes.empty()) {
        paintInvitation(painter);
    }
}

void Canvas::paintSelection(DiagramPainter& painter) const {
    constexpr std::size_t mostOutlined = 150;
    const Diagram& diagram = painter.diagram();
    const std::vector<Key>& selected = session_->document.selection().elements;
    const auto playing = session_->playback.proposals();
    const QRectF visible = scene_.visible();
    const QPen pen(theme().accent, 1.5 * painter.legibleScale(), Qt::DashLine);
    for (const Key key : selected) {
        const Node* node = diagram.node(key);
        const Edge* edge = diagram.edge(key);
        if (selected.size() > mostOutlined) {
            const QRectF place = grown(diagram.placeOf(key), 4) & visible;
            painter.painter().fillRect(place, faded(theme().accent, 0.25));
        } else if (edge != nullptr) {
            if (std::ranges::find(playing, key, &Playback::Proposal::transition) == playing.end()) {
                painter.highlight(*edge, edge->hasProblem ? theme().reject : theme().accent, 2.4);
                painter.outline(edge->label.adjusted(-5, -2, 5, 2), 5, pen);
            }
            paintHandle(painter, edge->curve.at(0));
        } else if (node != nullptr && node->key == key) {
            // Dashes around a state that is many screens wide would take long.
            painter.outline(grown(node->rect, 8) & grown(visible, 40), metrics::cornerRadius + 8, pen);
            if (const std::optional<QPointF> corner = cornerOf(*node); corner && selected.size() == 1) {
                paintHandle(painter, *corner);
            }
        } else if (node != nullptr) {
            painter.outline(diagram.placeOf(key).adjusted(-5, 0, 5, 0), 5, pen);
        }
    }
    if (!tool_ && hovered_.part == Hit::Part::Rim) {
        paintHandle(painter, onBorder(diagram.node(hovered_.key)->rect, pointer_));
    }
}

void Canvas::paintHover(DiagramPainter& painter) const {
    if (tool_) {
        return;
    }
    if (const Edge* edge = painter.diagram().edge(hovered_.key)) {
        if (hovered_.part == Hit::Part::Gate) {
            painter.dot(edge->gatePoint, metrics::gateRadius + 6, faded(colourOf(edge->gate), 0.2));
        }
        painter.highlight(*edge, mix(theme().line, theme().text, 0.4), 2.2);
    } else if (const Node* node = painter.diagram().node(hovered_.key); node != nullptr && node->connects()) {
        // The band from which a transition can be dragged.
        const double opacity = hovered_.part == Hit::Part::Rim ? 0.3 : 0.12;
        painter.outline(grown(node->rect, 3), metrics::cornerRadius + 3, QPen(faded(theme().accent, opacity), 6));
    }
}

void Canvas::paintInvitation(QPainter& painter) const {
    painter.setPen(theme().text);
    painter.setFont(textFont(17, QFont::DemiBold));
    painter.drawText(rect().translated(0, -16), Qt::AlignCenter, tr("Double-click to add a state"));
    painter.setPen(theme().muted);
    painter.setFont(textFont(13));
    painter.drawText(rect().translated(0, 14), Qt::AlignCenter, tr("Then drag from its rim to add the next one."));
}

} // namespace tickfsm::app
