#pragma once

#include "app/debugger/clock.hpp"
#include "app/debugger/transport.hpp"

#include <cmath>
#include <deque>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace tickfsm::app {

/// What is on screen at this instant, a little behind the machine, which never waits for it.
class Playback : public QObject {
    Q_OBJECT

public:
    /// The proposals of one microstep play together in three beats. Their verdicts then stay up until something else
    /// happens.
    enum class Beat : std::uint8_t { Propose, Decide, Move, Rest };
    using States = std::unordered_set<Key>;

    struct Proposal {
        Key transition = Key::None;
        /// Its cell of the delegate table.
        Key from = Key::None;
        Key proposed = Key::None;
        /// Where a redirect goes.
        Key target = Key::None;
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
    /// Takes down verdicts that are at rest.
    void dismiss();

    /// A question is the last of them.
    [[nodiscard]] std::span<const Proposal> proposals() const;
    [[nodiscard]] Beat beat() const { return beat_; }
    /// Through the beat, from 0 to 1.
    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] bool waitsAtGate() const { return isQuestion() && beat_ == Beat::Decide; }

    /// The states that look active, with their ancestors. They change with the third beat.
    [[nodiscard]] const States& shownStates() const;
    /// Those that looked active until then.
    [[nodiscard]] const States& formerStates() const { return queue_.empty() ? active_ : queue_.front().before; }

    [[nodiscard]] const std::unordered_map<Key, Trail>& trails() const { return trails_; }
    /// From 1 down to 0.
    [[nodiscard]] double strengthOf(const Trail& trail) const;

signals:
    void changed();

private:
    struct Wave {
        std::vector<Proposal> proposals{};
        States before{};
        States after{};
    };

    [[nodiscard]] bool isQuestion() const { return !queue_.empty() && queue_.front().proposals.back().isQuestion; }
    [[nodiscard]] bool isMoving() const;
    void show(const Moment& moment, std::optional<std::size_t> resumed);
    void showAtRest(const Moment& moment);
    /// Of the outcomes from `begin` to `end`, the last few microsteps.
    void queueWaves(const Moment& moment, std::size_t begin, std::size_t end);
    void advance();

    const Run* run_;
    const Transport* transport_;
    Clock* clock_;
    bool animated_ = true;

    States active_;
    std::deque<Wave> queue_;
    /// When the first of the queue began, and how long each takes.
    double began_ = 0;
    double duration_ = 0;
    double lastShown_ = -HUGE_VAL;
    Beat beat_ = Beat::Rest;
    double progress_ = 1;
    std::unordered_map<Key, Trail> trails_;
};

} // namespace tickfsm::app
