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

/// Where among its children the parent gets a new one: after the others of its kind.
std::size_t placeFor(const Chart& chart, const xml::Element& parent, Tag tag);
Added addChild(const Chart& chart, Key parent, Tag tag, xml::Attributes attributes = {});

/// Refuses the edit unless the parent can take this many more states, this many levels deep.
void requireRoom(const Structure& structure, StateId parent, std::size_t states, std::size_t depth);
Added addState(const Structure& structure, std::string_view name, StateId parent = none, Tag tag = Tag::State);
/// Of its parent.
Chart setInitial(const Structure& structure, StateId state);

/// The new transition fires on the tick. With `none` it is from any state, or to nowhere.
Added addTransition(const Structure& structure, StateId source, StateId target);
Chart setSource(const Structure& structure, TransitionId transition, StateId source);
/// With `none`, the transition only runs its actions.
Chart setTarget(const Structure& structure, TransitionId transition, StateId target);

/// Any number of names, whether or not there are such states.
Chart setTargets(const Structure& structure, TransitionId transition, std::string_view names);

/// Moves a state or a transition past the one before it (-1) or after it (1). The first has priority.
Chart shift(const Structure& structure, Key element, int step);

/// Declares on an element that has moved the namespaces that its old parents declared.
Chart withPrefixesOf(Chart chart, const Structure& structure, Key element);

/// Removes any elements, and with a state the transitions and rules that name it.
Chart remove(const Structure& structure, const std::vector<Key>& elements);

/// Gives the states that have no id their made-up names as ids, so that they can be referred to.
Chart withIds(const Structure& structure, const std::vector<StateId>& states);

} // namespace tickfsm::model
