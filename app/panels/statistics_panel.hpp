#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QMenu;

namespace tickfsm::app {

/// What many runs of the chart come to. They are made, and the canvas shows them as heat, while it is in view.
class StatisticsPanel : public QWidget {
public:
    explicit StatisticsPanel(Session& session);

private:
    QWidget* makeControls(QWidget* tables);
    void addSaving(QMenu& menu);
    [[nodiscard]] QString remark() const;

    Session* session_;
    Simulation* simulation_;
};

} // namespace tickfsm::app
