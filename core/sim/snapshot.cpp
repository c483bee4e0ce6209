#include "core/sim/snapshot.hpp"

#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace tickfsm::sim {
namespace {

using compiler::Program;
using expr::Type;
using expr::Value;

class Carrier {
public:
    Carrier(const Snapshot& old, const Program& from, const Program& to)
        : old_(&old), from_(&from), to_(&to), new_(to) {}

    Snapshot carry() {
        new_.now = old_->now;
        new_.ticks = old_->ticks;
        new_.random = old_->random;
        carryValues();
        carryMemories();
        carryStates();
        carryTimers();
        for (std::size_t index = 0; index < std::min(old_->delayed.size(), to_->queueCapacity); ++index) {
            const EventQueue::Event event = old_->delayed[index];
            if (const expr::StringId name = stringOf(event.name); name != 0 || event.name == 0) {
                new_.delayed.push({event.due, stringOf(event.id), name, fieldsOf(event.fields)});
            }
        }
        if (const std::size_t dropped = old_->delayed.size() - new_.delayed.size(); dropped > 0) {
            losses.push_back(countOf(dropped, "delayed event") + " will not be sent");
        }
        return std::move(new_);
    }

    std::vector<std::string> losses;

private:
    [[nodiscard]] StateId stateOf(StateId old) const { return to_->structure->stateOf(from_->structure->keyOf(old)); }

    [[nodiscard]] expr::StringId stringOf(expr::StringId old) const {
        const expr::StringId found = to_->symbols.strings.find(from_->symbols.strings.names()[old]);
        return found != none ? found : 0;
    }

    [[nodiscard]] Value valueOf(Value old, Type was, Type is, Value otherwise) const {
        if (expr::isNumber(was) ? !expr::isNumber(is) : was != is) {
            return otherwise;
        }
        return is == Type::String ? stringOf(static_cast<expr::StringId>(old)) : expr::narrowed(old, is);
    }

    [[nodiscard]] std::vector<Value> fieldsOf(std::span<const Value> old) const {
        std::vector<Value> fields(to_->symbols.fields.size());
        for (std::size_t field = 0; field < old.size(); ++field) {
            if (const std::uint32_t now = to_->symbols.fieldNames.find(from_->symbols.fieldNames.names()[field]);
                now != none) {
                fields[now] = valueOf(old[field], from_->symbols.fields[field], to_->symbols.fields[now], 0);
            }
        }
        return fields;
    }

    void carryValues() {
        for (std::uint32_t variable = 0; variable < old_->values.size(); ++variable) {
            if (const std::uint32_t now = sameVariable(*from_, variable, *to_); now != none) {
                const Type was = from_->symbols.variables[variable].type;
                const Type is = to_->symbols.variables[now].type;
                new_.values[now] = valueOf(old_->values[variable], was, is, new_.values[now]);
                const std::string before = from_->symbols.print(old_->values[variable], was);
                if (const std::string after = to_->symbols.print(new_.values[now], is);
                    after != before && (is != Type::Double || was != Type::Float)) {
                    losses.push_back(
                        fmt::format("{} was {} and is now {}", to_->symbols.variableNames.names()[now], before, after));
                }
            }
        }
        new_.eventName = stringOf(old_->eventName);
        new_.eventFields = fieldsOf(old_->eventFields);
    }

    /// Those that are still inside `parent`, and can still be active together, in document order. Nesting and kinds may
    /// have changed, and then the earlier of two rivals is kept.
    [[nodiscard]] std::vector<StateId> survivorsOf(const std::vector<StateId>& olds, StateId parent) const {
        std::map<StateId, StateId> activeChild;
        std::set<StateId> survivors;
        for (const StateId old : olds) {
            const StateId state = stateOf(old);
            bool fits = to_->structure->isInside(state, parent) && !to_->states[state].isHistory();
            for (StateId child = state; fits && child != parent; child = to_->states[child].parent) {
                const auto taken = activeChild.find(to_->states[child].parent);
                fits = taken == activeChild.end() || taken->second == child ||
                       to_->state(taken->first).kind == compiler::State::Kind::Parallel;
            }
            for (StateId child = state; fits && child != parent; child = to_->states[child].parent) {
                activeChild[to_->states[child].parent] = child;
                survivors.insert(state);
            }
        }
        return {survivors.begin(), survivors.end()};
    }

    void carryMemories() {
        for (StateId old = 0; old < from_->states.size(); ++old) {
            const StateId history = from_->states[old].isHistory() ? stateOf(old) : none;
            if (to_->state(history).isHistory()) {
                new_.memories[to_->states[history].memory] =
                    survivorsOf(old_->memories[from_->states[old].memory], to_->states[history].parent);
            }
        }
    }

    void carryStates() {
        std::ranges::fill(new_.enteredAt, new_.now);
        // The leaves come first, so that one that is moved takes the machine along.
        std::vector<StateId> active = old_->leaves;
        std::set<StateId> parents;
        for (std::size_t index = 0; index < active.size(); ++index) {
            if (const StateId state = stateOf(active[index]); state != none) {
                new_.enteredAt[state] = old_->enteredAt[active[index]];
            }
            if (const StateId parent = from_->states[active[index]].parent;
                parent != none && parents.insert(parent).second) {
                active.push_back(parent);
            }
        }
        const std::vector<StateId> survivors = survivorsOf(active, none);
        for (const StateId leaf : old_->leaves) {
            if (!std::ranges::binary_search(survivors, stateOf(leaf))) {
                losses.push_back(from_->nameOf(leaf) + (stateOf(leaf) == none ? " is gone" : " is no longer active"));
            }
        }
        if (!survivors.empty()) {
            new_.leaves = compiler::EntryPlanner(*to_).leavesWith(survivors, new_.memories);
        }
    }

    /// A timeout that is new or changed counts from its source's entry, like any other.
    void carryTimers() {
        for (std::size_t index = 0; index < to_->timers.size(); ++index) {
            const compiler::Timer& timer = to_->timers[index];
            const StateId source = to_->transitions[timer.transition].source;
            new_.timers[index].due =
                (source != none ? new_.enteredAt[source] : Duration{}) + timer.after.value_or(Duration{});
            const TransitionId old =
                from_->structure->transitionOf(to_->structure->transitions()[timer.transition].element->key);
            if (old == none || from_->transitions[old].timer == none) {
                continue;
            }
            const compiler::Transition& before = from_->transitions[old];
            const bool wasActive =
                std::ranges::any_of(old_->leaves, [&](StateId leaf) { return from_->isWithin(leaf, before.source); });
            if (wasActive && from_->timers[before.timer].after == timer.after) {
                new_.timers[index] = old_->timers[before.timer];
            }
            new_.timers[index].ready = timer.cooldown ? old_->timers[before.timer].ready : Duration{};
        }
    }

    const Snapshot* old_;
    const Program* from_;
    const Program* to_;
    Snapshot new_;
};

} // namespace

Snapshot::Snapshot(const Program& program, std::uint32_t seed)
    : random(seed), values(program.initialValues), eventFields(program.symbols.fields.size()),
      enteredAt(program.states.size()), timers(program.timers.size()), memories(program.historyCount),
      delayed(eventFields.size()) {}

Snapshot carryOver(const Snapshot& snapshot, const Program& from, const Program& to, std::vector<std::string>* losses) {
    if (&from == &to) {
        return snapshot;
    }
    Carrier carrier(snapshot, from, to);
    Snapshot carried = carrier.carry();
    if (losses != nullptr) {
        *losses = std::move(carrier.losses);
    }
    return carried;
}

std::uint32_t sameVariable(const Program& from, std::uint32_t variable, const Program& to) {
    const std::uint32_t named = to.symbols.variableNames.find(from.symbols.variableNames.names()[variable]);
    const Key key = from.symbols.variables[variable].declaration;
    if (named != none || key == Key::None) {
        return named;
    }
    const auto declared = std::ranges::find(to.symbols.variables, key, &expr::Symbols::Variable::declaration);
    return declared != to.symbols.variables.end() ? static_cast<std::uint32_t>(declared - to.symbols.variables.begin())
                                                  : none;
}

} // namespace tickfsm::sim
