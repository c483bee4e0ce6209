#pragma once

#include "core/model/chart.hpp"
#include "core/model/delegate_table.hpp"

#include <memory_resource>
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

/// A remark for people, which is drawn beside the states.
struct Note {
    const xml::Element* element = nullptr;
    StateId parent = none;
};

/// The states, transitions and rules of one version of a chart, with names looked up as far as they can be.
class Structure {
public:
    /// What the chart shares with an `earlier` version is taken from that, which is much quicker than reading it.
    explicit Structure(Chart chart, const Structure* earlier = nullptr);
    Structure(const Structure&) = delete;
    Structure& operator=(const Structure&) = delete;

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] const std::vector<State>& states() const { return states_; }
    [[nodiscard]] const std::vector<Transition>& transitions() const { return transitions_; }
    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }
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
    /// Its own, in order.
    [[nodiscard]] std::vector<TransitionId> transitionsFrom(StateId state) const;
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
    [[nodiscard]] std::uint32_t noteOf(Key key) const;
    /// Whether it is one of the states, transitions or notes.
    [[nodiscard]] bool has(Key key) const { return byKey_.contains(key); }
    /// The state that holds one of those.
    [[nodiscard]] StateId parentOf(Key key) const;
    /// Any element of the chart, or null.
    [[nodiscard]] const xml::Element* find(Key key) const;
    /// Those of the states, transitions and notes that are not inside another of them, in document order by kind.
    [[nodiscard]] std::vector<Key> outermost(const std::vector<Key>& keys) const;

    [[nodiscard]] bool isHistory(StateId state) const { return state != none && states_[state].tag == Tag::History; }
    [[nodiscard]] Key keyOf(StateId state) const { return stateFacts_[state].key; }
    [[nodiscard]] const std::string& nameOf(StateId state) const { return states_[state].name; }

    /// The names in a `target` or `initial`. An id may itself hold spaces.
    [[nodiscard]] std::vector<std::string_view> namesIn(std::string_view list) const;
    /// The states among those names.
    [[nodiscard]] std::vector<StateId> statesIn(std::string_view list) const;
    /// `stem` and a number, such that no state has that name.
    [[nodiscard]] std::string unusedName(std::string_view stem, std::size_t firstNumber) const;
    /// The message for a name that no state has.
    [[nodiscard]] std::string noSuchState(std::string_view name) const;

private:
    enum class List : std::uint8_t { States, Transitions, Notes };
    using Entry = std::pair<List, std::uint32_t>;

    // What the next version needs in order to take these over without looking at their elements.
    struct StateFacts {
        Key key = Key::None;
        /// The transitions in it and in its descendants.
        TransitionId firstTransition = 0;
        TransitionId endTransition = 0;
        /// Whether it or a descendant has a note, or no id.
        bool isOdd = false;
    };
    struct TransitionFacts {
        Key key = Key::None;
        /// The state whose name is all of its `target`.
        StateId named = none;
    };

    [[nodiscard]] std::uint32_t placeIn(List list, Key key) const;
    void collect(const xml::Element& parent, StateId parentId, const Structure* earlier);
    void takeOver(const Structure& earlier, StateId state, StateId parentId);
    void findTargets(const Structure* earlier);
    void nameStates();
    void indexKeys();
    void readTable();

    Chart chart_;
    std::vector<State> states_;
    std::vector<Transition> transitions_;
    std::vector<Note> notes_;
    std::vector<StateFacts> stateFacts_;
    std::vector<TransitionFacts> transitionFacts_;
    DelegateTable table_;
    StateId initial_ = none;
    /// Each edit makes these maps again, so their entries come from one block.
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_map<std::string_view, StateId> byName_{&memory_};
    std::pmr::unordered_map<Key, Entry> byKey_{&memory_};
};

} // namespace tickfsm::model
