#include "core/model/edits.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/call_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tickfsm::model {
namespace {

std::size_t placeForTransition(const Chart& chart, const xml::Element& state) {
    const auto isTransition = [&](const xml::Element& child) { return chart.tagOf(child) == Tag::Transition; };
    return xml::afterLast(state, isTransition, state.children.size());
}

} // namespace

Chart setAttribute(const Chart& chart, Key element, const xml::NameView& attribute, std::string_view value) {
    return chart.rewritten(element, [&](xml::Draft& draft) { draft.set(attribute, value); });
}

Result<std::string> stateNameFrom(std::string_view typed, const Structure& structure, StateId state) {
    if (state != none && typed == structure.nameOf(state)) {
        return std::string(typed);
    }
    std::string name = join(splitWords(printable(typed)), "_");
    if (name.empty()) {
        return failure("a state needs a name");
    }
    if (const StateId other = structure.stateNamed(name); other != none && other != state) {
        return failure(fmt::format("there is already a state named {}", name));
    }
    return name;
}

Added addState(const Structure& structure, std::string_view name, StateId parent) {
    const Chart& chart = structure.chart();
    if (structure.states().size() >= limits::states) {
        throw xml::NotEditable(fmt::format("the chart is at the limit of {} states", limits::states));
    }
    const xml::NewElement state{chart.nameOf(Tag::State), {{{"id"}, std::string(name)}}};
    const auto comesBefore = [&](const xml::Element& child) {
        const Tag tag = chart.tagOf(child);
        return isState(tag) || tag == Tag::EditorInfo || tag == Tag::DataModel;
    };
    return {chart.rewritten(structure.elementOf(parent).key,
                            [&](xml::Draft& holder) { holder.insert(xml::afterLast(*holder, comesBefore, 0), state); }),
            state.key};
}

Chart setInitial(const Structure& structure, StateId state) {
    const Chart chart = withIds(structure, {state});
    const StateId parent = structure.states()[state].parent;
    const xml::Element* transition = structure.defaultTransition(parent);
    if (parent != none && structure.states()[parent].tag == Tag::Parallel) {
        throw xml::NotEditable("all the regions of a parallel state start together");
    }
    return transition != nullptr
               ? setAttribute(chart, transition->key, {"target"}, structure.nameOf(state))
               : setAttribute(chart, structure.elementOf(parent).key, {"initial"}, structure.nameOf(state));
}

Added addTransition(const Structure& structure, StateId source, StateId target) {
    const Chart chart = withIds(structure, {target});
    // Qt Creator would make a transition with no type an internal one.
    const xml::NewElement transition{
        chart.nameOf(Tag::Transition),
        {{{"type"}, "external"}, {{"event"}, std::string(tickEvent)}, {{"target"}, structure.nameOf(target)}}};
    return {chart.rewritten(structure.keyOf(source),
                            [&](xml::Draft& state) { state.insert(placeForTransition(chart, *state), transition); }),
            transition.key};
}

Chart setSource(const Structure& structure, TransitionId transition, StateId source) {
    const Chart& chart = structure.chart();
    const auto [element, oldSource, target] = structure.transitions()[transition];
    if (oldSource == source) {
        return chart;
    }
    const Key key = element->key;
    const xml::Element& moving = *element;
    Chart moved = chart.rewritten([&](xml::Draft& draft) {
        if (draft->key == key) {
            draft.remove();
        } else if (draft->key == structure.keyOf(source)) {
            draft.insert(placeForTransition(chart, *draft), moving);
        }
    });
    // It may use prefixes that its old state declared.
    for (StateId state = oldSource; state != none; state = structure.states()[state].parent) {
        for (const auto& [name, value] : structure.states()[state].element->attributes) {
            if (name->space == xml::declarations && moving.find({name->local, name->space}) == nullptr) {
                moved = setAttribute(moved, key, {name->local, name->space, name->prefix}, value);
            }
        }
    }
    return moved;
}

Chart setTarget(const Structure& structure, TransitionId transition, StateId target) {
    return setAttribute(withIds(structure, {target}), structure.transitions()[transition].element->key, {"target"},
                        target != none ? structure.nameOf(target) : "");
}

Chart setLabel(const Structure& structure, TransitionId transition, const expr::Label& label) {
    const xml::Element& element = *structure.transitions()[transition].element;
    return setCalls(structure.chart(), element, label.calls).rewritten(element.key, [&](xml::Draft& draft) {
        if (label.events != structure.labelOf(transition).events) { // However they are spaced.
            draft.set({"event"}, label.events);
        }
        draft.set(fsmName("after"), label.after);
        draft.set({"cond"}, label.condition);
    });
}

Chart remove(const Structure& structure, const std::vector<Key>& elements) {
    const Chart& chart = structure.chart();
    std::unordered_set<Key> removed(elements.begin(), elements.end());
    for (const State& state : structure.states()) {
        if (state.parent != none && removed.contains(structure.keyOf(state.parent))) {
            removed.insert(state.element->key);
        }
    }
    const auto namesRemoved = [&](std::string_view name) {
        const StateId state = structure.stateNamed(name);
        return state != none && removed.contains(structure.keyOf(state));
    };
    return chart.rewritten([&](xml::Draft& element) {
        const Tag tag = chart.tagOf(*element);
        bool goes = removed.contains(element->key) || (tag == Tag::Initial && element->children.empty());
        for (const std::string_view attribute : stateAttributesOf(tag)) {
            std::vector<std::string_view> names = structure.namesIn(element->value({attribute}));
            if (std::erase_if(names, namesRemoved) > 0) {
                goes = goes || (names.empty() && attribute != "initial");
                element.set({attribute}, join(names, " "));
            }
        }
        if (goes) {
            element.remove();
        }
    });
}

Chart withIds(const Structure& structure, std::initializer_list<StateId> states) {
    Chart chart = structure.chart();
    for (const StateId state : states) {
        if (state != none && trimmed(structure.states()[state].element->value({"id"})).empty()) {
            chart = setAttribute(chart, structure.keyOf(state), {"id"}, structure.nameOf(state));
        }
    }
    return chart;
}

} // namespace tickfsm::model
