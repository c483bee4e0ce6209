#include "app/panels/picture.hpp"

#include <QFileInfo>
#include <QPainter>
#include <QRegularExpression>

namespace tickfsm::app {

Picture::Picture(const QString& path) : path_(path) {
    const QFileInfo file(path);
    if (!file.isFile()) {
        return;
    }
    if (file.suffix().compare("svg", Qt::CaseInsensitive) == 0) {
        vector_ = std::make_shared<QSvgRenderer>(path);
        size_ = vector_->isValid() ? vector_->viewBoxF().size() : QSizeF();
    } else if (raster_.load(path)) {
        size_ = raster_.size();
    }
    const QRegularExpression strip("_strip([1-9][0-9]{0,2})$");
    frames_ = std::max(strip.match(file.completeBaseName()).captured(1).toInt(), 1);
}

void Picture::paint(QPainter& painter, const QRectF& area, int frame) const {
    QRectF shown(QPointF(), QSizeF(size_.width() / frames_, size_.height()).scaled(area.size(), Qt::KeepAspectRatio));
    shown.moveCenter(area.center());
    const QRectF strip(shown.topLeft() - QPointF(shown.width() * (frame % frames_), 0),
                       QSizeF(shown.width() * frames_, shown.height()));
    painter.save();
    painter.setClipRect(shown);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (vector_) {
        vector_->render(&painter, strip);
    } else {
        painter.drawImage(strip, raster_);
    }
    painter.restore();
}

} // namespace tickfsm::app
