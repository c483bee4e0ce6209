// Shows a running program's machines in the TickFSM editor, or records them for it. C++17, header-only.
//
//     tickfsm::live::Link link("My game");
//     tickfsm::live::Watched<Guard> guard(link, "Gate guard");    // In place of: Guard guard;
//
// With TICKFSM_LIVE defined as 0, a link is empty and a watched machine is only that machine.
#pragma once

#include <cstdint>
#include <string>

namespace tickfsm {

template <class State, class Delegate>
class StateMachine;

namespace live {

/// Whether the editor may hold and step machines, send them events and set their variables.
enum class Control : std::uint8_t { Denied, Allowed };

struct RecordTo {
    std::string path;
};

template <class Machine, class = void>
class Watched;

} // namespace live
} // namespace tickfsm

#if !defined(TICKFSM_LIVE) || TICKFSM_LIVE
#include <tickfsm/live/exported.hpp>
#include <tickfsm/live/in_code.hpp>
#else
#include <tickfsm/live/off.hpp>
#endif
