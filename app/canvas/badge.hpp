#pragma once

#include <QFont>
#include <QPen>

class QPainter;

namespace tickfsm::app {

/// A few words in a pill, such as a countdown or a state's share of the time.
struct Badge {
    QString text;
    QFont font;
    QColor ink;
    QColor fill;
    QPen border;

    [[nodiscard]] QSizeF size() const;
    void paint(QPainter& painter, QPointF centre) const;
};

} // namespace tickfsm::app
