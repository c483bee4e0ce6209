// The small bars that float over the canvas.
#pragma once

#include "app/canvas/scene.hpp"
#include "app/debugger/session.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace tickfsm::app {

class ZoomBar : public QFrame {
public:
    ZoomBar(Scene& scene, QWidget* canvas);
};

/// Accept, Reject and Redirect, at the gate of a proposal that waits for the user.
class AskBar : public QFrame {
public:
    AskBar(Session& session, Scene& scene, QWidget* canvas);

private:
    void follow();

    Session* session_;
    Scene* scene_;
    QLabel* question_;
    QPushButton* accept_;
};

} // namespace tickfsm::app
