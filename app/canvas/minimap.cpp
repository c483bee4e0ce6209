#include "app/canvas/minimap.hpp"

#include "app/widgets/theme.hpp"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

namespace tickfsm::app {

Minimap::Minimap(Session& session, Scene& scene, QWidget* canvas)
    : QWidget(canvas), session_(&session), scene_(&scene) {
    setAccessibleName(tr("Minimap"));
    setFixedSize(164, 108);
    setCursor(Qt::PointingHandCursor);
    hide();
    const auto measure = [this] {
        map_ = {};
        bounds_ = {};
        for (const Node& node : scene_->diagram().nodes) {
            bounds_ |= node.parent == none ? node.rect : QRectF();
        }
        camera_.fit(bounds_, grown(rect(), -8));
    };
    connect(scene_, &Scene::redrawn, this, measure);
    connect(scene_, &Scene::changed, this, &Minimap::follow);
    measure();
}

void Minimap::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        map_ = {};
    }
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (map_.isNull() || map_.devicePixelRatio() != devicePixelRatio()) {
        paintMap();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, map_);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Key state : session_->playback.shownStates()) {
        if (const Node* node = scene_->diagram().node(state); node != nullptr && !node->isParent()) {
            painter.fillRect(grown(camera_.toView(node->rect), 1), theme().accent);
        }
    }
    const QRectF view = camera_.toView(scene_->visible());
    painter.setPen(QPen(theme().accent, 1.2));
    painter.setBrush(faded(theme().accent, 0.1));
    painter.drawRoundedRect(centredOn(view.center(), view.size().expandedTo({5, 4})) & grown(rect(), -2), 2, 2);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    scene_->centreOn(nearestIn(bounds_, camera_.toScene(event->position())));
}

/// It stays while it is being dragged.
void Minimap::follow() {
    const bool isHeld = isVisible() && underMouse() && QGuiApplication::mouseButtons() != Qt::NoButton;
    setVisible(isHeld || (!bounds_.isNull() && !grown(scene_->visible(), 40).contains(bounds_)));
    update();
}

void Minimap::paintMap() {
    map_ = QImage(size() * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
    map_.setDevicePixelRatio(devicePixelRatio());
    map_.fill(Qt::transparent);
    QPainter painter(&map_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().surface);
    painter.drawRoundedRect(grown(rect(), -0.5), 8, 8);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QColor plain = mix(theme().surface, theme().line, 0.6);
    for (const Node& node : scene_->diagram().nodes) {
        if (const QRect box = camera_.toView(node.rect).toRect(); node.isShown()) {
            const QColor colour = node.hasProblem ? theme().reject : plain;
            painter.fillRect(QRect(box.topLeft(), box.size().expandedTo({1, 1})),
                             node.isParent() ? faded(colour, 0.25) : colour);
        }
    }
}

} // namespace tickfsm::app
