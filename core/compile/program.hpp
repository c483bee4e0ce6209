// A chart that is known to run, with everything worked out that both the interpreter and the generator need.
#pragma once

#include "core/base/ids.hpp"
#include "core/base/numbers.hpp"
#include "core/expr/literal.hpp"
#include "core/model/structure.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tickfsm::compiler {

struct Call {
    std::string name;
    std::vector<expr::Literal> arguments;
};

/// A run of `Program::calls`.
struct Actions {
    CallId begin = 0;
    CallId end = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
};

struct Transition {
    StateId source = none;
    StateId target = none;
    Actions actions{};
    /// The table's answer, where there is a target and the source is one state.
    model::Ruling ruling{};
    /// Whether earlier transitions of its source take every event that it waits for.
    bool shadowed = true;
};

/// Which transition a state, or the root, selects.
struct Reactions {
    struct Reaction {
        EventId event;
        TransitionId transition;
    };

    /// Sorted by event.
    std::vector<Reaction> byEvent;
    /// For any other event but the tick: the first `*`.
    TransitionId otherwise = none;
    std::vector<TransitionId> eventless;

    /// `event` is `none` for a name that only `*` matches.
    [[nodiscard]] TransitionId select(EventId event) const;
};

struct State {
    bool isFinal = false;
    Actions onEntry{};
    Actions onTick{};
    Actions onExit{};
    Reactions reactions{};
};

/// The event names that a chart mentions.
class EventNames {
public:
    static constexpr EventId tick = 0;

    EventNames() { add(model::tickEvent); }

    void add(std::string_view name);
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// What a sent name acts as: the longest known name that is its dotted prefix, else `none`.
    [[nodiscard]] EventId resolve(std::string_view name) const;
    /// The known names of which `prefix` is a dotted prefix, itself included.
    [[nodiscard]] std::vector<EventId> startingWith(std::string_view prefix) const;

private:
    std::vector<std::string> names_;
    std::map<std::string, EventId, std::less<>> ids_;
};

struct Program {
    /// Has the names, the keys and the table. Its ids are this program's.
    std::shared_ptr<const model::Structure> structure;

    Duration period{};
    std::size_t queueCapacity = 0;
    StateId initial = none;
    Actions initialActions;

    std::vector<State> states;
    Reactions everyState;
    std::vector<Transition> transitions;
    std::vector<Actions> ruleActions;
    std::vector<Call> calls;
    EventNames events;

    [[nodiscard]] const std::string& nameOf(StateId state) const { return structure->nameOf(state); }
    /// The state's own transition for the event, else the root's, else `none`.
    [[nodiscard]] TransitionId select(StateId state, EventId event) const;
    [[nodiscard]] model::Ruling rulingOn(TransitionId transition, StateId from) const;
    [[nodiscard]] Actions actionsOf(const model::Ruling& ruling) const;

    /// Whether the transition acts as if it had no target. A tick to where the machine already is changes nothing.
    [[nodiscard]] bool staysPut(TransitionId transition, StateId from, bool onTick) const {
        const StateId target = transitions[transition].target;
        return target == none || (onTick && target == from);
    }
};

} // namespace tickfsm::compiler
