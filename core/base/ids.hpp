#pragma once

#include <cstdint>
#include <limits>

namespace tickfsm {

/// Names an XML element for as long as the program runs, whatever edits do to it. Never stored in a file.
enum class Key : std::uint32_t { None };

// Positions in the lists of one version of a chart. States, transitions and rules are in document order.
using StateId = std::uint32_t;
using TransitionId = std::uint32_t;
using RuleId = std::uint32_t;
using EventId = std::uint32_t;
using CallId = std::uint32_t;

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

constexpr std::uint64_t pairId(StateId from, StateId to) {
    return std::uint64_t{from} << 32U | to;
}

/// The id that the next item appended to `list` gets.
template <class List>
std::uint32_t nextId(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

} // namespace tickfsm
