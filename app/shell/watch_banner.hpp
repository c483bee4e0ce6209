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
    WatchBanner(Watching& watching, Run& run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] bool isBehind() const;
    void refresh();

    Watching* watching_;
    const Run* run_;
    QLabel* text_;
    QPushButton* machines_;
    QPushButton* latest_;
    QPushButton* stop_;
};

} // namespace tickfsm::app
