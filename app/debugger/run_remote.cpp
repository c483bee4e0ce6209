#include "app/debugger/run.hpp"
#include "app/document/qt_text.hpp"

namespace tickfsm::app {

void Run::setRemote(Remote* remote) {
    remote_ = remote;
    head_.reset();
    isFollowing_ = true;
    asking_ = false;
    question_.reset();
    if (remote != nullptr) {
        forgetHistory();
    } else if (history_.size() == 0) {
        reset();
    }
    isAsRecorded_ = false;
    emit jumped();
    emit changed();
}

void Run::resume(sim::Snapshot snapshot, std::uint32_t lostInputs, const std::string& why) {
    head_.emplace(*program_, std::move(snapshot));
    isHeadNew_ = true;
    if (head_->snapshot().leaves.empty()) {
        seed_ = head_->snapshot().random.seed();
    } else {
        observe({{.kind = sim::Input::Kind::Resume, .subject = lostInputs}, {}, why}, {}, true);
    }
}

bool Run::observe(const Step& step, const std::function<bool(const sim::Record&)>& isRight, bool isTold) {
    std::optional<sim::Snapshot> before;
    if (std::exchange(isHeadNew_, false) || history_.wantsSnapshot(program_)) {
        before = head_->snapshot();
    }
    latest_.program = program_;
    latest_.eventName = step.eventName;
    const sim::Record& record = latest_.record;
    step.playOn(*head_, &latest_.record);
    if (isRight && !isRight(record)) {
        head_.reset();
        return false;
    }
    history_.append(program_, before ? &*before : nullptr, step, record, true);
    if (!isFollowing_) {
        return true;
    }
    end_ = history_.end();
    microstep_ = none;
    const std::string why = isTold ? whyStop(*head_) : "";
    if (!why.empty()) {
        machine_.emplace(*program_, head_->snapshot());
        isFollowing_ = false;
    }
    // The many ticks in which nothing happens leave the last decision on screen.
    if (isTold &&
        (!record.outcomes.empty() || !record.entered.empty() || step.input.kind == sim::Input::Kind::Resume)) {
        emit stepped(latest_, {});
    }
    if (!why.empty()) {
        emit stopped(oneLine(why));
    }
    return true;
}

void Run::catchUp() {
    if (isFollowing_ && head_) {
        machine_.emplace(*program_, head_->snapshot());
    } else if (history_.size() > 0 && end_ <= history_.first()) {
        moveTo(history_.first());
    }
    emit changed();
}

} // namespace tickfsm::app
