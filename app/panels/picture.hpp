#pragma once

#include <QImage>
#include <QSvgRenderer>

#include <memory>

class QPainter;

namespace tickfsm::app {

/// A PNG or an SVG. One named like `walk_strip8.png` holds that many frames of an animation, side by side.
class Picture {
public:
    /// A file that cannot be read gives one that is not valid.
    explicit Picture(const QString& path);

    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool isValid() const { return !size_.isEmpty(); }
    [[nodiscard]] int frameCount() const { return frames_; }

    /// As large as fits in `area`.
    void paint(QPainter& painter, const QRectF& area, int frame) const;

private:
    QString path_;
    std::shared_ptr<QSvgRenderer> vector_;
    QImage raster_;
    QSizeF size_;
    int frames_ = 1;
};

} // namespace tickfsm::app
