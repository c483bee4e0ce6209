#pragma once

#include <cstddef>

/// Input past these is refused. docs/charts.md lists them for users.
namespace tickfsm::limits {

inline constexpr std::size_t fileMiB = 64;
inline constexpr std::size_t states = 100'000;
inline constexpr std::size_t stateDepth = 200;
inline constexpr std::size_t elementDepth = 256;
inline constexpr std::size_t elements = 1'500'000;
inline constexpr std::size_t expressionDepth = 200;
inline constexpr std::size_t expressionBytes = 65'536;
/// Of a file with diagrams. Reading takes its time by the line, so they are counted first.
inline constexpr std::size_t diagramLines = 2'000'000;
/// Pairs of a transition and an event that it matches.
inline constexpr std::size_t reactions = 10'000'000;
inline constexpr std::size_t queue = 65'535;
inline constexpr std::size_t selectionsPerInput = 10'000;
/// More problems than this in one file are only counted.
inline constexpr std::size_t diagnostics = 100;

} // namespace tickfsm::limits
