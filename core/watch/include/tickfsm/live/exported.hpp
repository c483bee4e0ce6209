// Watching an exported machine, or one agent of its crowd.
#pragma once

#include <tickfsm/live/chart_tap.hpp>

namespace tickfsm::live {
namespace detail {

template <class Machine>
struct SingleSubject {
    Machine& machine;

    [[nodiscard]] bool isBusy() const { return Machine::Live::isBusy(machine); }
    [[nodiscard]] auto state() const { return machine.state(); }
    [[nodiscard]] bool isIn(typename Machine::State state) const { return machine.isIn(state); }
    template <class Writer>
    void save(const Writer& writer) const {
        machine.save(writer);
    }
    template <class Visit>
    void forEachVariable(const Visit& visit) {
        Machine::Live::forEachVariable(machine.vars, [&](const char*, auto& value) { visit(value); });
    }
    template <class Delegate>
    static void reportFault(Delegate& /*delegate*/, typename Machine::Status /*fault*/, int /*rank*/) {}

    template <class Delegate>
    auto apply(Delegate& delegate, const typename ChartTap<Machine>::Input& input) {
        switch (input.kind) {
        case wire::Input::Start: return machine.start(delegate);
        case wire::Input::Tick: return machine.updateFSM(delegate, std::chrono::microseconds(input.length));
        case wire::Input::Wait: return machine.advance(delegate, std::chrono::microseconds(input.length));
        case wire::Input::Send: return Machine::Live::send(machine, delegate, input.message);
        case wire::Input::Force: return machine.force(delegate, input.target);
        default: return Machine::Status::Ok;
        }
    }
};

template <class Crowd>
struct AgentSubject {
    using Machine = typename Crowd::Single;
    using Live = typename Machine::Live;

    Crowd& crowd;
    std::size_t agent;

    [[nodiscard]] bool isBusy() const { return Live::isBusy(crowd, agent); }
    [[nodiscard]] auto state() const { return crowd.state(agent); }
    [[nodiscard]] bool isIn(typename Machine::State state) const { return crowd.isIn(agent, state); }
    template <class Writer>
    void save(const Writer& writer) const {
        crowd.machine(agent).save(writer);
    }
    template <class Visit>
    void forEachVariable(const Visit& visit) {
        Live::forEachVariable(crowd.vars, [&](const char*, auto& column) { visit(column[agent]); });
    }
    template <class Delegate>
    auto reportFault(Delegate& delegate, typename Machine::Status fault, int /*rank*/)
        -> decltype(void(delegate.onFault(agent, fault))) {
        delegate.onFault(agent, fault);
    }
    template <class Delegate>
    static void reportFault(Delegate& /*delegate*/, typename Machine::Status /*fault*/, long /*rank*/) {}

    template <class Delegate>
    auto apply(Delegate& delegate, const typename ChartTap<Machine>::Input& input) {
        switch (input.kind) {
        case wire::Input::Start: return crowd.start(delegate, agent);
        case wire::Input::Tick: return Live::tickOne(crowd, delegate, agent, input.length);
        case wire::Input::Wait: return Live::advanceOne(crowd, delegate, agent, input.length);
        case wire::Input::Send: return crowd.send(delegate, agent, input.message);
        case wire::Input::Force: return crowd.force(delegate, agent, input.target);
        default: return Machine::Status::Ok;
        }
    }
};

} // namespace detail

/// An exported machine. Give it its inputs through this class, and not through a reference to its base.
template <class Machine, class>
class Watched : public Machine {
    using Live = typename Machine::Live;
    using Tap = detail::ChartTap<Machine>;

public:
    using Status = typename Machine::Status;

    Watched(const Link& link, std::string name, std::uint32_t seed = 0)
        : Machine(seed), tap_(std::make_unique<Tap>(link, std::move(name))) {}

    /// Goes back to a copy.
    Watched& operator=(const Machine& copy) {
        Machine::operator=(copy);
        noteJump();
        return *this;
    }

    template <class Reader, class Lost>
    Status load(Reader&& reader, Lost&& lost) {
        const Status status = Machine::load(reader, lost);
        noteJump();
        return status;
    }

    template <class Delegate>
    Status start(Delegate& delegate) {
        return give(delegate, {wire::Input::Start}, [&] { return Machine::start(delegate); });
    }

    template <class Delegate>
    Status updateFSM(Delegate& delegate) {
        return updateFSM(delegate, Live::period);
    }

    template <class Delegate, class Rep, class Period>
    Status updateFSM(Delegate& delegate, std::chrono::duration<Rep, Period> dt) {
        const std::chrono::microseconds length(Live::lengthOf(dt));
        return give(delegate, {wire::Input::Tick, length.count()},
                    [&] { return tap_->countTick(), Machine::updateFSM(delegate, length); });
    }

    template <class Delegate, class Rep, class Period>
    Status advance(Delegate& delegate, std::chrono::duration<Rep, Period> dt) {
        return give(delegate, {wire::Input::Wait, Live::lengthOf(dt)}, [&] { return Machine::advance(delegate, dt); });
    }

    template <class Delegate, class... Sent>
    Status send(Delegate& delegate, const Sent&... event) {
        const typename Live::Message message(event...);
        return give(delegate, {wire::Input::Send, 0, message}, [&] { return Live::send(*this, delegate, message); });
    }

    template <class Delegate>
    Status force(Delegate& delegate, typename Machine::State target) {
        return give(delegate, {wire::Input::Force, 0, {}, target}, [&] { return Machine::force(delegate, target); });
    }

private:
    template <class Delegate, class Unwatched>
    Status give(Delegate& delegate, const typename Tap::Input& input, const Unwatched& unwatched) {
        Tap& tap = *tap_;
        const Status status = tap.needsAttention() && input.length >= 0
                                  ? tap.give(detail::SingleSubject<Machine>{*this}, delegate, input)
                                  : unwatched();
        if (status != Status::Misuse) {
            tap.publish(Live::leavesOf(*this));
        }
        return status;
    }

    void noteJump() {
        tap_->noteJump();
        tap_->publish(Live::leavesOf(*this));
    }

    std::unique_ptr<Tap> tap_;
};

/// A crowd of which one agent is watched.
template <class Crowd>
class Watched<Crowd, std::void_t<typename Crowd::Single>> : public Crowd {
    using Live = typename Crowd::Single::Live;
    using Tap = detail::ChartTap<typename Crowd::Single>;

public:
    using Status = typename Crowd::Status;

    Watched(const Link& link, std::string name, std::size_t count, std::uint32_t seed = 0)
        : Crowd(count, seed), tap_(std::make_unique<Tap>(link, std::move(name))) {}

    /// At first it is agent 0. Not from inside the delegate.
    void watch(std::size_t agent) {
        agent_ = agent;
        tap_->noteJump();
        publish();
    }

    /// The watch follows an agent that takes another's number.
    Status remove(std::size_t agent) {
        const Status status = Crowd::remove(agent);
        if (status == Status::Ok && agent_ == agent) {
            watch(agent);
        } else if (status == Status::Ok && agent_ == Crowd::size()) {
            agent_ = agent;
        }
        return status;
    }

    template <class Delegate>
    Status start(Delegate& delegate) {
        return forAll(delegate, {wire::Input::Start}, [&] { return Crowd::start(delegate); });
    }

    template <class Delegate, class Rep, class Period>
    Status advance(Delegate& delegate, std::chrono::duration<Rep, Period> dt) {
        return forAll(delegate, {wire::Input::Wait, Live::lengthOf(dt)}, [&] { return Crowd::advance(delegate, dt); });
    }

    template <class Delegate>
    Status updateFSM(Delegate& delegate) {
        return updateFSM(delegate, Live::period);
    }

    template <class Delegate, class Rep, class Period>
    Status updateFSM(Delegate& delegate, std::chrono::duration<Rep, Period> dt) {
        return isAttended(agent_) ? updateFSM(delegate, dt, 0, Crowd::size()) : counted(Crowd::updateFSM(delegate, dt));
    }

    template <class Delegate, class Rep, class Period>
    Status updateFSM(Delegate& delegate, std::chrono::duration<Rep, Period> dt, std::size_t first, std::size_t end) {
        if (agent_ < first || agent_ >= end || end > Crowd::size()) {
            return Crowd::updateFSM(delegate, dt, first, end);
        }
        if (!isAttended(agent_)) {
            return counted(Crowd::updateFSM(delegate, dt, first, end));
        }
        Status status = Crowd::updateFSM(delegate, dt, first, agent_);
        if (status == Status::Misuse) {
            return status;
        }
        status = graver(status, attend(delegate, {wire::Input::Tick, Live::lengthOf(dt)}));
        return graver(status, Crowd::updateFSM(delegate, dt, agent_ + 1, end));
    }

    template <class Delegate>
    Status start(Delegate& delegate, std::size_t agent) {
        return forOne(delegate, agent, {wire::Input::Start});
    }

    template <class Delegate, class... Sent>
    Status send(Delegate& delegate, std::size_t agent, const Sent&... event) {
        return forOne(delegate, agent, {wire::Input::Send, 0, typename Live::Message(event...)});
    }

    template <class Delegate>
    Status force(Delegate& delegate, std::size_t agent, typename Crowd::State target) {
        return forOne(delegate, agent, {wire::Input::Force, 0, {}, target});
    }

private:
    [[nodiscard]] bool isAttended(std::size_t agent) const {
        return agent == agent_ && agent < Crowd::size() && tap_->needsAttention();
    }
    static Status graver(Status sofar, Status status) {
        return status > sofar && status != Status::Misuse ? status : sofar;
    }

    void publish() {
        if (agent_ < Crowd::size() && Crowd::isIn(agent_, Crowd::state(agent_))) {
            tap_->publish(Live::leavesOf(static_cast<const Crowd&>(*this), agent_));
        }
    }

    Status counted(Status status) {
        tap_->countTick();
        publish();
        return status;
    }

    template <class Delegate>
    Status attend(Delegate& delegate, const typename Tap::Input& input) {
        const Status status = tap_->give(detail::AgentSubject<Crowd>{*this, agent_}, delegate, input);
        publish();
        return status;
    }

    template <class Delegate>
    Status forOne(Delegate& delegate, std::size_t agent, const typename Tap::Input& input) {
        const Status status = isAttended(agent) ? attend(delegate, input)
                                                : detail::AgentSubject<Crowd>{*this, agent}.apply(delegate, input);
        if (agent == agent_) {
            publish();
        }
        return status;
    }

    template <class Delegate, class Unwatched>
    Status forAll(Delegate& delegate, const typename Tap::Input& input, const Unwatched& unwatched) {
        if (!isAttended(agent_) || input.length < 0) {
            const Status status = unwatched();
            publish();
            return status;
        }
        std::optional<Status> gravest;
        for (std::size_t agent = 0; agent < Crowd::size(); ++agent) {
            const Status status = forOne(delegate, agent, input);
            gravest = status != Status::Misuse ? graver(gravest.value_or(Status::Ok), status) : gravest;
        }
        return gravest.value_or(Status::Misuse);
    }

    std::unique_ptr<Tap> tap_;
    std::size_t agent_ = 0;
};

} // namespace tickfsm::live
