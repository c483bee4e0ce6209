#include "core/model/edits.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/geometry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tickfsm::model {
namespace {

/// Takes them out of a list of states. True if that was the last of it.
bool removeNames(const Structure& structure, xml::Draft& element, std::string_view attribute,
                 const std::unordered_set<std::string_view>& removed) {
    const std::string_view list = trimmed(element->value({attribute}));
    if (!removed.contains(list) && list.find_first_of(whitespace) == std::string_view::npos) {
        return false;
    }
    std::vector<std::string_view> names = structure.namesIn(list);
    if (std::erase_if(names, [&removed](std::string_view name) { return removed.contains(name); }) > 0) {
        element.set({attribute}, join(names, " "));
    }
    return names.empty();
}

} // namespace

std::size_t placeFor(const Chart& chart, const xml::Element& parent, Tag tag) {
    if (!isState(tag)) {
        const auto isLike = [&](const xml::Element& child) { return chart.tagOf(child) == tag; };
        return xml::afterLast(parent, isLike, parent.children.size());
    }
    const auto comesBefore = [&](const xml::Element& child) {
        const Tag other = chart.tagOf(child);
        return isState(other) || other == Tag::EditorInfo || other == Tag::DataModel || other == Tag::OnEntry ||
               other == Tag::OnTick || other == Tag::OnExit;
    };
    return xml::afterLast(parent, comesBefore, 0);
}

Added addChild(const Chart& chart, Key parent, Tag tag, xml::Attributes attributes) {
    const xml::NewElement child{chart.nameOf(tag), std::move(attributes)};
    return {chart.rewritten(parent, [&](xml::Draft& draft) { draft.insert(placeFor(chart, *draft, tag), child); }),
            child.key};
}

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

void requireRoom(const Structure& structure, StateId parent, std::size_t states, std::size_t depth) {
    const Tag tag = structure.chart().tagOf(structure.elementOf(parent));
    if (tag == Tag::Final || tag == Tag::History) {
        throw xml::NotEditable("a final state or a history holds no others");
    }
    if (structure.states().size() + states > limits::states) {
        throw xml::NotEditable(fmt::format("the chart would pass the limit of {} states", limits::states));
    }
    for (; parent != none; parent = structure.states()[parent].parent) {
        ++depth;
    }
    if (depth > limits::stateDepth) {
        throw xml::NotEditable(fmt::format("the nesting would pass the limit of {} states", limits::stateDepth));
    }
}

Added addState(const Structure& structure, std::string_view name, StateId parent, Tag tag) {
    requireRoom(structure, parent, 1, 1);
    return addChild(structure.chart(), structure.elementOf(parent).key, tag, {{{"id"}, std::string(name)}});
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
    if (structure.isHistory(source) && structure.defaultTransition(source) != nullptr) {
        throw xml::NotEditable("a history has one transition, to where it leads at first: drag the end of that one");
    }
    const Chart chart = withIds(structure, {target});
    // Qt Creator would make a transition with no type an internal one.
    const bool waits = !structure.isHistory(source);
    return addChild(chart, structure.elementOf(source).key, Tag::Transition,
                    {{{"type"}, "external"},
                     {{"event"}, std::string(waits ? tickEvent : "")},
                     {{"target"}, target != none ? structure.nameOf(target) : ""}});
}

Chart setSource(const Structure& structure, TransitionId transition, StateId source) {
    const Chart& chart = structure.chart();
    const auto [element, oldSource, target] = structure.transitions()[transition];
    if (oldSource == source) {
        return chart;
    }
    if (chart.tagOf(structure.elementOf(source)) == Tag::Final) {
        throw xml::NotEditable("no transition leaves a final state");
    }
    const Key key = element->key;
    const xml::Element& moving = *element;
    const Chart moved = chart.rewritten([&](xml::Draft& draft) {
        if (draft->key == key) {
            draft.remove();
        } else if (draft->key == structure.elementOf(source).key) {
            draft.insert(placeFor(chart, *draft, Tag::Transition), moving);
        }
    });
    return withPrefixesOf(place(moved, {.routes = {{key, {}}}}), structure, key);
}

Chart setTarget(const Structure& structure, TransitionId transition, StateId target) {
    return setTargets(structure, transition, target != none ? structure.nameOf(target) : "");
}

Chart setTargets(const Structure& structure, TransitionId transition, std::string_view names) {
    const std::string spaced = structure.stateNamed(names) != none ? std::string(names) : replaceAll(names, ",", " ");
    const std::vector<StateId> targets = structure.statesIn(spaced);
    const auto [element, source, oldTarget] = structure.transitions()[transition];
    const Chart chart =
        setAttribute(withIds(structure, targets), element->key, {"target"}, join(structure.namesIn(spaced), " "));
    const bool keepsRoute = (!targets.empty() && targets.front() == oldTarget) || routeOf(chart, *element) == Route{};
    return keepsRoute ? chart : place(chart, {.routes = {{element->key, {}}}});
}

Chart shift(const Structure& structure, Key element, int step) {
    const Chart& chart = structure.chart();
    const xml::Element& parent = structure.elementOf(structure.parentOf(element));
    const auto kindOf = [&chart](const xml::Element& child) {
        return isState(chart.tagOf(child)) ? Tag::State : chart.tagOf(child);
    };
    const std::size_t from = xml::indexOf(parent, element);
    const xml::Element& moving = *parent.children[from];
    std::size_t to = from;
    do {
        to = step < 0 ? to - 1 : to + 1; // Before the first, it wraps to past the last.
    } while (to < parent.children.size() && kindOf(*parent.children[to]) != kindOf(moving));
    if (to >= parent.children.size()) {
        return chart;
    }
    Chart shifted = chart.rewritten(parent.key, [&](xml::Draft& draft) {
        draft.erase(from);
        draft.insert(to, moving);
    });
    // A parent that starts in its first child goes on starting in that one.
    const StateId above = structure.parentOf(element);
    if (kindOf(moving) != Tag::State || chart.tagOf(parent) == Tag::Parallel ||
        structure.defaultTargets(above).empty()) {
        return shifted;
    }
    const Structure after(shifted);
    const StateId initial = after.stateOf(structure.keyOf(structure.defaultTargets(above).at(0)));
    return after.defaultTargets(above).at(0) == initial ? shifted : setInitial(after, initial);
}

Chart withPrefixesOf(Chart chart, const Structure& structure, Key element) {
    const xml::Element& moved = *structure.find(element);
    for (StateId state = structure.parentOf(element); state != none; state = structure.states()[state].parent) {
        for (const auto& [name, value] : structure.states()[state].element->attributes) {
            if (name->space == xml::declarations && moved.find({name->local, name->space}) == nullptr) {
                chart = setAttribute(chart, element, {name->local, name->space, name->prefix}, value);
            }
        }
    }
    return chart;
}

Chart remove(const Structure& structure, const std::vector<Key>& elements) {
    const Chart& chart = structure.chart();
    std::unordered_set<Key> removed(elements.begin(), elements.end());
    std::unordered_set<std::string_view> removedNames;
    for (StateId state = 0; state < structure.states().size(); ++state) {
        const StateId parent = structure.states()[state].parent;
        if (removed.contains(structure.keyOf(state)) || (parent != none && removed.contains(structure.keyOf(parent)))) {
            removed.insert(structure.keyOf(state));
            if (structure.stateNamed(structure.nameOf(state)) == state) { // The second with an id has no references.
                removedNames.insert(structure.nameOf(state));
            }
        }
    }
    return chart.rewritten([&](xml::Draft& element) {
        const Tag tag = chart.tagOf(*element);
        const bool isEmptied =
            (tag == Tag::Initial || tag == Tag::DataModel) && element.isChanged() && element->endTag.empty();
        bool goes = removed.contains(element->key) || isEmptied;
        for (const std::string_view attribute : stateAttributesOf(removedNames.empty() ? Tag::Other : tag)) {
            goes = (removeNames(structure, element, attribute, removedNames) && attribute != "initial") || goes;
        }
        if (goes) {
            element.remove();
        }
    });
}

Chart withIds(const Structure& structure, const std::vector<StateId>& states) {
    std::unordered_set<Key> unnamed;
    for (const StateId state : states) {
        if (state != none && trimmed(structure.elementOf(state).value({"id"})).empty()) {
            unnamed.insert(structure.keyOf(state));
        }
    }
    return structure.chart().rewritten(
        unnamed, [&](xml::Draft& element) { element.set({"id"}, structure.nameOf(structure.stateOf(element->key))); });
}

} // namespace tickfsm::model
