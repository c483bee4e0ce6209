#include "core/model/nesting.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

namespace tickfsm::model {
namespace {

constexpr std::array tagsOfKinds{Tag::State, Tag::Parallel, Tag::Final, Tag::History, Tag::History};

/// Why the state cannot be of that kind, or nothing.
std::string_view obstacleTo(const Structure& structure, StateId state, Tag tag) {
    const Chart& chart = structure.chart();
    const auto has = [&](Tag child) { return chart.firstChild(structure.elementOf(state), child) != nullptr; };
    const std::vector<TransitionId> transitions = structure.transitionsFrom(state);
    if (tag != Tag::Final && tag != Tag::History) {
        return {};
    }
    if (structure.states()[state].end > state + 1 || has(Tag::Note) || has(Tag::DataModel)) {
        return "a final state or a history holds nothing: move what is in it out first";
    }
    if (tag == Tag::Final) {
        return transitions.empty() ? "" : "no transition leaves a final state: delete those that leave this one first";
    }
    if (structure.states()[state].parent == none) {
        return "a history remembers the children of its parent: put it inside a state first";
    }
    const bool hasMore = has(Tag::OnEntry) || has(Tag::OnTick) || has(Tag::OnExit) || transitions.size() > 1;
    return hasMore ? "a history has no actions, and one transition at most: remove the others first" : "";
}

std::string namesOf(const Structure& structure, const std::vector<StateId>& states) {
    std::vector<std::string> names(states.size());
    std::ranges::transform(states, names.begin(), [&](StateId state) { return structure.nameOf(state); });
    return join(names, " ");
}

StateId childHolding(const Structure& structure, StateId parent, StateId state) {
    while (structure.states()[state].parent != parent) {
        state = structure.states()[state].parent;
    }
    return state;
}

/// After a move, the parent starts in what it started in, or else by default.
Chart keepInitial(const Structure& before, const Structure& after, Key parentKey) {
    const StateId parent = after.stateOf(parentKey);
    const std::vector<StateId> old = before.defaultTargets(before.stateOf(parentKey));
    if (old.empty() || after.chart().tagOf(after.elementOf(parent)) == Tag::Parallel) {
        return after.chart();
    }
    std::vector<StateId> kept;
    for (const StateId state : old) {
        const StateId now = after.stateOf(before.keyOf(state));
        if (after.isInside(now, parent)) {
            const StateId child = childHolding(after, parent, now);
            kept.push_back(old.size() == 1 && after.states()[child].onward == now ? child : now);
        }
    }
    const bool isSoByDefault = initialsText(after, parent).empty() && kept == after.defaultTargets(parent);
    return isSoByDefault ? after.chart() : setInitialsText(after, parent, namesOf(after, kept));
}

std::size_t depthOf(const Chart& chart, const xml::Element& element) {
    std::size_t deepest = 0;
    for (const xml::ElementPtr& child : element.children) {
        deepest = std::max(deepest, isState(chart.tagOf(*child)) ? depthOf(chart, *child) : 0);
    }
    return deepest + 1;
}

} // namespace

Tag tagOf(StateKind kind) {
    return tagsOfKinds.at(static_cast<std::size_t>(kind));
}

StateKind kindOf(const Structure& structure, StateId state) {
    if (structure.isHistory(state) && isDeepHistory(structure.elementOf(state))) {
        return StateKind::DeepHistory;
    }
    return static_cast<StateKind>(std::ranges::find(tagsOfKinds, structure.states()[state].tag) - tagsOfKinds.begin());
}

Chart setKind(const Structure& structure, StateId state, StateKind kind) {
    const Chart& chart = structure.chart();
    const Tag tag = tagOf(kind);
    if (kind == kindOf(structure, state)) {
        return chart;
    }
    if (const std::string_view obstacle = obstacleTo(structure, state, tag); !obstacle.empty()) {
        throw xml::NotEditable(std::string(obstacle));
    }
    const bool wasHistory = structure.isHistory(state);
    return setInitialsText(structure, state, {}).rewritten(structure.keyOf(state), [&](xml::Draft& draft) {
        if (chart.firstChild(*draft, Tag::Initial) != nullptr) {
            throw xml::NotEditable("only a plain state has an initial transition: remove its actions first");
        }
        draft.rename(chart.nameOf(tag).local);
        draft.set({"type"}, kind == StateKind::DeepHistory ? "deep" : "");
        // The default of a history waits for nothing, and any other transition without an event would fire at once.
        if (const xml::Element* transition = chart.firstChild(*draft, Tag::Transition);
            transition != nullptr && wasHistory != (tag == Tag::History)) {
            draft.changeChild(xml::indexOf(*draft, transition->key), [&](xml::Draft& first) {
                if (first->value({"event"}) == (wasHistory ? "" : tickEvent)) {
                    first.set({"event"}, wasHistory ? tickEvent : "");
                }
            });
        }
    });
}

bool canNest(const Structure& structure, const std::vector<Key>& elements, StateId parent) {
    const Tag tag = structure.chart().tagOf(structure.elementOf(parent));
    return tag != Tag::Final && tag != Tag::History && std::ranges::none_of(elements, [&](Key key) {
               const StateId state = structure.stateOf(key);
               return state != none && (state == parent || structure.isInside(parent, state));
           });
}

Chart nest(const Structure& structure, const std::vector<Key>& elements, StateId parent) {
    std::vector<Key> moving = structure.outermost(elements);
    std::erase_if(moving,
                  [&](Key key) { return structure.parentOf(key) == parent || structure.transitionOf(key) != none; });
    if (!canNest(structure, moving, parent)) {
        throw xml::NotEditable("a state cannot go inside itself, a final state or a history");
    }
    // Inner parents come first, since the outer ones go by them.
    std::set<StateId, std::greater<>> losers;
    for (const Key key : moving) {
        requireRoom(structure, parent, 0, depthOf(structure.chart(), *structure.find(key)));
        for (StateId above = structure.parentOf(key); above != none; above = structure.states()[above].parent) {
            losers.insert(above);
        }
    }
    const std::unordered_set<Key> isMoving(moving.begin(), moving.end());
    Chart chart = structure.chart().rewritten([&](xml::Draft& draft) {
        if (isMoving.contains(draft->key)) {
            draft.remove();
        } else if (draft->key == structure.elementOf(parent).key) {
            for (const Key key : moving) {
                const xml::Element& element = *structure.find(key);
                draft.insert(placeFor(structure.chart(), *draft, structure.chart().tagOf(element)), element);
            }
        }
    });
    for (const Key key : moving) {
        chart = withPrefixesOf(chart, structure, key);
    }
    std::vector<StateId> parents(losers.begin(), losers.end());
    parents.push_back(none);
    for (const StateId each : parents) {
        const std::vector<StateId> initials = structure.defaultTargets(each);
        const auto moves = [&](StateId state) {
            while (state != each && !isMoving.contains(structure.keyOf(state))) {
                state = structure.states()[state].parent;
            }
            return state != each;
        };
        chart = std::ranges::any_of(initials, moves)
                    ? keepInitial(structure, Structure(chart, &structure), structure.elementOf(each).key)
                    : chart;
    }
    return chart;
}

Added group(const Structure& structure, const std::vector<Key>& elements, std::string_view name) {
    const std::vector<Key> members = structure.outermost(elements);
    const StateId parent = structure.parentOf(members.front());
    const bool areRegions = structure.chart().tagOf(structure.elementOf(parent)) == Tag::Parallel;
    requireRoom(structure, parent, 1, 1);
    // Regions that are grouped must go on running side by side.
    const xml::NewElement holder{
        structure.chart().nameOf(areRegions && members.size() > 1 ? Tag::Parallel : Tag::State),
        {{{"id"}, std::string(name)}}};
    const Structure with(structure.chart().rewritten(structure.elementOf(parent).key,
                                                     [&](xml::Draft& draft) {
                                                         draft.insert(xml::indexOf(*draft, members.front()) + 1,
                                                                      holder);
                                                     }),
                         &structure);
    const Structure nested(nest(with, members, with.stateOf(holder.key)), &with);
    const StateId above = nested.parentOf(holder.key);
    const StateId initial = above != none ? nested.states()[above].onward : nested.initial();
    if (areRegions || initial == none || nested.states()[initial].parent != nested.stateOf(holder.key)) {
        return {nested.chart(), holder.key};
    }
    const Structure started(setInitial(nested, initial), &nested);
    return {setInitial(started, started.stateOf(holder.key)), holder.key};
}

std::string_view initialsText(const Structure& structure, StateId parent) {
    const xml::Element* transition = structure.isHistory(parent) ? nullptr : structure.defaultTransition(parent);
    return transition != nullptr ? transition->value({"target"}) : structure.elementOf(parent).value({"initial"});
}

Chart setInitialsText(const Structure& structure, StateId parent, std::string_view names) {
    const std::vector<StateId> states = structure.statesIn(names);
    const bool isDeep =
        std::ranges::any_of(states, [&](StateId state) { return structure.states()[state].parent != parent; });
    const xml::Element* holder = structure.chart().firstChild(structure.elementOf(parent), Tag::Initial);
    const xml::Element* transition = holder != nullptr ? structure.defaultTransition(parent) : nullptr;
    const Chart chart = withIds(structure, states);
    if (transition == nullptr) {
        const Chart set = setAttribute(chart, structure.elementOf(parent).key, {"initial"}, trimmed(names));
        // That is the only way in which Qt Creator reads a deep one.
        return isDeep && parent != none ? withInitialTransition(Structure(set), parent).chart : set;
    }
    // One with actions stays, and goes to the first child as no <initial> would.
    const std::vector<StateId> children = structure.childrenOf(parent);
    if (!trimmed(names).empty() || (!transition->children.empty() && !children.empty())) {
        return setAttribute(chart, transition->key, {"target"},
                            trimmed(names).empty() ? structure.nameOf(children.front()) : trimmed(names));
    }
    return chart.rewritten(holder->key, &xml::Draft::remove);
}

Added withInitialTransition(const Structure& structure, StateId parent) {
    if (const xml::Element* transition = structure.defaultTransition(parent)) {
        return {structure.chart(), transition->key};
    }
    const std::vector<StateId> targets = structure.defaultTargets(parent);
    const Chart chart = withIds(structure, targets);
    const xml::NewElement transition{chart.nameOf(Tag::Transition), {{{"target"}, namesOf(structure, targets)}}};
    const auto isInfo = [&chart](const xml::Element& child) { return chart.tagOf(child) == Tag::EditorInfo; };
    const auto add = [&](xml::Draft& draft) {
        draft.set({"initial"}, {});
        draft.insert(xml::afterLast(*draft, isInfo, 0), {chart.nameOf(Tag::Initial), {}, {transition}});
    };
    return {chart.rewritten(structure.elementOf(parent).key, add), transition.key};
}

} // namespace tickfsm::model
