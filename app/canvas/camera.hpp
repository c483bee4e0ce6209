#pragma once

#include <QRectF>
#include <QTransform>

#include <algorithm>

namespace tickfsm::app {

/// Which part of the diagram is in view. *Scene* coordinates are the chart's, and *view* ones the widget's.
class Camera {
public:
    [[nodiscard]] double zoom() const { return zoom_; }
    [[nodiscard]] QTransform transform() const { return {zoom_, 0, 0, zoom_, origin_.x(), origin_.y()}; }
    [[nodiscard]] QPointF toScene(QPointF view) const { return (view - origin_) / zoom_; }
    [[nodiscard]] QRectF toScene(const QRectF& view) const { return {toScene(view.topLeft()), view.size() / zoom_}; }
    [[nodiscard]] QPointF toView(QPointF scene) const { return scene * zoom_ + origin_; }
    [[nodiscard]] QRectF toView(const QRectF& scene) const { return {toView(scene.topLeft()), scene.size() * zoom_}; }

    void pan(QPointF viewDistance) { origin_ += viewDistance; }

    /// What is at `view` stays there.
    void zoomAt(QPointF view, double zoom) {
        const QPointF fixed = toScene(view);
        zoom_ = std::clamp(zoom, leastZoom, mostZoom);
        origin_ = view - fixed * zoom_;
    }

    void fit(const QRectF& scene, const QRectF& view) {
        const double fitting =
            scene.isEmpty() ? 1 : std::min(view.width() / scene.width(), view.height() / scene.height());
        zoom_ = std::clamp(fitting, leastZoom, 1.0);
        origin_ = view.center() - scene.center() * zoom_;
    }

    [[nodiscard]] Camera towards(const Camera& other, double share) const {
        Camera between;
        between.zoom_ = zoom_ + ((other.zoom_ - zoom_) * share);
        between.origin_ = origin_ + (other.origin_ - origin_) * share;
        return between;
    }

private:
    static constexpr double leastZoom = 0.0005;
    static constexpr double mostZoom = 4;

    double zoom_ = 1;
    QPointF origin_;
};

} // namespace tickfsm::app
