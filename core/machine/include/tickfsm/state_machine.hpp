// A state machine that proposes its next state on each tick, and a delegate that decides.
// C++17, no dependencies, no allocation, usable in constant expressions.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

namespace tickfsm {

enum class Verdict : std::uint8_t { Unchanged, Accept, Reject, Redirect };

template <class State>
struct Decision {
    State from;
    State proposed;
    State to;
    Verdict verdict;
};

/// What becomes of a decision once a delegate has answered it. `true`, or the state that the decision already leads
/// to, lets it stand. `false` or the old state rejects, the proposed state accepts, and any other state redirects.
template <class State, class Answer>
constexpr Decision<State> applyAnswer(const Decision<State>& standing, const Answer& answer) {
    static_assert(std::is_same_v<Answer, bool> || std::is_convertible_v<Answer, State>,
                  "switchState must return bool, or the state to go to");
    const auto leadingTo = [&standing](const State& to, Verdict verdict) {
        return Decision<State>{standing.from, standing.proposed, to, verdict};
    };
    if constexpr (std::is_same_v<Answer, bool>) {
        return answer ? standing : leadingTo(standing.from, Verdict::Reject);
    } else {
        const State& to = answer;
        if (to == standing.to) {
            return standing;
        }
        if (to == standing.proposed) {
            return leadingTo(to, Verdict::Accept);
        }
        return leadingTo(to, to == standing.from ? Verdict::Reject : Verdict::Redirect);
    }
}

/// One number for a pair of enumerators, so that a delegate can `switch` on it. Different pairs never collide.
template <class Enum>
constexpr auto change(Enum from, Enum to) {
    static_assert(std::is_enum_v<Enum>, "tickfsm::change takes two enumerators");
    if constexpr (sizeof(Enum) == sizeof(std::uint8_t)) {
        return std::uint32_t{static_cast<std::uint8_t>(from)} << 8U | static_cast<std::uint8_t>(to);
    } else if constexpr (sizeof(Enum) <= sizeof(std::uint32_t)) {
        return std::uint64_t{static_cast<std::uint32_t>(from)} << 32U | static_cast<std::uint32_t>(to);
    } else {
#ifdef __SIZEOF_INT128__
        return __uint128_t{static_cast<std::uint64_t>(from)} << 64U | static_cast<std::uint64_t>(to);
#else
        static_assert(sizeof(Enum) <= sizeof(std::uint32_t), "no integer here holds a pair of 64-bit enumerators");
#endif
    }
}

namespace detail {

template <class State, class Delegate, class = void>
inline constexpr bool delegateProposes = false;
template <class State, class Delegate>
inline constexpr bool delegateProposes<
    State, Delegate, std::void_t<decltype(std::declval<Delegate&>().getNextState(std::declval<State&>()))>> = true;

template <class State, class = void>
inline constexpr bool stateProposes = false;
template <class State>
inline constexpr bool stateProposes<State, std::void_t<decltype(getNextState(std::declval<State&>()))>> = true;

// A state such as `int` has no namespace in which to find getNextState. Passing this searches the delegate's.
template <class State, class Delegate>
struct BesideDelegate {
    const State& state;
    constexpr operator const State&() const { return state; }
};

} // namespace detail

template <class State, class Delegate>
class StateMachine {
public:
    constexpr explicit StateMachine(State initial, Delegate* delegate = nullptr)
        : state_(std::move(initial)), delegate_(delegate) {}

    /// Proposes `getNextState(state)` and, if that is another state, does as the delegate's `switchState` says.
    constexpr Decision<State> updateFSM() {
        // With this test first, compilers fold getNextState and switchState into one switch on the state.
        if (delegate_ == nullptr) {
            return decide([](const State& /*from*/, const State& /*proposed*/) { return false; });
        }
        return decide(
            [this](const State& from, const State& proposed) { return delegate_->switchState(from, proposed); });
    }

    [[nodiscard]] constexpr const State& state() const { return state_; }

    /// The machine does not own its delegate. Without one, the state never changes.
    constexpr void setDelegate(Delegate* delegate) { delegate_ = delegate; }

private:
    template <class Ask>
    constexpr Decision<State> decide(Ask ask) {
        const State from = state_;
        const State proposed = propose();
        if (proposed == from) {
            return {from, proposed, from, Verdict::Unchanged};
        }
        Decision<State> decision =
            tickfsm::applyAnswer(Decision<State>{from, proposed, proposed, Verdict::Accept}, ask(from, proposed));
        // With one store for every verdict, g++ leaves each of the delegate's cases as it was written.
        state_ = decision.verdict != Verdict::Reject ? decision.to : state_;
        return decision;
    }

    constexpr State propose() {
        if constexpr (detail::delegateProposes<State, Delegate>) {
            return delegate_ != nullptr ? State(delegate_->getNextState(state())) : state_;
        } else if constexpr (detail::stateProposes<State>) {
            return getNextState(state());
        } else {
            return getNextState(detail::BesideDelegate<State, Delegate>{state_});
        }
    }

    State state_;
    Delegate* delegate_;
};

} // namespace tickfsm
