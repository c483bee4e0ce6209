#pragma once

#include "app/debugger/watching.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace tickfsm::app {

/// Says which machine of a real program the tab shows. It is hidden for a simulation.
class WatchBanner : public QFrame {
    Q_OBJECT

public:
    explicit WatchBanner(Watching& watching);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Watching* watching_;
    QLabel* text_;
    QPushButton* machines_;
    QPushButton* stop_;
};

} // namespace tickfsm::app
