// What is left with TICKFSM_LIVE defined as 0.
#pragma once

#include <cstddef>
#include <utility>

namespace tickfsm::live {

class Link {
public:
    template <class... Ignored>
    explicit Link(const Ignored&... /*ignored*/) {}

    [[nodiscard]] static bool works() { return true; }
    static void flush() {}
};

template <class Machine, class>
class Watched : public Machine {
public:
    template <class Name>
    Watched(const Link& /*link*/, const Name& /*name*/, std::uint32_t seed = 0) : Machine(seed) {}

    using Machine::operator=;
};

template <class Crowd>
class Watched<Crowd, std::void_t<typename Crowd::Single>> : public Crowd {
public:
    template <class Name>
    Watched(const Link& /*link*/, const Name& /*name*/, std::size_t count, std::uint32_t seed = 0)
        : Crowd(count, seed) {}

    static void watch(std::size_t /*agent*/) {}
};

template <class State, class Delegate>
class Watched<StateMachine<State, Delegate>, void> : public StateMachine<State, Delegate> {
public:
    template <class Name>
    Watched(const Link& /*link*/, const Name& /*name*/, State initial, Delegate* delegate,
            const char* (* /*nameOf*/)(State) = nullptr)
        : StateMachine<State, Delegate>(std::move(initial), delegate) {}
};

} // namespace tickfsm::live
