#include "app/debugger/playback.hpp"

#include "app/document/qt_text.hpp"
#include "core/sim/wording.hpp"

#include <algorithm>

namespace tickfsm::app {
namespace {

constexpr double proposalDuration = 720;
// Where in that the second and the third beat begin.
constexpr double decideAt = 0.34;
constexpr double moveAt = 0.62;

constexpr double trailDuration = 700;
constexpr double fastestTokens = 4;
constexpr std::size_t mostProposalsShown = 6;

QString capitalised(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

Playback::Proposal describeOutcome(const Moment& moment, std::size_t index) {
    const sim::Record& record = moment.record;
    const sim::Outcome& outcome = record.outcomes[index];
    const sim::Row row = sim::rowOf(*moment.program, record, sim::rowCount(record) - record.outcomes.size() + index);
    QStringList details{oneLine(row.why), oneLine(row.calls)};
    details.removeAll(QString());
    return {.transition = moment.transitionOf(outcome),
            .from = moment.keyOf(outcome.from),
            .proposed = moment.keyOf(outcome.proposed),
            .to = moment.keyOf(outcome.to),
            .verdict = outcome.verdict,
            .headline = capitalised(oneLine(row.result)),
            .details = details};
}

} // namespace

Playback::Playback(const Run& run, const Transport& transport, Clock& clock)
    : run_(&run), transport_(&transport), clock_(&clock) {
    connect(run_, &Run::stepped, this, &Playback::show);
    connect(run_, &Run::changed, this, &Playback::advance);
    connect(run_, &Run::jumped, this, [this] {
        queue_.clear();
        trails_.clear();
    });
    connect(clock_, &Clock::frame, this, [this] {
        if (isMoving()) {
            advance();
        }
    });
}

void Playback::dismiss() {
    if (beat_ == Beat::Rest && !queue_.empty()) {
        queue_.clear();
        emit changed();
    }
}

Key Playback::shownState() const {
    if (queue_.empty()) {
        return run_->activeState();
    }
    return beat_ < Beat::Move ? queue_.front().from : queue_.front().to;
}

double Playback::strengthOf(const Trail& trail) const {
    return std::max(1 - ((clock_->now() - trail.takenAt) / trailDuration), 0.0);
}

bool Playback::isMoving() const {
    return !trails_.empty() || (beat_ != Beat::Rest && !waitsAtGate());
}

void Playback::show(const Moment& moment, std::optional<std::size_t> resumed) {
    const std::vector<sim::Outcome>& outcomes = moment.record.outcomes;
    const std::optional<Run::Question>& question = run_->question();
    queue_.clear();
    if (transport_->isPlaying() && transport_->speed() > fastestTokens && !question) {
        for (const sim::Outcome& outcome : outcomes) {
            trails_[moment.transitionOf(outcome)] = {outcome.verdict, animated_ ? clock_->now() : -trailDuration};
        }
        return;
    }

    const std::size_t end = question ? question->outcome + 1 : outcomes.size();
    const std::size_t begin = std::max(resumed.value_or(0), end - std::min(end, mostProposalsShown));
    for (std::size_t index = begin; index < end; ++index) {
        queue_.push_back(describeOutcome(moment, index));
    }
    if (question) {
        queue_.back().isQuestion = true;
    }
    // While playing, all of an input's proposals share the time until the next tick.
    const double sharing = transport_->isPlaying() ? std::max(static_cast<double>(queue_.size()), 1.0) : 1;
    duration_ = proposalDuration / std::min(transport_->speed(), fastestTokens) / sharing;
    began_ = clock_->now() - (resumed == begin ? decideAt * duration_ : 0);
}

void Playback::advance() {
    double elapsed = animated_ && !queue_.empty() ? (clock_->now() - began_) / duration_ : mostProposalsShown;
    while (elapsed >= 1 && queue_.size() > 1) {
        elapsed -= 1;
        queue_.pop_front();
        began_ += duration_;
    }
    if (!queue_.empty() && queue_.front().isQuestion) {
        elapsed = std::min(elapsed, decideAt);
    }
    constexpr std::array starts{0.0, decideAt, moveAt, 1.0};
    const auto beat = static_cast<std::size_t>(std::ranges::upper_bound(starts, elapsed) - starts.begin()) - 1;
    beat_ = static_cast<Beat>(beat);
    progress_ = beat_ == Beat::Rest ? 1 : (elapsed - starts.at(beat)) / (starts.at(beat + 1) - starts.at(beat));

    std::erase_if(trails_, [this](const auto& entry) { return strengthOf(entry.second) <= 0; });
    if (isMoving()) {
        clock_->requestFrame();
    }
    emit changed();
}

} // namespace tickfsm::app
