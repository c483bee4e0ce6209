#pragma once

#include "core/model/chart.hpp"
#include "core/model/delegate_table.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tickfsm::model {

struct State {
    const xml::Element* element = nullptr;
    Tag tag = Tag::State;
    StateId parent = none;
    /// Its id, or a made-up name that no other state has.
    std::string name;
    /// Just past its last descendant. States are in document order, so its descendants lie between.
    StateId end = 0;
    /// Where entering it goes on by default: its first initial target, its first region, or a history's first default.
    StateId onward = none;

    /// Whether it can be the innermost active state.
    [[nodiscard]] bool isLeaf() const { return onward == none && tag != Tag::History; }
};

struct Transition {
    const xml::Element* element = nullptr;
    /// `none` for one directly under the root, which applies in every state.
    StateId source = none;
    /// The first target. `none` if there is none, or no such state.
    StateId target = none;

    [[nodiscard]] std::string_view events() const { return element->value({"event"}); }
};

/// The states, transitions and rules of one version of a chart, with names looked up as far as they can be.
class Structure {
public:
    explicit Structure(Chart chart);
    Structure(const Structure&) = delete;
    Structure& operator=(const Structure&) = delete;

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] const std::vector<State>& states() const { return states_; }
    [[nodiscard]] const std::vector<Transition>& transitions() const { return transitions_; }
    [[nodiscard]] const DelegateTable& table() const { return table_; }
    [[nodiscard]] StateId initial() const { return initial_; }

    // In these, `none` stands for the root.
    [[nodiscard]] const xml::Element& elementOf(StateId state) const;
    /// Whether `state` is a descendant of `ancestor`, and not that itself.
    [[nodiscard]] bool isInside(StateId state, StateId ancestor) const {
        return state != none && (ancestor == none || (state > ancestor && state < states_[ancestor].end));
    }
    /// Without its histories.
    [[nodiscard]] std::vector<StateId> childrenOf(StateId state) const;
    /// The transition of a history, or in a state's `<initial>`. Null if there is none.
    [[nodiscard]] const xml::Element* defaultTransition(StateId state) const;
    /// A state's initial targets, or a history's default ones. Those that cannot be are left out.
    [[nodiscard]] std::vector<StateId> defaultTargets(StateId state) const;
    [[nodiscard]] bool canDefaultTo(StateId state, StateId target) const;

    /// The leaf that entering a state comes to while no history has recorded anything.
    [[nodiscard]] StateId leadsTo(StateId state) const;
    /// What the table says where no rule's condition holds.
    [[nodiscard]] Ruling rulingOn(StateId from, StateId to) const;

    // Each gives `none` if there is no such thing.
    [[nodiscard]] StateId stateNamed(std::string_view name) const;
    [[nodiscard]] StateId stateOf(Key key) const;
    [[nodiscard]] TransitionId transitionOf(Key key) const;
    /// Whether it is one of the states or transitions.
    [[nodiscard]] bool has(Key key) const { return stateOf(key) != none || transitionOf(key) != none; }

    [[nodiscard]] bool isHistory(StateId state) const { return state != none && states_[state].tag == Tag::History; }
    [[nodiscard]] Key keyOf(StateId state) const { return states_[state].element->key; }
    [[nodiscard]] const std::string& nameOf(StateId state) const { return states_[state].name; }
    /// The transition as it is typed: `hit / flash()`.
    [[nodiscard]] expr::Label labelOf(TransitionId transition) const;

    /// The names in a `target` or `initial`. An id may itself hold spaces.
    [[nodiscard]] std::vector<std::string_view> namesIn(std::string_view list) const;
    /// The states among those names.
    [[nodiscard]] std::vector<StateId> statesIn(std::string_view list) const;
    /// `stem` and a number, such that no state has that name.
    [[nodiscard]] std::string unusedName(std::string_view stem, std::size_t firstNumber) const;
    /// The message for a name that no state has.
    [[nodiscard]] std::string noSuchState(std::string_view name) const;

private:
    void collect(const xml::Element& parent, StateId parentId);
    void nameStates();
    void readTable();

    Chart chart_;
    std::vector<State> states_;
    std::vector<Transition> transitions_;
    DelegateTable table_;
    StateId initial_ = none;
    std::unordered_map<std::string_view, StateId> byName_;
    std::unordered_map<Key, StateId> stateByKey_;
    std::unordered_map<Key, TransitionId> transitionByKey_;
};

} // namespace tickfsm::model
