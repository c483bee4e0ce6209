#include "app/debugger/transport.hpp"

#include <algorithm>

namespace tickfsm::app {

Transport::Transport(Run& run, Clock& clock) : run_(&run), clock_(&clock) {
    connect(clock_, &Clock::frame, this, &Transport::advance);
    connect(run_, &Run::faulted, this, [this] { setPlaying(false); });
    connect(run_, &Run::changed, this, [this] { setPlaying(playing_); });
}

void Transport::setPlaying(bool playing) {
    playing = playing && run_->canRun() && !run_->isDone();
    if (playing == playing_) {
        return;
    }
    playing_ = playing;
    lastFrame_ = clock_->now();
    ticksDue_ = 1;
    emit changed();
    advance();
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
    ticksDue_ = run_->takesInput() ? ticksDue_ + (elapsed * speed() / 1000) : 0;
    if (const int ticks = static_cast<int>(ticksDue_); ticks > 0) {
        ticksDue_ -= ticks;
        run_->tick(ticks);
    }
}

} // namespace tickfsm::app
