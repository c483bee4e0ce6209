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
    /// Whether no state is inside another.
    [[nodiscard]] bool isFlat() const { return isFlat_; }
    [[nodiscard]] StateId initial() const { return initial_; }
    /// The transition in the root's `<initial>`, if the chart is written that way.
    [[nodiscard]] const xml::Element* initialTransition() const;

    // Each gives `none` if there is no such thing.
    [[nodiscard]] StateId stateNamed(std::string_view name) const;
    [[nodiscard]] StateId stateOf(Key key) const;
    [[nodiscard]] TransitionId transitionOf(Key key) const;
    /// Whether it is one of the states or transitions.
    [[nodiscard]] bool has(Key key) const { return stateOf(key) != none || transitionOf(key) != none; }

    [[nodiscard]] Key keyOf(StateId state) const { return states_[state].element->key; }
    [[nodiscard]] const std::string& nameOf(StateId state) const { return states_[state].name; }
    [[nodiscard]] StateId topLevelAncestor(StateId state) const;
    /// The transition as it is typed: `hit / flash()`.
    [[nodiscard]] expr::Label labelOf(TransitionId transition) const;

    /// The names in a `target` or `initial`. An id may itself hold spaces.
    [[nodiscard]] std::vector<std::string_view> namesIn(std::string_view list) const;
    /// `stem` and a number, such that no state has that name.
    [[nodiscard]] std::string unusedName(std::string_view stem, std::size_t firstNumber) const;
    /// The message for a name that no state has.
    [[nodiscard]] std::string noSuchState(std::string_view name) const;

private:
    void collect(const xml::Element& parent, StateId parentId);
    void nameStates();
    void readTable();
    [[nodiscard]] StateId firstNamedIn(std::string_view list) const;

    Chart chart_;
    std::vector<State> states_;
    std::vector<Transition> transitions_;
    DelegateTable table_;
    bool isFlat_ = true;
    StateId initial_ = none;
    std::unordered_map<std::string_view, StateId> byName_;
    std::unordered_map<Key, StateId> stateByKey_;
    std::unordered_map<Key, TransitionId> transitionByKey_;
};

} // namespace tickfsm::model
