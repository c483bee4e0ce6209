#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace tickfsm::app {

/// The breakpoints, and beside them the watch expressions with their values.
class WatchPanel : public QWidget {
public:
    explicit WatchPanel(Session& session);

private:
    void refill();
    QWidget* breakpointRow(std::size_t index);
    void addWatch(std::size_t index);
    void showValues() const;

    Session* session_;
    QVBoxLayout* breakpoints_;
    QVBoxLayout* watches_;
    /// Of the run's program.
    ProgramPtr watchedIn_;
    std::vector<std::pair<sim::Watch, QLabel*>> values_;
};

} // namespace tickfsm::app
