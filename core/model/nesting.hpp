// Edits of what is inside what. Each keeps the states in which the machine starts, wherever they still can be that.
#pragma once

#include "core/model/edits.hpp"

namespace tickfsm::model {

enum class StateKind : std::uint8_t { Plain, Parallel, Final, ShallowHistory, DeepHistory };

Tag tagOf(StateKind kind);
StateKind kindOf(const Structure& structure, StateId state);
/// Refused if the state has something that the new kind cannot have.
Chart setKind(const Structure& structure, StateId state, StateKind kind);

/// Whether these states and notes can be put into the parent, which is `none` for the top level.
bool canNest(const Structure& structure, const std::vector<Key>& elements, StateId parent);
Chart nest(const Structure& structure, const std::vector<Key>& elements, StateId parent);
/// Into a new state, which takes the place of the first.
Added group(const Structure& structure, const std::vector<Key>& elements, std::string_view name);

/// The states in which a parent starts, as their names. Empty where it starts in its first child by default.
std::string_view initialsText(const Structure& structure, StateId parent);
Chart setInitialsText(const Structure& structure, StateId parent, std::string_view names);
/// The parent's `<initial>` transition, which it gets if it has none, so that it can have actions.
Added withInitialTransition(const Structure& structure, StateId parent);

} // namespace tickfsm::model
