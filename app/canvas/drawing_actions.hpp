#pragma once

#include "app/canvas/scene.hpp"
#include "app/debugger/session.hpp"

#include <QAction>
#include <QMenu>

namespace tickfsm::app {

/// The commands on the selection, for the Chart menu and the canvas's own. With these the mouse is never needed.
class DrawingActions : public QObject {
    Q_OBJECT

public:
    DrawingActions(Session& session, Scene& scene, QWidget* canvas);

    void addToMenuBar(QMenu& chartMenu) const;
    /// Only what applies. `point` is where in the scene a new state would go.
    void addToContextMenu(QMenu& menu, QPointF point) const;
    [[nodiscard]] QAction* forceAction() const { return force_; }

signals:
    void renameRequested(tickfsm::Key element);

private:
    void fillConnectMenu(QMenu& menu);
    void selectNeighbour(int step);
    void selectAll();
    void enable();

    Session* session_;
    Scene* scene_;
    QAction* addState_;
    QAction* rename_;
    QAction* makeInitial_;
    QAction* force_;
    QAction* remove_;
    QAction* next_;
    QAction* previous_;
    QAction* selectAll_;
    QMenu* connectTo_;
    QMenu* verdict_;
};

} // namespace tickfsm::app
