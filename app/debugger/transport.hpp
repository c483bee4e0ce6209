#pragma once

#include "app/debugger/clock.hpp"
#include "app/debugger/run.hpp"

#include <array>
#include <limits>

namespace tickfsm::app {

/// Play, pause and speed: ticks the run as the clock goes.
class Transport : public QObject {
    Q_OBJECT

public:
    /// At speed 1 there is one tick a second, which leaves time to watch each.
    static constexpr std::array speeds{
        0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 100.0, 1000.0, std::numeric_limits<double>::infinity()};
    static constexpr int normalSpeed = 2;

    Transport(Run& run, Clock& clock);

    [[nodiscard]] bool isPlaying() const { return playing_; }
    void setPlaying(bool playing);
    /// Plays at full speed until the goal or a breakpoint is met, or it is paused.
    void runUntil(const Breakpoint& goal);

    /// Plays the recorded inputs from here to their end, fast enough for that to take a few seconds at most.
    void playHistory();

    [[nodiscard]] double speed() const {
        return run_->hasGoal() ? speeds.back()
                               : std::max(historySpeed_, speeds.at(static_cast<std::size_t>(speedIndex_)));
    }
    [[nodiscard]] int speedIndex() const { return speedIndex_; }
    void setSpeedIndex(int index);

signals:
    void changed();

private:
    void advance();
    void stepThroughHistory(std::size_t inputs);

    Run* run_;
    Clock* clock_;
    bool playing_ = false;
    int speedIndex_ = normalSpeed;
    /// 0 unless it is the history that is playing.
    double historySpeed_ = 0;
    bool isSkipping_ = false;
    double lastFrame_ = 0;
    double ticksDue_ = 0;
};

} // namespace tickfsm::app
