#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QLabel;
class QListWidget;

namespace tickfsm::app {

/// The scenarios beside the chart, with their results. They run, and the canvas shows coverage, while it is in view.
class TestsPanel : public QWidget {
public:
    explicit TestsPanel(Session& session);

private:
    void refill();
    [[nodiscard]] QString summary() const;

    Session* session_;
    TestRun* tests_;
    QLabel* summary_;
    QListWidget* list_;
};

} // namespace tickfsm::app
