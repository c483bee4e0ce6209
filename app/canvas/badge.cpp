#include "app/canvas/badge.hpp"

#include "app/canvas/curve.hpp"

#include <QFontMetricsF>
#include <QPainter>

namespace tickfsm::app {

QSizeF Badge::size() const {
    return {QFontMetricsF(font).horizontalAdvance(text) + 14, 18};
}

void Badge::paint(QPainter& painter, QPointF centre) const {
    const QRectF place = centredOn(centre, size());
    painter.setPen(border);
    painter.setBrush(fill);
    painter.drawRoundedRect(place, place.height() / 2, place.height() / 2);
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(place, Qt::AlignCenter, text);
}

} // namespace tickfsm::app
