#include "app/widgets/marks.hpp"

#include "app/widgets/theme.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace tickfsm::app {
namespace {

constexpr double unitRadius = 10;

/// Within a circle of `unitRadius` about the origin.
QPainterPath glyphOf(Mark mark) {
    QPainterPath glyph;
    switch (mark) {
    case Mark::Stay: glyph.addPolygon(QList<QPointF>{{-3.5, 0}, {3.5, 0}}); break;
    case Mark::Accept: glyph.addPolygon(QList<QPointF>{{-4.4, 0.3}, {-1.3, 3.5}, {4.5, -3.3}}); break;
    case Mark::Reject:
        glyph.addPolygon(QList<QPointF>{{-3.6, -3.6}, {3.6, 3.6}});
        glyph.addPolygon(QList<QPointF>{{3.6, -3.6}, {-3.6, 3.6}});
        break;
    case Mark::Redirect:
        glyph.moveTo(-4.2, 4.2);
        glyph.quadTo(-4.2, -1.4, 4.2, -1.4);
        glyph.addPolygon(QList<QPointF>{{1.2, -4.6}, {4.6, -1.4}, {1.2, 1.8}});
        break;
    case Mark::Depends:
        glyph.moveTo(-2.8, -2.4);
        glyph.cubicTo(-2.6, -6, 3.2, -5.8, 3, -2.4);
        glyph.cubicTo(2.9, -0.4, 0, -0.6, 0, 1.6);
        glyph.addEllipse(QPointF(0, 4.8), 0.15, 0.15);
        break;
    case Mark::Warning:
        glyph.addPolygon(QList<QPointF>{{0, -5}, {0, 1}});
        glyph.addEllipse(QPointF(0, 4.8), 0.4, 0.4);
        break;
    }
    return glyph;
}

/// Paints in a square from -10 to 10, with the pen off and the brush set to the colour of text.
class PaintedIcon : public QIconEngine {
public:
    explicit PaintedIcon(std::function<void(QPainter&)> draw) : draw_(std::move(draw)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(mode == QIcon::Disabled ? 0.4 : 1);
        painter->translate(QRectF(rect).center());
        const double scale = std::min(rect.width(), rect.height()) / (2 * unitRadius);
        painter->scale(scale, scale);
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme().text);
        draw_(*painter);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new PaintedIcon(draw_); }

private:
    std::function<void(QPainter&)> draw_;
};

QIcon paintedIcon(std::function<void(QPainter&)> draw) {
    return QIcon(new PaintedIcon(std::move(draw)));
}

} // namespace

Mark tableMark(const model::Structure& structure, StateId from, StateId to) {
    constexpr std::size_t mostCompared = 2000;
    const model::DelegateTable& table = structure.table();
    const std::vector<model::State>& states = structure.states();
    if (table.rules().empty()) {
        return markOf(table.fallback());
    }
    while (states[to].onward != none && !structure.isHistory(to)) {
        to = states[to].onward;
    }
    const auto leavesOf = [&states](StateId state) {
        std::vector<StateId> leaves;
        const StateId end = state != none ? states[state].end : nextId(states);
        for (StateId each = state != none ? state : 0; each < end && leaves.size() <= mostCompared; ++each) {
            if (states[each].isLeaf()) {
                leaves.push_back(each);
            }
        }
        return leaves;
    };
    std::optional<Mark> common;
    std::size_t compared = 0;
    // A history can lead to any leaf of its parent.
    const std::vector<StateId> targets = leavesOf(structure.isHistory(to) ? states[to].parent : to);
    for (const StateId old : leavesOf(from)) {
        for (const StateId next : targets) {
            const model::Ruling ruling = structure.rulingOn(old, next);
            const Mark mark = markOf(ruling.decision.verdict);
            if (ruling.rule != table.nextRule(old, next) || std::exchange(common, mark).value_or(mark) != mark ||
                ++compared > mostCompared) {
                return Mark::Depends;
            }
        }
    }
    return common.value_or(Mark::Stay);
}

QColor colourOf(Mark mark) {
    switch (mark) {
    case Mark::Accept: return theme().accept;
    case Mark::Reject: return theme().reject;
    case Mark::Redirect:
    case Mark::Warning: return theme().redirect;
    default: return theme().muted;
    }
}

void paintMark(QPainter& painter, Mark mark, QPointF centre, double radius, double fill) {
    const QColor colour = colourOf(mark);
    painter.save();
    painter.translate(centre);
    painter.scale(radius / unitRadius, radius / unitRadius);
    painter.setPen(QPen(colour, 1.6));
    painter.setBrush(mix(theme().surface, colour, fill));
    painter.drawEllipse(QPointF(), unitRadius, unitRadius);
    painter.strokePath(glyphOf(mark),
                       QPen(fill < 0.5 ? colour : theme().onAccent, 1.9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.restore();
}

QIcon iconOf(Mark mark) {
    return paintedIcon([mark](QPainter& painter) { paintMark(painter, mark, {}, 9); });
}

QIcon playIcon() {
    return paintedIcon([](QPainter& painter) { painter.drawPolygon(QList<QPointF>{{-6, -7}, {6, 0}, {-6, 7}}); });
}

QIcon pauseIcon() {
    return paintedIcon([](QPainter& painter) {
        painter.drawRoundedRect(QRectF(-6, -6.5, 4, 13), 1, 1);
        painter.drawRoundedRect(QRectF(1, -6.5, 4, 13), 1, 1);
    });
}

QIcon swatchIcon(const QColor& colour) {
    return paintedIcon([colour](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(), 7, 7);
    });
}

QIcon stateIcon(bool isActive) {
    return paintedIcon([isActive](QPainter& painter) {
        painter.setPen(QPen(isActive ? theme().accent : theme().line, 1.5));
        painter.setBrush(isActive ? QBrush(theme().accent) : Qt::NoBrush);
        painter.drawEllipse(QPointF(), 4.5, 4.5);
    });
}

} // namespace tickfsm::app
