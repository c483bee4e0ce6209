// A chart that is known to run, with everything worked out that both the interpreter and the generator need.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/ids.hpp"
#include "core/base/numbers.hpp"
#include "core/expr/code.hpp"
#include "core/expr/literal.hpp"
#include "core/model/structure.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tickfsm::compiler {

using expr::ExprId;
using expr::StringId;

/// A run of one of the program's lists.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& list) const {
        return std::span(list).subspan(begin, end - begin);
    }
};

/// Of `Program::actions`.
using Actions = Range;

struct Action {
    enum class Kind : std::uint8_t {
        Assign, ///< Variable `subject` gets `value`.
        Call,   ///< `subject` is in `Program::calls`.
        Send,   ///< `subject` is in `Program::sends`.
        Cancel, ///< The delayed sends whose id is `value`.
        Skip,   ///< Goes on at action `subject`, unless `value` is given and true.
    };

    Kind kind = Kind::Call;
    std::uint32_t subject = none;
    ExprId value = none;
    const xml::Element* element = nullptr;
};

/// A call to the host, or a `<log>`, whose name is its label and whose arguments are the parts of its text.
struct Call {
    std::string name;
    bool isLog = false;
    std::vector<ExprId> arguments{};
    /// For each argument of a call to the host, how it is written if it is a literal.
    std::vector<std::optional<expr::Literal>> literals{};
};

/// A `<send>` or a `<raise>`.
struct Send {
    struct Field {
        std::uint32_t field;
        ExprId value;
    };

    /// A string.
    ExprId name = none;
    bool isInternal = false;
    Duration delay{};
    /// In place of `delay`: a string, or a number of milliseconds.
    ExprId delayValue = none;
    StringId id = 0;
    std::vector<Field> fields{};
};

/// The times for which a transition waits.
struct Timer {
    TransitionId transition = none;
    std::optional<Duration> after{};
    /// In place of `after`, in milliseconds.
    ExprId afterValue = none;
    std::optional<Duration> cooldown{};

    [[nodiscard]] bool hasAfter() const { return after || afterValue != none; }
};

/// A step of entering states: a state, or the actions of its `<initial>` or of a history's default.
struct EntryStep {
    StateId state = none;
    bool isDefaultActions = false;
};

struct Transition {
    StateId source = none;
    /// The first as written, or `none`.
    StateId target = none;
    /// Its active descendants are exited. `none` is the root.
    StateId domain = none;
    ExprId condition = none;
    ExprId weight = none;
    /// In `Program::timers`.
    std::uint32_t timer = none;
    Actions actions{};
    /// Of `Program::targets`, in document order.
    Range targets{};
    /// Of `Program::entrySteps`. Empty where it depends on a history, or is too long to keep.
    Range entry{};
    /// The leaf that it proposes, if that is always the same.
    StateId proposed = none;
    /// The first rule that covers it, if both the old and the new leaf are always the same.
    std::optional<RuleId> firstRule{};
    /// Whether the table accepts it without a rule, and it has no timer, so that deciding it leaves no trace.
    bool passesFreely = false;
    bool isEventless = false;
    /// Whether its event is all that it needs.
    bool isAlwaysEnabled = false;
    /// Its weight, if that is a constant and its event is all else that it needs.
    float fixedWeight = 0;
    /// Whether a tick along it changes nothing while its target is active.
    bool restsAtTarget = false;
    /// Whether earlier transitions of its source always take every event that it waits for.
    bool shadowed = true;
};

/// The event names that a chart mentions.
class EventNames : public expr::NameTable {
public:
    static constexpr EventId tick = 0;

    EventNames() { add(model::tickEvent); }

    /// What a sent name acts as: the longest known name that is its dotted prefix, else `none`.
    [[nodiscard]] EventId resolve(std::string_view name) const;
    /// The known names of which it is a dotted prefix, itself included. For `*` that is `none`: any but the tick.
    [[nodiscard]] std::vector<EventId> matchedBy(std::string_view descriptor) const;
};

/// Which of a state's transitions an event can select, in document order.
struct Reactions {
    struct Reaction {
        EventId event;
        TransitionId transition;
    };

    /// Sorted by event, so the tick's come first. Those of `none`, which come last, are for any other event.
    std::vector<Reaction> byEvent;
    std::uint32_t tickCount = 0;
    std::vector<Reaction> eventless;

    [[nodiscard]] std::span<const Reaction> on(EventId event) const {
        return event == EventNames::tick ? std::span(byEvent).first(tickCount) : search(event);
    }
    /// The first of those, or `none`.
    [[nodiscard]] TransitionId first(EventId event) const {
        return on(event).empty() ? none : on(event).front().transition;
    }

private:
    [[nodiscard]] std::span<const Reaction> search(EventId event) const;
};

struct State {
    enum class Kind : std::uint8_t { Atomic, Final, Compound, Parallel, ShallowHistory, DeepHistory };

    Kind kind = Kind::Atomic;
    StateId parent = none;
    StateId end = none;
    StateId onward = none;
    /// Whether it or an ancestor has any.
    bool reachesEventless = false;
    bool reachesTimers = false;
    bool reachesTickActions = false;
    /// Whether entering it does more than make it active.
    bool actsOnEntry = false;
    /// A history's place among the histories.
    std::uint32_t memory = none;
    Actions onEntry{};
    Actions onTick{};
    Actions onExit{};
    /// Of its `<initial>`, or of a history's default.
    Actions defaultActions{};
    /// Of `Program::targets`, in document order.
    Range defaultTargets{};
    /// Of `Program::timers`.
    Range timers{};
    std::vector<StateId> histories{};
    /// The string `done.state.NAME`, if it can be raised.
    StringId doneEvent = 0;
    Reactions reactions{};

    [[nodiscard]] bool isLeaf() const { return kind <= Kind::Final; }
    [[nodiscard]] bool isFinal() const { return kind == Kind::Final; }
    [[nodiscard]] bool endsMachine() const { return isFinal() && parent == none; }
    [[nodiscard]] bool isHistory() const { return kind >= Kind::ShallowHistory; }
};

struct Rule {
    ExprId condition = none;
    Actions actions{};
};

struct Invariant {
    const xml::Element* element = nullptr;
    /// Of `Program::code`, at its end. Its condition is the last node, and the rest are the parts of that.
    Range code{};

    [[nodiscard]] ExprId condition() const { return code.end - 1; }
};

struct Program {
    /// Has the names, the keys and the table. Its ids are this program's.
    std::shared_ptr<const model::Structure> structure;
    /// What was left out or stubbed.
    Diagnostics warnings;

    Duration period{};
    std::size_t queueCapacity = 0;

    std::vector<State> states;
    State root{.kind = State::Kind::Compound};
    std::vector<Transition> transitions;
    std::vector<Rule> rules;
    std::vector<Invariant> invariants;
    std::vector<Timer> timers;
    std::vector<StateId> targets;
    std::vector<EntryStep> entrySteps;
    std::uint32_t historyCount = 0;
    bool hasEventless = false;
    bool hasTickActions = false;

    std::vector<Action> actions;
    std::vector<Call> calls;
    std::vector<Send> sends;

    expr::Symbols symbols;
    expr::Code code;
    /// For each variable and query.
    std::vector<expr::Value> initialValues;

    EventNames events;
    std::vector<StringId> stringOfEvent;
    /// What each string means as an event's name, and as a delay.
    std::vector<EventId> eventOfString;
    std::vector<Duration> delayOfString;

    [[nodiscard]] const State& state(StateId id) const { return id != none ? states[id] : root; }
    [[nodiscard]] const std::string& nameOf(StateId id) const { return structure->nameOf(id); }
    /// Whether `id` is `ancestor` or inside it.
    [[nodiscard]] bool isWithin(StateId id, StateId ancestor) const {
        return ancestor == none || (id >= ancestor && id < states[ancestor].end);
    }
    /// For lists that have an item for each state, and then one for the root.
    [[nodiscard]] std::size_t slotOf(StateId id) const { return id != none ? id : states.size(); }
    /// Of an external transition: the nearest compound state, or the root, that holds its source and these targets.
    [[nodiscard]] StateId domainOf(StateId source, std::span<const StateId> itsTargets) const;
    /// The first transition for the event of the leaf or of an ancestor, whatever its condition, or `none`.
    [[nodiscard]] TransitionId firstReaction(StateId leaf, EventId event) const;
    /// What an exported machine calls each timer in a save. That lasts for as long as its transition's ends, its events
    /// and its place among its twins do.
    [[nodiscard]] std::vector<std::string> timerNames() const;

    /// Some of those visited may be `none`.
    void forEachExpression(const Action& action, const auto& visit) const {
        visit(action.value);
        if (action.kind == Action::Kind::Call) {
            std::ranges::for_each(calls[action.subject].arguments, visit);
        } else if (action.kind == Action::Kind::Send) {
            const Send& send = sends[action.subject];
            visit(send.name);
            visit(send.delayValue);
            std::ranges::for_each(send.fields, visit, &Send::Field::value);
        }
    }
};

} // namespace tickfsm::compiler
