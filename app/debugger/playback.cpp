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
constexpr std::size_t mostWavesShown = 6;
constexpr std::size_t mostTokens = 64;

Playback::Proposal describeOutcome(const Moment& moment, std::size_t index) {
    const sim::Record& record = moment.record;
    const sim::Outcome& outcome = record.outcomes[index];
    const sim::Row row = moment.row(sim::rowCount(record) - record.outcomes.size() + index);
    // Of several transitions, a record does not say which one changed a variable.
    QStringList details{oneLine(row.why), oneLine(record.outcomes.size() == 1 ? row.effects() : row.calls)};
    details.removeAll(QString());
    const auto [element, source, target] = moment.program->structure->transitions()[outcome.transition];
    const bool hasOwnCell = source != none && target != none && !moment.program->structure->isHistory(target);
    return {.transition = element->key,
            .from = moment.keyOf(hasOwnCell ? source : outcome.from),
            .proposed = moment.keyOf(hasOwnCell ? target : outcome.proposed),
            .target = outcome.verdict == Verdict::Redirect ? moment.keyOf(outcome.target) : Key::None,
            .verdict = outcome.verdict,
            .headline = capitalised(oneLine(row.result)),
            .details = details};
}

Playback::States withAncestors(const compiler::Program& program, const std::vector<StateId>& leaves) {
    Playback::States states;
    for (StateId state : leaves) {
        while (state != none && states.insert(program.structure->keyOf(state)).second) {
            state = program.states[state].parent;
        }
    }
    return states;
}

} // namespace

Playback::Playback(const Run& run, const Transport& transport, Clock& clock)
    : run_(&run), transport_(&transport), clock_(&clock) {
    connect(run_, &Run::stepped, this, &Playback::show);
    connect(run_, &Run::visited, this, &Playback::showAtRest);
    connect(run_, &Run::stopped, this, [this] {
        if (queue_.empty()) { // It came at speed.
            showAtRest(run_->history().replay(run_->step()).moment);
        }
    });
    connect(run_, &Run::changed, this, [this] {
        active_ = run_->program() ? withAncestors(*run_->program(), run_->snapshot().leaves) : States{};
        advance();
    });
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

std::span<const Playback::Proposal> Playback::proposals() const {
    return queue_.empty() ? std::span<const Proposal>{} : queue_.front().proposals;
}

const Playback::States& Playback::shownStates() const {
    return queue_.empty() || beat_ < Beat::Move ? formerStates() : queue_.front().after;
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
    const bool comesFast =
        run_->isRemote() ? clock_->now() - std::exchange(lastShown_, clock_->now()) < proposalDuration / fastestTokens
                         : transport_->isPlaying() && transport_->speed() > fastestTokens;
    if (comesFast && !question) {
        for (const sim::Outcome& outcome : outcomes) {
            trails_[moment.transitionOf(outcome)] = {outcome.verdict, animated_ ? clock_->now() : -trailDuration};
        }
        return;
    }

    queueWaves(moment, resumed.value_or(0), question ? question->outcome + 1 : outcomes.size());
    if (question) {
        queue_.back().proposals.back().isQuestion = true;
    }
    // While playing, all of an input's proposals share the time until the next tick.
    const double sharing = transport_->isPlaying() ? std::max(static_cast<double>(queue_.size()), 1.0) : 1;
    duration_ = proposalDuration / std::min(transport_->speed(), fastestTokens) / sharing;
    began_ = clock_->now() - (resumed ? decideAt * duration_ : 0);
}

void Playback::showAtRest(const Moment& moment) {
    const std::vector<sim::Microstep>& microsteps = moment.record.microsteps;
    trails_.clear();
    if (!microsteps.empty()) {
        const std::size_t shown = std::min<std::size_t>(run_->microstep(), microsteps.size() - 1);
        queueWaves(moment, microsteps[shown].firstOutcome,
                   shown + 1 < microsteps.size() ? microsteps[shown + 1].firstOutcome : moment.record.outcomes.size());
        duration_ = proposalDuration;
        began_ = clock_->now() - (2 * duration_);
    }
}

/// Backwards from the end, taking back each microstep's entries and exits to find the states before it.
void Playback::queueWaves(const Moment& moment, std::size_t begin, std::size_t end) {
    const sim::Record& record = moment.record;
    States states = withAncestors(*moment.program, record.leaves);
    sim::Microstep next{nextId(record.outcomes), nextId(record.exited), nextId(record.entered)};
    for (auto step = record.microsteps.rbegin(); next.firstOutcome > begin && queue_.size() < mostWavesShown;
         next = *step++) {
        const bool isShown = step->firstOutcome < end;
        Wave wave{.after = isShown ? states : States{}};
        for (std::uint32_t entered = step->firstEntered; entered < next.firstEntered; ++entered) {
            states.erase(moment.keyOf(record.entered[entered]));
        }
        for (std::uint32_t exited = step->firstExited; exited < next.firstExited; ++exited) {
            states.insert(moment.keyOf(record.exited[exited]));
        }
        const std::size_t last = std::min<std::size_t>(next.firstOutcome, end);
        for (std::size_t index = std::max<std::size_t>(step->firstOutcome, last - std::min(last, mostTokens));
             index < last; ++index) {
            wave.proposals.push_back(describeOutcome(moment, index));
        }
        if (isShown) {
            wave.before = states;
            queue_.push_front(std::move(wave));
        }
    }
}

void Playback::advance() {
    double elapsed = animated_ && !queue_.empty() ? (clock_->now() - began_) / duration_ : mostWavesShown;
    while (elapsed >= 1 && queue_.size() > 1) {
        elapsed -= 1;
        queue_.pop_front();
        began_ += duration_;
    }
    if (isQuestion()) {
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
