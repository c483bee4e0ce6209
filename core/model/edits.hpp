// Edits of states and transitions. Each returns a new chart that differs only in the lines concerned.
#pragma once

#include "core/model/structure.hpp"

#include <string>
#include <string_view>

namespace tickfsm::model {

/// A chart, and the element that an edit has just added to it.
struct Added {
    Chart chart;
    Key key;
};

/// An empty value removes the attribute.
Chart setAttribute(const Chart& chart, Key element, const xml::NameView& attribute, std::string_view value);

/// The id that a typed name becomes: `Low health` is `Low_health`. `state` is `none` for a new one.
Result<std::string> stateNameFrom(std::string_view typed, const Structure& structure, StateId state);

Added addState(const Structure& structure, std::string_view name, StateId parent = none);
/// Of its parent.
Chart setInitial(const Structure& structure, StateId state);

/// The new transition fires on the tick.
Added addTransition(const Structure& structure, StateId source, StateId target);
Chart setSource(const Structure& structure, TransitionId transition, StateId source);
/// With `none`, the transition only runs its calls.
Chart setTarget(const Structure& structure, TransitionId transition, StateId target);

Chart setLabel(const Structure& structure, TransitionId transition, const expr::Label& label);

/// Removes states and transitions, and with a state the transitions and rules that name it.
Chart remove(const Structure& structure, const std::vector<Key>& elements);

/// Gives the states that have no id their made-up names as ids, so that they can be referred to.
Chart withIds(const Structure& structure, std::initializer_list<StateId> states);

} // namespace tickfsm::model
