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
    for (Transition& transition : transitions_) {
        transition.target = firstNamedIn(transition.element->value({"target"}));
    }
    const xml::Element* written = initialTransition();
    const std::string_view initial = written != nullptr ? written->value({"target"}) : chart_.root().value({"initial"});
    initial_ = trimmed(initial).empty() && !states_.empty() ? 0 : firstNamedIn(initial);
    readTable();
}

const xml::Element* Structure::initialTransition() const {
    const xml::Element* initial = chart_.firstChild(chart_.root(), Tag::Initial);
    return initial != nullptr ? chart_.firstChild(*initial, Tag::Transition) : nullptr;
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

StateId Structure::topLevelAncestor(StateId state) const {
    while (state != none && states_[state].parent != none) {
        state = states_[state].parent;
    }
    return state;
}

expr::Label Structure::labelOf(TransitionId transition) const {
    const Transition& drawn = transitions_[transition];
    return {join(splitWords(drawn.events()), " "), readCalls(chart_.callsIn(*drawn.element))};
}

std::vector<std::string_view> Structure::namesIn(std::string_view list) const {
    return stateNamed(list) != none ? std::vector{trimmed(list)} : splitWords(list);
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
    for (const xml::ElementPtr& child : parent.children) {
        if (const Tag tag = chart_.tagOf(*child); isState(tag)) {
            const StateId id = nextId(states_);
            stateByKey_.emplace(child->key, id);
            states_.push_back({child.get(), tag, parentId, std::string(trimmed(child->value({"id"})))});
            isFlat_ = isFlat_ && parentId == none;
            collect(*child, id);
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
    table_.setFallback(trimmed(delegate->value({"default"})) == "reject" ? Verdict::Reject : Verdict::Accept);
    for (const xml::Element* rule : chart_.children(*delegate, Tag::Rule)) {
        const auto side = [&](std::string_view attribute) {
            return rule->find({attribute}) != nullptr ? stateNamed(rule->value({attribute})) : Rule::anyState;
        };
        table_.add({.element = rule,
                    .from = side("from"),
                    .to = side("to"),
                    .verdict = parseVerdict(trimmed(rule->value({"verdict"}))).value_or(Verdict::Reject),
                    .target = stateNamed(rule->value({"target"}))});
    }
}

StateId Structure::firstNamedIn(std::string_view list) const {
    const std::vector<std::string_view> names = namesIn(list);
    return names.empty() ? none : stateNamed(names.front());
}

} // namespace tickfsm::model
