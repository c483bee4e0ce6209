#pragma once

#include <tickfsm/live/tap.hpp>

#include <deque>
#include <tuple>

namespace tickfsm::live::detail {

template <class Machine>
inline constexpr Chart chartOf{Machine::Live::fileName, Machine::Live::hasStubs, Machine::Live::source,
                               std::size(Machine::Live::source)};

template <class Value>
double toNumber(Value value) {
    return static_cast<double>(static_cast<std::conditional_t<std::is_enum_v<Value>, std::uint32_t, Value>>(value));
}

/// Records an exported machine's inputs, and all that its host does during them. With those the editor's interpreter
/// goes through the very same steps. A `Subject` is one machine or one agent: exported.hpp has both.
template <class Machine>
class ChartTap final : public Tap {
    using Live = typename Machine::Live;
    using State = typename Machine::State;
    using Status = typename Machine::Status;
    using Message = typename Live::Message;

public:
    struct Input {
        wire::Input kind = wire::Input::Start;
        /// In microseconds. For a `Set`, the variable's number.
        std::int64_t length = 0;
        Message message{};
        State target{};
    };

    ChartTap(const Link& link, std::string name) : Tap(link, std::move(name), &chartOf<Machine>, &describe) {}

    template <class Leaves>
    void publish(const Leaves& leaves) {
        std::uint64_t glimpse = Port::noGlimpse;
        if constexpr (sizeof leaves <= sizeof glimpse) {
            std::memcpy(&glimpse, &leaves, sizeof leaves);
        }
        Tap::publish(glimpse);
    }

    /// One of the program's inputs, after what the editor has asked for.
    template <class Subject, class Delegate>
    Status give(Subject subject, Delegate& delegate, const Input& input) {
        if (subject.isBusy()) { // The input in progress may have begun before the editor came.
            if (isInside_ && input.kind == wire::Input::Send) {
                writeMessage(record().put(wire::Item::Send, callbacks_), input.message);
            }
            return relay(subject, delegate, input);
        }
        readMail([&](const wire::Command& command) { obey(subject, delegate, command); });
        while (!heldBack_.empty() && mayRun()) {
            const Input earliest = heldBack_.front();
            heldBack_.pop_front();
            run(subject, delegate, earliest);
        }
        restIfUnwatched();
        const bool canWait = input.kind != wire::Input::Start && input.kind != wire::Input::Force;
        if (!canWait || mayRun()) {
            return run(subject, delegate, input);
        }
        // Time stands still for a held machine, but no event is lost.
        beginRecord(wire::Kind::Input, [&](wire::Writer& out) { save(subject, out); });
        if (input.kind == wire::Input::Send) {
            heldBack_.push_back(input);
            setHeld(heldBack_.size() < mostHeldBack);
        }
        return Status::Ok;
    }

private:
    static constexpr std::size_t mostHeldBack = 4096;

    /// Is told by the header's relay of each time that the machine turns to the delegate.
    template <class Subject>
    struct Witness {
        ChartTap& tap;
        Subject& subject;

        template <class Call>
        void around(const Call& call) {
            ++tap.callbacks_;
            tap.lookAtVariables(subject, false);
            call();
            tap.lookAtVariables(subject, true);
        }

        template <class Delegate, class... Arguments>
        auto ask(Delegate& delegate, Arguments... arguments) {
            std::decay_t<decltype(delegate.switchState(arguments...))> answer{};
            around([&] { answer = delegate.switchState(arguments...); });
            tap.noteAnswer(answer, lastOf(arguments...));
            return answer;
        }

        template <class Value>
        Value noteQuery(std::uint32_t query, Value answer) {
            tap.noteChange(tap.queries_[query], toNumber(answer), wire::Item::Query, query, !tap.isQueryKnown_[query]);
            tap.isQueryKnown_[query] = true;
            return answer;
        }

        template <class Delegate, class... Arguments>
        void decided(Delegate& delegate, Arguments... arguments) {
            tap.noteDecision(lastOf(arguments...));
            optionally(
                [&](auto& host) -> decltype(void(host.onDecision(arguments...))) { host.onDecision(arguments...); },
                delegate);
        }

        template <class Delegate, class... Arguments>
        void logged(Delegate& delegate, Arguments... arguments) {
            optionally([&](auto& host) -> decltype(void(host.onLog(arguments...))) { host.onLog(arguments...); },
                       delegate);
        }

        /// The input is over by then.
        template <class Delegate>
        void faulted(Delegate& /*delegate*/, std::size_t /*agent*/, Status /*fault*/) {}

        template <class Call, class Delegate>
        void optionally(const Call& call, Delegate& delegate) {
            if constexpr (std::is_invocable_v<Call, Delegate&>) {
                around([&] { call(delegate); });
            } else {
                ++tap.callbacks_;
            }
        }

        template <class... Arguments>
        static auto lastOf(Arguments... arguments) {
            return std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
        }
    };

    static void describe(std::uint64_t glimpse, wire::Writer& out) {
        std::array<State, sizeof glimpse / sizeof(State)> leaves{};
        std::memcpy(leaves.data(), &glimpse, sizeof glimpse);
        constexpr std::size_t bytes = sizeof(Live::leavesOf(std::declval<const Machine&>()));
        for (std::size_t place = 0; place < leaves.size() && place * sizeof(State) < bytes; ++place) {
            if (static_cast<std::size_t>(leaves[place]) < Live::stateCount) {
                out.text(Machine::name(leaves[place]));
            }
        }
    }

    template <class Subject, class Delegate>
    Status relay(Subject& subject, Delegate& delegate, const Input& input) {
        Witness<Subject> witness{*this, subject};
        typename Live::template Relay<Delegate, Witness<Subject>> standIn{delegate, witness};
        return subject.apply(standIn, input);
    }

    template <class Subject, class Delegate>
    Status run(Subject& subject, Delegate& delegate, const Input& input) {
        wire::Writer& out = beginRecord(wire::Kind::Input, [&](wire::Writer& snapshot) { save(subject, snapshot); });
        out.put(input.kind);
        if (input.kind == wire::Input::Send) {
            writeMessage(out, input.message);
        } else {
            out.put(input.kind == wire::Input::Force ? static_cast<std::int64_t>(input.target) : input.length);
        }
        callbacks_ = asks_ = 0;
        breaks_ = false;
        lookAtVariables(subject, true, input.kind == wire::Input::Set ? input.length : -1);
        for (StateBreak& each : stateBreaks_) {
            each.wasIn = subject.isIn(each.state);
        }

        isInside_ = true;
        const Status status = relay(subject, delegate, input);
        isInside_ = false;

        if (status == Status::Misuse) {
            variables_.clear(); // This record is dropped, so the next must have them all.
            return status;
        }
        lookAtVariables(subject, false);
        if (input.kind == wire::Input::Tick) {
            countTick();
        }
        out.put(wire::Item::End, callbacks_, static_cast<std::uint32_t>(subject.state()));
        endRecord();
        for (const StateBreak& each : stateBreaks_) {
            breaks_ = breaks_ || (each.wasIn != each.isOnEntry && subject.isIn(each.state) == each.isOnEntry);
        }
        if (breaks_) {
            setHeld(true);
        }
        if (status >= Status::Loop) {
            subject.reportFault(delegate, status, 0);
        }
        return status;
    }

    template <class Subject>
    void save(Subject& subject, wire::Writer& out) {
        subject.save([&out](const typename Machine::Entry& entry) {
            out.text(entry.kind).text(entry.name).text(entry.text).put(entry.number);
        });
        isQueryKnown_ = {};
        if (owesSnapshot()) { // The editor passes over a routine one.
            lookAtVariables(subject, false);
        }
    }

    static void writeMessage(wire::Writer& out, const Message& message) {
        std::uint32_t count = 0;
        Live::forEachField(message, [&count](const char*, auto) { ++count; });
        const auto event = Live::eventOf(message);
        out.put(event < Machine::otherEvent ? static_cast<std::uint32_t>(event) : wire::nothing, count);
        Live::forEachField(message, [&out](const char*, auto value) { out.put(toNumber(value)); });
    }

    /// With `isHosts`, whatever differs from the last look has been written by the host. `wanted` is noted in any case.
    template <class Subject>
    void lookAtVariables(Subject& subject, bool isHosts, std::int64_t wanted = -1) {
        std::uint32_t index = 0;
        subject.forEachVariable([&](auto& value) {
            const bool isNew = index == variables_.size();
            double& known = isNew ? variables_.emplace_back() : variables_[index];
            if (isHosts) {
                // NOLINTNEXTLINE(modernize-use-integer-sign-comparison): that is C++20.
                noteChange(known, toNumber(value), wire::Item::Variable, index, isNew || index == wanted);
            } else {
                known = toNumber(value);
            }
            ++index;
        });
    }

    void noteChange(double& known, double value, wire::Item item, std::uint32_t index, bool isNew) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): NaN is itself.
        if (isNew || std::memcmp(&known, &value, sizeof value) != 0) {
            known = value;
            record().put(item, callbacks_, index, value);
        }
    }

    void noteAnswer(bool answer, State /*asked*/) {
        if (!answer) {
            record().put(wire::Item::Answer, asks_, wire::nothing);
        }
        ++asks_;
    }

    void noteAnswer(State answer, State asked) {
        if (answer != asked) {
            record().put(wire::Item::Answer, asks_, static_cast<std::uint32_t>(answer));
        }
        ++asks_;
    }

    /// This also sees the states that an input only passes through.
    void noteDecision(const typename Machine::Decision& decision) {
        breaks_ = breaks_ || breaksOn(static_cast<unsigned>(decision.verdict));
        for (const StateBreak& each : stateBreaks_) {
            const State inside = each.isOnEntry ? decision.to : decision.from;
            const State outside = each.isOnEntry ? decision.from : decision.to;
            breaks_ = breaks_ || (decision.verdict != Machine::Verdict::Reject && Machine::within(inside, each.state) &&
                                  (inside == each.state || !Machine::within(outside, each.state)));
        }
    }

    /// A number that the type cannot hold changes nothing.
    template <class Value>
    static void assign(Value& value, double number) {
        if constexpr (std::is_floating_point_v<Value>) {
            value = static_cast<Value>(number);
        } else if constexpr (std::is_enum_v<Value>) {
            value = number >= 0 && number < static_cast<double>(Live::stringCount)
                        ? static_cast<Value>(static_cast<std::uint32_t>(number))
                        : value;
        } else {
            value = number >= INT32_MIN && number <= INT32_MAX ? static_cast<Value>(static_cast<std::int32_t>(number))
                                                               : value;
        }
    }

    template <class Subject, class Delegate>
    void obey(Subject& subject, Delegate& delegate, const wire::Command& command) {
        std::size_t index = 0;
        const auto valueAt = [&](std::size_t place) {
            return place < command.values.size() ? command.values[place] : 0;
        };
        if (command.kind == wire::Kind::Breakpoints) {
            findStateBreaks();
        } else if (command.input == wire::Input::Set) {
            subject.forEachVariable([&](auto& value) {
                if (index++ == command.subject) {
                    assign(value, valueAt(0));
                    run(subject, delegate, {wire::Input::Set, command.subject});
                }
            });
        } else if (command.input == wire::Input::Force && command.subject < Live::stateCount) {
            run(subject, delegate, {wire::Input::Force, 0, {}, static_cast<State>(command.subject)});
        } else if (command.input == wire::Input::Send &&
                   command.subject < static_cast<std::uint32_t>(Machine::otherEvent)) {
            Input input{wire::Input::Send, 0, Message(static_cast<typename Machine::Event>(command.subject))};
            Live::forEachField(input.message, [&](const char*, auto& value) { assign(value, valueAt(index++)); });
            run(subject, delegate, input);
        }
    }

    void findStateBreaks() {
        stateBreaks_.clear();
        for (const auto& [isOnEntry, name] : breakpoints().states) {
            for (std::size_t state = 0; state < Live::stateCount; ++state) {
                if (name == Machine::name(static_cast<State>(state))) {
                    stateBreaks_.push_back({static_cast<State>(state), isOnEntry, false});
                }
            }
        }
    }

    struct StateBreak {
        State state;
        bool isOnEntry;
        bool wasIn;
    };

    bool isInside_ = false;
    bool breaks_ = false;
    std::uint32_t callbacks_ = 0;
    std::uint32_t asks_ = 0;
    std::vector<double> variables_;
    std::array<double, Live::queryCount> queries_{};
    std::array<bool, Live::queryCount> isQueryKnown_{};
    std::vector<StateBreak> stateBreaks_;
    std::deque<Input> heldBack_;
};

} // namespace tickfsm::live::detail
