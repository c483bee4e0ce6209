#include "core/model/structure.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace tickfsm::model {
namespace {

std::uint32_t lookUp(const auto& map, const auto& key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : none;
}

} // namespace

Structure::Structure(Chart chart) : chart_(std::move(chart)) {
    collect(chart_.root(), none);
    nameStates();
    const auto firstOf = [](const std::vector<StateId>& states) { return states.empty() ? none : states.front(); };
    for (Transition& transition : transitions_) {
        transition.target = firstOf(statesIn(transition.element->value({"target"})));
    }
    for (StateId state = 0; state < states_.size(); ++state) {
        if (states_[state].end > state + 1 || states_[state].tag == Tag::History) {
            states_[state].onward = firstOf(defaultTargets(state));
        }
    }
    initial_ = firstOf(defaultTargets(none));
    readTable();
}

const xml::Element& Structure::elementOf(StateId state) const {
    return state != none ? *states_[state].element : chart_.root();
}

std::vector<StateId> Structure::childrenOf(StateId state) const {
    std::vector<StateId> children;
    for (StateId child = state + 1; child < states_.size() && isInside(child, state); child = states_[child].end) {
        if (states_[child].tag != Tag::History) {
            children.push_back(child);
        }
    }
    return children;
}

const xml::Element* Structure::defaultTransition(StateId state) const {
    const xml::Element* holder =
        isHistory(state) ? &elementOf(state) : chart_.firstChild(elementOf(state), Tag::Initial);
    return holder != nullptr ? chart_.firstChild(*holder, Tag::Transition) : nullptr;
}

std::vector<StateId> Structure::defaultTargets(StateId state) const {
    const Tag tag = state != none ? states_[state].tag : Tag::Scxml;
    if (tag == Tag::Parallel) {
        return childrenOf(state);
    }
    const xml::Element* transition = defaultTransition(state);
    std::vector<StateId> targets =
        statesIn(transition != nullptr ? transition->value({"target"}) : elementOf(state).value({"initial"}));
    if (targets.empty() && tag == Tag::History) {
        targets = defaultTargets(states_[state].parent);
    }
    std::erase_if(targets, [&](StateId target) { return !canDefaultTo(state, target); });
    if (targets.empty()) {
        targets = childrenOf(tag == Tag::History ? states_[state].parent : state);
        targets.resize(std::min<std::size_t>(targets.size(), 1));
    }
    return targets;
}

/// Each default leads further in, so following them ends.
bool Structure::canDefaultTo(StateId state, StateId target) const {
    if (!isHistory(state)) {
        return isInside(target, state);
    }
    const StateId parent = states_[state].parent;
    return isInside(target, parent) && (!isHistory(target) || states_[target].parent != parent);
}

StateId Structure::leadsTo(StateId state) const {
    while (states_[state].onward != none) {
        state = states_[state].onward;
    }
    return state;
}

Ruling Structure::rulingOn(StateId from, StateId to) const {
    const auto leafOf = [this](StateId state) { return leadsTo(state); };
    return table_.apply(table_.firstUnconditional(from, to), from, leadsTo(to), leafOf);
}

StateId Structure::stateNamed(std::string_view name) const {
    return lookUp(byName_, trimmed(name));
}

StateId Structure::stateOf(Key key) const {
    return lookUp(stateByKey_, key);
}

TransitionId Structure::transitionOf(Key key) const {
    return lookUp(transitionByKey_, key);
}

expr::Label Structure::labelOf(TransitionId transition) const {
    const Transition& drawn = transitions_[transition];
    return {join(splitWords(drawn.events()), " "), readCalls(chart_.callsIn(*drawn.element)),
            std::string(drawn.element->value(fsmName("after"))), std::string(drawn.element->value({"cond"}))};
}

std::vector<std::string_view> Structure::namesIn(std::string_view list) const {
    return stateNamed(list) != none ? std::vector{trimmed(list)} : splitWords(list);
}

std::vector<StateId> Structure::statesIn(std::string_view list) const {
    if (const StateId whole = stateNamed(list); whole != none) {
        return {whole};
    }
    std::vector<StateId> states;
    for (const std::string_view name : splitWords(list)) {
        states.push_back(stateNamed(name));
    }
    std::erase(states, none);
    return states;
}

std::string Structure::unusedName(std::string_view stem, std::size_t firstNumber) const {
    for (std::size_t number = firstNumber;; ++number) {
        if (std::string name = std::string(stem) + std::to_string(number); stateNamed(name) == none) {
            return name;
        }
    }
}

std::string Structure::noSuchState(std::string_view name) const {
    std::vector<std::string_view> names(states_.size());
    std::ranges::transform(states_, names.begin(), &State::name);
    constexpr std::size_t fewEnoughToList = 8;
    const bool list = !names.empty() && names.size() <= fewEnoughToList;
    return noSuch("state", name, names, list ? "the chart has " + join(names, ", ") : "check the spelling, or add it");
}

void Structure::collect(const xml::Element& parent, StateId parentId) {
    const bool holdsStates =
        parentId == none || states_[parentId].tag == Tag::State || states_[parentId].tag == Tag::Parallel;
    for (const xml::ElementPtr& child : parent.children) {
        if (const Tag tag = chart_.tagOf(*child); isState(tag) && holdsStates) {
            const StateId id = nextId(states_);
            stateByKey_.emplace(child->key, id);
            states_.push_back({child.get(), tag, parentId, std::string(trimmed(child->value({"id"})))});
            collect(*child, id);
            states_[id].end = nextId(states_);
        } else if (tag == Tag::Transition) {
            transitionByKey_.emplace(child->key, nextId(transitions_));
            transitions_.push_back({.element = child.get(), .source = parentId});
        }
    }
}

void Structure::nameStates() {
    for (StateId id = 0; id < states_.size(); ++id) {
        if (!states_[id].name.empty()) {
            byName_.emplace(states_[id].name, id);
        }
    }
    for (StateId id = 0; id < states_.size(); ++id) {
        if (states_[id].name.empty()) {
            states_[id].name = unusedName("unnamed", id + 1);
            byName_.emplace(states_[id].name, id);
        }
    }
}

void Structure::readTable() {
    const xml::Element* delegate = chart_.firstChild(chart_.root(), Tag::Delegate);
    if (delegate == nullptr) {
        return;
    }
    std::vector<Rule> rules;
    for (const xml::Element* rule : chart_.children(*delegate, Tag::Rule)) {
        const auto side = [&](std::string_view attribute) {
            return rule->find({attribute}) != nullptr ? stateNamed(rule->value({attribute})) : Rule::anyState;
        };
        rules.push_back({.element = rule,
                         .from = side("from"),
                         .to = side("to"),
                         .verdict = parseVerdict(trimmed(rule->value({"verdict"}))).value_or(Verdict::Reject),
                         .target = stateNamed(rule->value({"target"}))});
    }
    std::vector<StateId> parents(states_.size());
    std::ranges::transform(states_, parents.begin(), &State::parent);
    table_ = {std::move(rules), trimmed(delegate->value({"default"})) == "reject" ? Verdict::Reject : Verdict::Accept,
              parents};
}

} // namespace tickfsm::model
