#include "core/model/structure.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <unordered_set>

namespace tickfsm::model {

namespace {

StateId firstOf(const std::vector<StateId>& states) {
    return states.empty() ? none : states.front();
}

} // namespace

Structure::Structure(Chart chart, const Structure* earlier) : chart_(std::move(chart)) {
    collect(chart_.root(), none, earlier);
    nameStates();
    indexKeys();
    findTargets(earlier);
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

std::vector<TransitionId> Structure::transitionsFrom(StateId state) const {
    std::vector<TransitionId> own;
    for (const xml::Element* transition : chart_.children(elementOf(state), Tag::Transition)) {
        own.push_back(transitionOf(transition->key));
    }
    return own;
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
    const auto found = byName_.find(trimmed(name));
    return found != byName_.end() ? found->second : none;
}

StateId Structure::stateOf(Key key) const {
    return placeIn(List::States, key);
}

TransitionId Structure::transitionOf(Key key) const {
    return placeIn(List::Transitions, key);
}

std::uint32_t Structure::noteOf(Key key) const {
    return placeIn(List::Notes, key);
}

StateId Structure::parentOf(Key key) const {
    const auto [list, place] = byKey_.at(key);
    if (list == List::States) {
        return states_[place].parent;
    }
    return list == List::Transitions ? transitions_[place].source : notes_[place].parent;
}

const xml::Element* Structure::find(Key key) const {
    if (!has(key)) {
        const auto rule = std::ranges::find(table_.rules(), key, [](const Rule& each) { return each.element->key; });
        return rule != table_.rules().end() ? rule->element : chart_.find(key);
    }
    const auto [list, place] = byKey_.at(key);
    if (list == List::States) {
        return states_[place].element;
    }
    return list == List::Transitions ? transitions_[place].element : notes_[place].element;
}

std::vector<Key> Structure::outermost(const std::vector<Key>& keys) const {
    const std::unordered_set<Key> all(keys.begin(), keys.end());
    std::vector<Key> outer;
    std::ranges::copy_if(all, std::back_inserter(outer), [&](Key key) {
        StateId ancestor = has(key) ? parentOf(key) : none;
        while (ancestor != none && !all.contains(keyOf(ancestor))) {
            ancestor = states_[ancestor].parent;
        }
        return has(key) && ancestor == none;
    });
    std::ranges::sort(outer, {}, [this](Key key) { return byKey_.at(key); });
    return outer;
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

std::uint32_t Structure::placeIn(List list, Key key) const {
    const auto found = byKey_.find(key);
    return found != byKey_.end() && found->second.first == list ? found->second.second : none;
}

void Structure::collect(const xml::Element& parent, StateId parentId, const Structure* earlier) {
    const bool holdsStates =
        parentId == none || states_[parentId].tag == Tag::State || states_[parentId].tag == Tag::Parallel;
    const auto isShared = [&](StateId old, const xml::ElementPtr& child) {
        return holdsStates && earlier != nullptr && old < earlier->states_.size() &&
               earlier->states_[old].element == child.get() && !earlier->stateFacts_[old].isOdd;
    };
    bool isOdd = false;
    // Siblings mostly follow each other as they did, which saves looking each up.
    StateId old = none;
    for (const xml::ElementPtr& child : parent.children) {
        old = earlier == nullptr || isShared(old, child) ? old : earlier->stateOf(child->key);
        if (isShared(old, child)) {
            takeOver(*earlier, old, parentId);
            old = earlier->states_[old].end;
        } else if (const Tag tag = chart_.tagOf(*child); isState(tag) && holdsStates) {
            const StateId id = nextId(states_);
            states_.push_back({child.get(), tag, parentId, std::string(trimmed(child->value({"id"})))});
            stateFacts_.push_back({child->key, nextId(transitions_)});
            collect(*child, id, earlier);
            isOdd = isOdd || stateFacts_[id].isOdd;
        } else if (tag == Tag::Transition) {
            transitions_.push_back({.element = child.get(), .source = parentId});
            transitionFacts_.push_back({child->key});
        } else if (tag == Tag::Note) {
            notes_.push_back({child.get(), parentId});
            isOdd = true;
        }
    }
    if (parentId != none) {
        states_[parentId].end = nextId(states_);
        stateFacts_[parentId].endTransition = nextId(transitions_);
        stateFacts_[parentId].isOdd = isOdd || states_[parentId].name.empty();
    }
}

/// With all that is in it. Ids move along, and may wrap round on the way.
void Structure::takeOver(const Structure& earlier, StateId state, StateId parentId) {
    const StateFacts& whole = earlier.stateFacts_[state];
    const StateId stateShift = nextId(states_) - state;
    const TransitionId transitionShift = nextId(transitions_) - whole.firstTransition;
    for (StateId id = state; id < earlier.states_[state].end; ++id) {
        const State& old = earlier.states_[id];
        const StateFacts& facts = earlier.stateFacts_[id];
        states_.push_back(
            {old.element, old.tag, id == state ? parentId : old.parent + stateShift, old.name, old.end + stateShift});
        stateFacts_.push_back(
            {facts.key, facts.firstTransition + transitionShift, facts.endTransition + transitionShift});
    }
    for (TransitionId id = whole.firstTransition; id < whole.endTransition; ++id) {
        transitions_.push_back({earlier.transitions_[id].element, earlier.transitions_[id].source + stateShift});
        transitionFacts_.push_back(earlier.transitionFacts_[id]);
    }
}

/// A transition that was taken over still knows what it named, by the earlier id.
void Structure::findTargets(const Structure* earlier) {
    std::vector<StateId> withThatName(earlier != nullptr ? earlier->states_.size() : 0);
    for (StateId old = 0; old < withThatName.size(); ++old) {
        withThatName[old] = stateNamed(earlier->nameOf(old));
    }
    for (TransitionId id = 0; id < transitions_.size(); ++id) {
        const auto targets = [&] { return transitions_[id].element->value({"target"}); };
        StateId& named = transitionFacts_[id].named;
        named = named != none ? withThatName[named] : stateNamed(targets());
        transitions_[id].target = named != none ? named : firstOf(statesIn(targets()));
    }
}

void Structure::indexKeys() {
    byKey_.reserve(states_.size() + transitions_.size() + notes_.size());
    const auto index = [this](List list, const auto& items, const auto& keyOfItem) {
        for (std::uint32_t place = 0; place < items.size(); ++place) {
            byKey_.emplace(std::invoke(keyOfItem, items[place]), Entry{list, place});
        }
    };
    index(List::States, stateFacts_, &StateFacts::key);
    index(List::Transitions, transitionFacts_, &TransitionFacts::key);
    index(List::Notes, notes_, [](const Note& note) { return note.element->key; });
}

void Structure::nameStates() {
    byName_.reserve(states_.size());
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
