#include "core/model/label_edits.hpp"

#include "core/base/text.hpp"
#include "core/model/action_text.hpp"

#include <algorithm>
#include <span>

namespace tickfsm::model {
namespace {

using Typed = std::span<const TypedAction>;

/// Changes as few lines as it can: an action that reads the same stays, and one of the same kind is changed in place.
void setActions(const Chart& chart, xml::Draft& owner, Typed wanted) {
    std::size_t at = 0;
    while (at < owner->children.size() || !wanted.empty()) {
        const xml::Element* there = at < owner->children.size() ? owner->children[at].get() : nullptr;
        if (there != nullptr && chart.tagOf(*there) == Tag::EditorInfo) {
            ++at;
            continue;
        }
        const auto isThere = [there](const TypedAction& each) {
            return there != nullptr && each.existing != nullptr && each.existing->key == there->key;
        };
        if (there == nullptr || (std::ranges::any_of(wanted, isThere) && !isThere(wanted.front()))) {
            owner.insert(at, newElement(chart, wanted.front()));
        } else if (wanted.empty() ||
                   (!isThere(wanted.front()) && (wanted.front().existing != nullptr || there->hasText ||
                                                 chart.tagOf(*there) != wanted.front().tag))) {
            owner.erase(at);
            continue;
        } else if (wanted.front().existing == nullptr) {
            owner.changeChild(at, [&](xml::Draft& action) {
                for (const auto& [name, value] : wanted.front().attributes) {
                    action.set(name, value);
                }
                setActions(chart, action, wanted.front().children);
            });
        }
        ++at;
        wanted = wanted.subspan(1);
    }
}

Elements actionsInAll(const Chart& chart, const Elements& owners) {
    Elements actions;
    for (const xml::Element* owner : owners) {
        std::ranges::copy(actionsIn(chart, *owner), std::back_inserter(actions));
    }
    return actions;
}

std::string draftOr(const xml::Element& element, const auto& text) {
    return element.find(draftText) != nullptr ? std::string(element.value(draftText)) : text();
}

Chart withDraft(const Chart& chart, Key element, std::string_view text) {
    return chart.rewritten(element, [text](xml::Draft& draft) { draft.set(draftText, trimmed(text)); });
}

/// The `owners` share one list of actions. Those at its start that are as they were stay with their owners.
Chart setSharedActions(const Chart& chart, const Elements& owners, std::string_view text) {
    const auto parsed = parseActions(chart, text, actionsInAll(chart, owners));
    if (!parsed) {
        return withDraft(chart, owners.front()->key, text);
    }
    Typed rest = *parsed;
    return chart.rewritten([&](xml::Draft& owner) {
        if (std::ranges::find(owners, owner->key, &xml::Element::key) == owners.end()) {
            return;
        }
        const Elements own = actionsIn(chart, *owner);
        const bool keepsOwn = owner->key != owners.back()->key && own.size() <= rest.size() &&
                              std::ranges::equal(own, rest.first(own.size()), {}, {}, &TypedAction::existing);
        const std::size_t count = keepsOwn ? own.size() : rest.size();
        const bool hadSome = !own.empty() || owner->find(draftText) != nullptr;
        owner.set(draftText, {});
        setActions(chart, owner, std::exchange(rest, rest.subspan(count)).first(count));
        const Tag tag = chart.tagOf(*owner);
        if (hadSome && owner->endTag.empty() && tag != Tag::Rule && tag != Tag::Transition) {
            owner.remove();
        }
    });
}

} // namespace

expr::Label labelOf(const Chart& chart, const xml::Element& transition) {
    const xml::Attribute* computed = transition.find(fsmName("afterexpr"));
    return {join(splitWords(transition.value({"event"})), " "),
            computed != nullptr ? '(' + computed->value + ')' : std::string(transition.value(fsmName("after"))),
            std::string(conditionIn(transition)), describeActions(chart, actionsIn(chart, transition))};
}

std::string labelText(const Chart& chart, const xml::Element& transition) {
    return draftOr(transition, [&] { return expr::print(labelOf(chart, transition)); });
}

Chart setLabelText(const Chart& chart, const xml::Element& transition, std::string_view text) {
    const Result<expr::Label> label = expr::parseLabel(text);
    const auto actions = label.and_then(
        [&](const expr::Label& parts) { return parseActions(chart, parts.actions, actionsIn(chart, transition)); });
    if (!actions) {
        return withDraft(chart, transition.key, text);
    }
    const expr::Label old = labelOf(chart, transition);
    return chart.rewritten(transition.key, [&](xml::Draft& draft) {
        // A part that reads the same is left as it is spelt.
        if (label->events != old.events) {
            draft.set({"event"}, label->events);
        }
        if (const std::optional<std::string_view> computed = expr::withinBrackets(label->after);
            label->after != old.after) {
            draft.set(fsmName("after"), computed ? "" : label->after);
            draft.set(fsmName("afterexpr"), computed.value_or(""));
        }
        if (label->condition != old.condition) {
            draft.set({"cond"}, label->condition);
        }
        draft.set(draftText, {});
        setActions(chart, draft, *actions);
    });
}

std::string actionsText(const Chart& chart, const xml::Element& owner) {
    return draftOr(owner, [&] { return describeActions(chart, actionsIn(chart, owner)); });
}

Chart setActionsText(const Chart& chart, const xml::Element& owner, std::string_view text) {
    return setSharedActions(chart, {&owner}, text);
}

std::string actionsText(const Chart& chart, const xml::Element& state, Tag block) {
    const Elements blocks = chart.children(state, block);
    const auto text = [&] { return describeActions(chart, actionsInAll(chart, blocks)); };
    return blocks.empty() ? "" : draftOr(*blocks.front(), text);
}

Chart setActionsText(const Chart& chart, const xml::Element& state, Tag block, std::string_view text) {
    if (const Elements blocks = chart.children(state, block); !blocks.empty()) {
        return setSharedActions(chart, blocks, text);
    }
    const auto parsed = parseActions(chart, text);
    if (parsed && parsed->empty()) {
        return chart;
    }
    const TypedAction added = parsed ? TypedAction{.tag = block, .children = *parsed}
                                     : TypedAction{block, {{draftText, std::string(trimmed(text))}}};
    const auto comesBefore = [&](const xml::Element& child) {
        const Tag tag = chart.tagOf(child);
        return tag == Tag::EditorInfo || tag == Tag::OnEntry || (tag == Tag::OnTick && block == Tag::OnExit);
    };
    return chart.rewritten(state.key, [&](xml::Draft& draft) {
        draft.insert(xml::afterLast(*draft, comesBefore, 0), newElement(chart, added));
    });
}

Result<void> checkDraft(const Chart& chart, const xml::Element& element) {
    const std::string_view text = element.value(draftText);
    const Result<expr::Label> label =
        chart.tagOf(element) == Tag::Transition ? expr::parseLabel(text) : expr::Label{.actions = std::string(text)};
    return label.and_then([&](const expr::Label& parts) { return parseActions(chart, parts.actions); })
        .map([](const std::vector<TypedAction>&) {});
}

} // namespace tickfsm::model
