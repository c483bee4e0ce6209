#pragma once

#include "app/debugger/clock.hpp"
#include "app/debugger/transport.hpp"

#include <deque>
#include <unordered_map>

namespace tickfsm::app {

/// What is on screen at this instant, a little behind the machine, which never waits for it.
class Playback : public QObject {
    Q_OBJECT

public:
    /// A proposal plays in three beats, and its verdict then stays up until something else happens.
    enum class Beat : std::uint8_t { Propose, Decide, Move, Rest };

    struct Proposal {
        Key transition = Key::None;
        Key from = Key::None;
        Key proposed = Key::None;
        Key to = Key::None;
        Verdict verdict = Verdict::Unchanged;
        /// It stops at its gate until the user answers.
        bool isQuestion = false;
        QString headline{};
        QStringList details{};
    };

    /// What is left of a transition taken at high speed.
    struct Trail {
        Verdict verdict = Verdict::Unchanged;
        double takenAt = 0;
    };

    Playback(const Run& run, const Transport& transport, Clock& clock);

    void setAnimated(bool animated) { animated_ = animated; }
    [[nodiscard]] bool isAnimated() const { return animated_; }
    /// Takes down a verdict that is at rest.
    void dismiss();

    /// Null if none is showing.
    [[nodiscard]] const Proposal* proposal() const { return queue_.empty() ? nullptr : &queue_.front(); }
    [[nodiscard]] Beat beat() const { return beat_; }
    /// Through the beat, from 0 to 1.
    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] bool waitsAtGate() const {
        return !queue_.empty() && queue_.front().isQuestion && beat_ == Beat::Decide;
    }

    /// The state that looks active. It changes with the third beat.
    [[nodiscard]] Key shownState() const;

    [[nodiscard]] const std::unordered_map<Key, Trail>& trails() const { return trails_; }
    /// From 1 down to 0.
    [[nodiscard]] double strengthOf(const Trail& trail) const;

signals:
    void changed();

private:
    [[nodiscard]] bool isMoving() const;
    void show(const Moment& moment, std::optional<std::size_t> resumed);
    void advance();

    const Run* run_;
    const Transport* transport_;
    Clock* clock_;
    bool animated_ = true;

    std::deque<Proposal> queue_;
    /// When the first of the queue began, and how long each takes.
    double began_ = 0;
    double duration_ = 0;
    Beat beat_ = Beat::Rest;
    double progress_ = 1;
    std::unordered_map<Key, Trail> trails_;
};

} // namespace tickfsm::app
