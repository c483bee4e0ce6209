#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace tickfsm::app {

/// The time that playing and animation go by. Tests put in one that they move themselves.
class Clock : public QObject {
    Q_OBJECT

public:
    /// In milliseconds.
    [[nodiscard]] virtual double now() const = 0;
    /// Asks for one `frame`. Nothing runs while nobody asks.
    virtual void requestFrame() = 0;

signals:
    void frame();
};

class SystemClock final : public Clock {
public:
    SystemClock() {
        elapsed_.start();
        timer_.setSingleShot(true);
        timer_.setTimerType(Qt::PreciseTimer);
        connect(&timer_, &QTimer::timeout, this, &Clock::frame);
    }

    [[nodiscard]] double now() const override { return static_cast<double>(elapsed_.nsecsElapsed()) / 1e6; }

    void requestFrame() override {
        if (!timer_.isActive()) {
            timer_.start(frameInterval);
        }
    }

private:
    static constexpr int frameInterval = 15;

    QElapsedTimer elapsed_;
    QTimer timer_;
};

} // namespace tickfsm::app
