#include "app/debugger/transport.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::app {

/// At full speed, the rest of each frame is left for painting.
constexpr std::chrono::milliseconds longestTicking{5};
constexpr double mostTicksPerFrame = 100'000;

Transport::Transport(Run& run, Clock& clock) : run_(&run), clock_(&clock) {
    connect(clock_, &Clock::frame, this, &Transport::advance);
    connect(run_, &Run::stopped, this, [this] { setPlaying(false); });
    connect(run_, &Run::visited, this, [this] { setPlaying(playing_ && isSkipping_); });
    connect(run_, &Run::changed, this, [this] { setPlaying(playing_); });
}

void Transport::setPlaying(bool playing) {
    playing = playing && run_->canRun() && !run_->isRemote() && !run_->isDone();
    if (!playing) {
        run_->setGoal({});
        historySpeed_ = 0;
    }
    if (playing == playing_) {
        return;
    }
    playing_ = playing;
    lastFrame_ = clock_->now();
    ticksDue_ = 1;
    emit changed();
    advance();
}

void Transport::runUntil(const Breakpoint& goal) {
    run_->setGoal(goal);
    setPlaying(true);
}

void Transport::playHistory() {
    constexpr double mostSeconds = 6;
    if (run_->isInPast()) {
        historySpeed_ = std::ceil(static_cast<double>(run_->history().end() - 1 - run_->step()) / mostSeconds);
        setPlaying(true);
    }
}

void Transport::stepThroughHistory(std::size_t inputs) {
    if (inputs > 1) {
        isSkipping_ = true;
        run_->goTo(std::min(run_->step() + inputs, run_->history().end() - 1) - 1);
        isSkipping_ = false;
    }
    run_->forward();
    setPlaying(playing_ && run_->isInPast());
}

void Transport::setSpeedIndex(int index) {
    speedIndex_ = std::clamp(index, 0, static_cast<int>(speeds.size()) - 1);
    emit changed();
}

void Transport::advance() {
    if (!playing_) {
        return;
    }
    clock_->requestFrame();
    // After a stall, such as a dialog or a suspend, carry on rather than catch up.
    constexpr double longestFrame = 250;
    const double now = clock_->now();
    const double elapsed = std::min(now - std::exchange(lastFrame_, now), longestFrame);
    const double gained = speed() == speeds.back() ? mostTicksPerFrame : elapsed * speed() / 1000;
    ticksDue_ = run_->takesInput() ? ticksDue_ + gained : 0;
    if (const auto ticks = static_cast<std::size_t>(ticksDue_); ticks > 0) {
        ticksDue_ -= static_cast<double>(ticks);
        if (historySpeed_ > 0) {
            stepThroughHistory(ticks);
            return;
        }
        run_->tick(ticks, speed() == speeds.back() ? QDeadlineTimer(longestTicking, Qt::PreciseTimer)
                                                   : QDeadlineTimer::Forever);
    }
}

} // namespace tickfsm::app
