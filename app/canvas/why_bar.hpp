#pragma once

#include "app/canvas/scene.hpp"
#include "app/debugger/session.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace tickfsm::app {

/// Why the selected transition fired or did not, at the moment that the window shows.
class WhyBar : public QFrame {
public:
    WhyBar(Session& session, Scene& scene, QWidget* canvas);

private:
    void follow();
    void explain(Key transition);
    void offer(const QString& text, std::function<void()> go);
    void place();

    Session* session_;
    Scene* scene_;
    QLabel* moment_;
    QLabel* sentence_;
    QPushButton* link_;
    std::function<void()> go_;
};

} // namespace tickfsm::app
