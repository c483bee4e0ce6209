#pragma once

#include <tickfsm/live/link.hpp>

namespace tickfsm::live::detail {

/// What every watched machine has, on its own thread: its port, its hold and its breakpoints, and the record in hand.
class Tap {
public:
    Tap(const Tap&) = delete;
    Tap& operator=(const Tap&) = delete;

    [[nodiscard]] bool needsAttention() const { return port_.needsAttention.load(std::memory_order_relaxed); }
    void publish(std::uint64_t glimpse) { port_.glimpse.store(glimpse, std::memory_order_relaxed); }
    void countTick() { ++ticks_; }
    /// The machine has changed other than through an input.
    void noteJump() { owesSnapshot_ = true; }

protected:
    Tap(const Link& link, std::string name, const Chart* chart, decltype(Port::describe) describe) : hub_(link.hub()) {
        port_.name = std::move(name);
        port_.chart = chart;
        port_.describe = std::move(describe);
        hub_->join(port_);
    }
    ~Tap() { hub_->leave(port_); }

    /// Obeys what is the same for every machine, and leaves the rest to `obey`.
    template <class Obey>
    void readMail(const Obey& obey) {
        if (!port_.hasMail.load(std::memory_order_relaxed)) {
            return;
        }
        for (const wire::Command& command : hub_->takeMail(port_)) {
            switch (command.kind) {
            case wire::Kind::Watch: isWatched_ = owesSnapshot_ = true; break;
            case wire::Kind::Unwatch:
                letGo();
                obey(breakpoints_);
                break;
            case wire::Kind::Hold: setHeld(true); break;
            case wire::Kind::Release: setHeld(false); break;
            case wire::Kind::Step:
                setHeld(true);
                ++steps_;
                break;
            case wire::Kind::Breakpoints: breakpoints_ = command; [[fallthrough]];
            default: obey(command);
            }
        }
    }

    /// Once it has caught up with what it held back.
    void restIfUnwatched() {
        if (!isWatched_) {
            hub_->rest(port_);
        }
    }

    [[nodiscard]] bool owesSnapshot() const { return owesSnapshot_; }
    /// Whether an input may run now. It uses up a step.
    bool mayRun() {
        const bool isStep = steps_ > 0;
        steps_ -= isStep ? 1 : 0;
        return !isHeld_ || isStep;
    }

    void setHeld(bool isHeld) {
        steps_ = isHeld ? steps_ : 0;
        if (std::exchange(isHeld_, isHeld && isWatched_) != isHeld && isWatched_) {
            wire::Writer notice;
            notice.begin(wire::Kind::Held, port_.id).put(isHeld_).end();
            owesSnapshot_ = !hub_->add(notice.bytes()) || owesSnapshot_;
        }
    }

    [[nodiscard]] const wire::Command& breakpoints() const { return breakpoints_; }
    /// 0 is accept, 1 reject and 2 redirect.
    [[nodiscard]] bool breaksOn(unsigned verdict) const { return (breakpoints_.verdicts >> verdict & 1U) != 0; }

    /// Begins the record of an input. Where the editor needs to know the whole machine, `save` first writes that.
    template <class Save>
    wire::Writer& beginRecord(wire::Kind kind, const Save& save) {
        // A recording that stops matching its chart is taken up again from the next of these.
        constexpr int inputsPerRoutineSnapshot = 4096;
        record_.clear();
        if (isWatched_ && (owesSnapshot_ || ++sinceSnapshot_ > inputsPerRoutineSnapshot) && !hub_->isFull()) {
            save(record_.begin(wire::Kind::Snapshot, port_.id).put(!owesSnapshot_, isHeld_, lost_, ticks_));
            record_.end();
            owesSnapshot_ = !hub_->add(record_.bytes());
            lost_ = owesSnapshot_ ? lost_ : 0;
            sinceSnapshot_ = 0;
            record_.clear();
        }
        return record_.begin(kind, port_.id);
    }

    wire::Writer& record() { return record_; }

    void endRecord() {
        record_.end();
        if (isWatched_ && (owesSnapshot_ || !hub_->add(record_.bytes()))) {
            owesSnapshot_ = true;
            ++lost_;
        }
    }

private:
    void letGo() {
        isWatched_ = isHeld_ = false;
        steps_ = 0;
        lost_ = 0;
        breakpoints_ = {wire::Kind::Breakpoints};
    }

    Port port_;
    std::uint64_t ticks_ = 0;
    std::shared_ptr<Hub> hub_;
    wire::Writer record_;
    bool isWatched_ = false;
    bool isHeld_ = false;
    bool owesSnapshot_ = false;
    int sinceSnapshot_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t lost_ = 0;
    wire::Command breakpoints_;
};

} // namespace tickfsm::live::detail
