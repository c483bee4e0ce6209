#pragma once

#include "app/canvas/drawing_actions.hpp"
#include "app/canvas/hit.hpp"
#include "app/canvas/scene.hpp"
#include "app/canvas/tools.hpp"
#include "app/debugger/session.hpp"

#include <QPixmap>
#include <QWidget>

#include <memory>
#include <optional>

namespace tickfsm::app {

class InlineEditor;

/// The widget in which the chart is drawn, edited and watched. Painting is in canvas_paint.cpp.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Session& session);
    ~Canvas() override;

    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] const DrawingActions& drawingActions() const { return actions_; }

signals:
    void painted();
    /// What can be done with the thing under the pointer.
    void hinted(const QString& hint);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// A button that is down. It becomes a drag, with a tool, once the pointer has moved far enough.
    struct Press {
        Qt::MouseButton button;
        QPointF position;
        Hit hit;
    };

    [[nodiscard]] Hit hitAt(QPointF position) const;
    void selectOnPress(const Hit& hit, Qt::KeyboardModifiers modifiers);
    void click(const Press& press, Qt::KeyboardModifiers modifiers);
    void hover(const Hit& hit);
    void nudge(QPointF direction, Qt::KeyboardModifiers modifiers);
    void endDrag();
    void openContextMenu(QPointF position);

    void paintAtRest();
    void paintSelection(DiagramPainter& painter) const;
    void paintHover(DiagramPainter& painter) const;
    void paintInvitation(QPainter& painter) const;

    Session* session_;
    Scene scene_;
    DrawingActions actions_;
    InlineEditor* editor_;
    QWidget* zoomBar_;
    QWidget* minimap_;

    std::optional<Press> press_;
    std::unique_ptr<Tool> tool_;
    Hit hovered_;
    QPointF pointer_;
    /// The diagram at rest, so that a frame of animation costs the same however large the chart is.
    QPixmap atRest_;
    bool atRestIsStale_ = true;
};

} // namespace tickfsm::app
