#pragma once

#include "app/debugger/session.hpp"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace tickfsm::app {

/// What the machine is doing, what has just happened, and how large the chart is.
class StatusBar : public QStatusBar {
public:
    StatusBar();

    void turnTo(const Session& session);

    /// Stays for a few seconds.
    void note(const QString& text);
    /// Stays until the next, whenever there is no note.
    void hint(const QString& text);

private:
    void refresh();
    [[nodiscard]] QString describeRun() const;

    const Session* session_ = nullptr;
    std::unique_ptr<QObject> following_;
    QLabel* run_;
    QLabel* message_;
    QLabel* size_;
    QString note_;
    /// Why the run last stopped, which holds only until it moves.
    QString stop_;
    QString hint_;
    QTimer noteTimer_;
};

} // namespace tickfsm::app
