#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tickfsm::app {

/// A button for each event. Those that the active state reacts to stand out.
class InputsPanel : public QWidget {
public:
    explicit InputsPanel(Session& session);

private:
    void refill();
    void setEvents(std::vector<std::string> events);
    void markLive();

    Session* session_;
    QGridLayout* grid_;
    QLabel* note_;
    std::vector<std::string> events_;
    QList<QWidget*> buttons_;
};

} // namespace tickfsm::app
