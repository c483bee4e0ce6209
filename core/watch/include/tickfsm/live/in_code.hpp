// Watching a machine that is written with <tickfsm/state_machine.hpp>.
#pragma once

#include <tickfsm/live/tap.hpp>

namespace tickfsm::live {
namespace detail {

template <class State>
class CodeTap final : public Tap {
public:
    using NameOf = const char* (*)(State);

    CodeTap(const Link& link, std::string name, NameOf nameOf)
        : Tap(link, std::move(name), nullptr,
              [nameOf](std::uint64_t glimpse, wire::Writer& out) { describe(nameOf, glimpse, out); }),
          nameOf_(nameOf) {}

    void publish(const State& state) { Tap::publish(glimpseOf(state)); }

    template <class Machine>
    auto tick(Machine& machine) {
        using Decision = decltype(machine.updateFSM());
        readMail([](const wire::Command&) {});
        restIfUnwatched();
        const auto save = [&](wire::Writer& out) {
            describe(nameOf_, glimpseOf(machine.state()), out.text("state")), out.text("").put(0.0);
        };
        beginRecord(wire::Kind::Proposal, save);
        if (!mayRun()) {
            return Decision{machine.state(), machine.state(), machine.state(), {}};
        }
        const Decision decision = machine.updateFSM();
        const auto verdict = static_cast<unsigned>(decision.verdict);
        record().put(decision.verdict);
        if (verdict != 0) {
            describe(nameOf_, glimpseOf(decision.proposed), record());
            describe(nameOf_, glimpseOf(decision.to), record());
        }
        countTick();
        endRecord();
        if (verdict != 0 &&
            (breaksOn(verdict - 1) || (!(decision.to == decision.from) && breaksBetween(decision.from, decision.to)))) {
            setHeld(true);
        }
        return decision;
    }

private:
    static constexpr bool isNumber = std::is_enum_v<State> || std::is_integral_v<State>;

    /// The state itself if it is a number, and otherwise where its name lies.
    [[nodiscard]] std::uint64_t glimpseOf(const State& state) const {
        if constexpr (isNumber) {
            return static_cast<std::uint64_t>(state);
        } else {
            return reinterpret_cast<std::uintptr_t>(nameOf_(state));
        }
    }

    static void describe([[maybe_unused]] NameOf nameOf, std::uint64_t glimpse, wire::Writer& out) {
        const char* name = nullptr;
        if constexpr (isNumber) {
            name = nameOf != nullptr ? nameOf(static_cast<State>(glimpse)) : nullptr;
        } else {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            name = reinterpret_cast<const char*>(static_cast<std::uintptr_t>(glimpse));
        }
        name != nullptr ? out.text(name) : out.text("State" + std::to_string(glimpse));
    }

    [[nodiscard]] bool breaksBetween(const State& from, const State& to) const {
        bool breaks = false;
        for (const auto& [isOnEntry, state] : breakpoints().states) {
            wire::Writer name;
            describe(nameOf_, glimpseOf(isOnEntry ? to : from), name);
            breaks = breaks || wire::Reader(name.bytes()).text() == state;
        }
        return breaks;
    }

    NameOf nameOf_;
};

} // namespace detail

template <class State, class Delegate>
class Watched<StateMachine<State, Delegate>, void> : public StateMachine<State, Delegate> {
    using Machine = StateMachine<State, Delegate>;

public:
    /// `nameOf` returns string literals, and may be called from the link's thread. Enums and ints can do without.
    Watched(const Link& link, std::string name, State initial, Delegate* delegate, const char* (*nameOf)(State))
        : Machine(std::move(initial), delegate),
          tap_(std::make_unique<detail::CodeTap<State>>(link, std::move(name), nameOf)) {
        tap_->publish(Machine::state());
    }
    Watched(const Link& link, std::string name, State initial, Delegate* delegate)
        : Watched(link, std::move(name), initial, delegate, nullptr) {
        static_assert(std::is_enum_v<State> || std::is_integral_v<State>, "pass a function that names each state");
    }

    auto updateFSM() {
        detail::CodeTap<State>& tap = *tap_;
        auto decision =
            tap.needsAttention() ? tap.tick(static_cast<Machine&>(*this)) : (tap.countTick(), Machine::updateFSM());
        tap.publish(decision.to);
        return decision;
    }

private:
    std::unique_ptr<detail::CodeTap<State>> tap_;
};

} // namespace tickfsm::live
