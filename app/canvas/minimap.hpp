#pragma once

#include "app/canvas/scene.hpp"

#include <QImage>
#include <QWidget>

namespace tickfsm::app {

/// The whole chart in a corner of the canvas, while some of it is out of view. A click or a drag goes there.
class Minimap : public QWidget {
public:
    Minimap(Session& session, Scene& scene, QWidget* canvas);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { follow(); }

private:
    void follow();
    void paintMap();

    const Session* session_;
    Scene* scene_;
    /// Of the states. Edges may stray a little outside the view without the map appearing.
    QRectF bounds_;
    Camera camera_;
    /// Null once it is stale.
    QImage map_;
};

} // namespace tickfsm::app
