#pragma once

#include "app/debugger/session.hpp"

#include <QPointer>
#include <QWidget>

class QLabel;
class QListWidget;

namespace tickfsm::app {

/// The scenarios beside the chart, with their results. They run, and the canvas shows coverage, while it is in view.
class TestsPanel : public QWidget {
public:
    explicit TestsPanel(Session& session);
    ~TestsPanel() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refill();
    [[nodiscard]] QString summary() const;

    Session* session_;
    QPointer<TestRun> tests_;
    QLabel* summary_;
    QListWidget* list_;
};

} // namespace tickfsm::app
