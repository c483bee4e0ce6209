#include "core/model/edits.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/call_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tickfsm::model {
namespace {

/// The attributes of an element that hold state names.
std::vector<std::string_view> referencesIn(Tag tag) {
    switch (tag) {
    case Tag::Scxml:
    case Tag::State: return {"initial"};
    case Tag::Transition: return {"target"};
    case Tag::Rule: return {"from", "to", "target"};
    default: return {};
    }
}

/// Replaces those of `words` that equal `from`. They are views into `list`, whose spacing stays.
std::string replaceWords(std::string_view list, const std::vector<std::string_view>& words, std::string_view from,
                         std::string_view to) {
    std::string replaced;
    for (const std::string_view word : words) {
        const auto gap = static_cast<std::size_t>(word.data() - list.data());
        replaced.append(list.substr(0, gap)).append(word == from ? to : word);
        list.remove_prefix(gap + word.size());
    }
    return replaced.append(list);
}

/// Leaves an attribute that is there but empty as it is.
void change(xml::Draft& element, std::string_view attribute, const auto& transform) {
    if (const std::string_view value = element->value({attribute}); !value.empty()) {
        element.set({attribute}, transform(value));
    }
}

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

Added addState(const Structure& structure, std::string_view name) {
    const Chart& chart = structure.chart();
    if (structure.states().size() >= limits::states) {
        throw xml::NotEditable(fmt::format("the chart is at the limit of {} states", limits::states));
    }
    const xml::NewElement state{chart.nameOf(Tag::State), {{{"id"}, std::string(name)}}};
    const auto comesBefore = [&](const xml::Element& child) {
        const Tag tag = chart.tagOf(child);
        return isState(tag) || tag == Tag::EditorInfo || tag == Tag::DataModel;
    };
    return {chart.rewritten(chart.root().key,
                            [&](xml::Draft& root) { root.insert(xml::afterLast(*root, comesBefore, 0), state); }),
            state.key};
}

Chart renameState(const Structure& structure, StateId state, std::string_view name) {
    const Chart& chart = structure.chart();
    const std::string& old = structure.nameOf(state);
    Chart renamed = setAttribute(chart, structure.keyOf(state), {"id"}, name);
    if (structure.stateNamed(old) != state) {
        return renamed; // The second state with an id: references mean the first.
    }
    const auto inList = [&](std::string_view list) { return replaceWords(list, structure.namesIn(list), old, name); };
    const auto inEvents = [&](std::string_view list) {
        return replaceWords(list, splitWords(list), "done.state." + old, fmt::format("done.state.{}", name));
    };
    const auto inExpression = [&](std::string_view text) {
        const std::string single = replaceAll(text, fmt::format("In('{}')", old), fmt::format("In('{}')", name));
        return replaceAll(single, fmt::format("In(\"{}\")", old), fmt::format("In(\"{}\")", name));
    };
    return renamed.rewritten([&](xml::Draft& element) {
        const Tag tag = chart.tagOf(*element);
        for (const std::string_view attribute : referencesIn(tag)) {
            change(element, attribute, inList);
        }
        if (tag != Tag::Foreign) {
            change(element, "event", inEvents);
            for (const std::string_view attribute : {"cond", "expr", "args"}) {
                change(element, attribute, inExpression);
            }
        }
    });
}

Chart setInitial(const Structure& structure, StateId state) {
    const Chart chart = withIds(structure, {state});
    const xml::Element* transition = structure.initialTransition();
    return transition != nullptr ? setAttribute(chart, transition->key, {"target"}, structure.nameOf(state))
                                 : setAttribute(chart, chart.root().key, {"initial"}, structure.nameOf(state));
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
    const Chart chart = setCalls(structure.chart(), element, label.calls);
    const bool sameEvents = label.events == structure.labelOf(transition).events; // However they are spaced.
    return sameEvents ? chart : setAttribute(chart, element.key, {"event"}, label.events);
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
        for (const std::string_view attribute : referencesIn(tag)) {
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
