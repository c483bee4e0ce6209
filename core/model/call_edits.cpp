#include "core/model/call_edits.hpp"

#include <algorithm>

namespace tickfsm::model {
namespace {

xml::NewElement newCall(const Chart& chart, const expr::Call& call) {
    return {chart.nameOf(Tag::Call), {{{"name"}, call.name}, {{"args"}, call.arguments}}};
}

/// Makes the `existing` elements into `calls`, leaving alone those that are the same at either end. If there are too
/// few, the rest go into `owner`.
Chart replaceCalls(const Chart& chart, std::vector<const xml::Element*> existing, expr::Calls calls, Key owner) {
    Key keptAfter = Key::None;
    while (!existing.empty() && !calls.empty() && readCalls({existing.back()}).front() == calls.back()) {
        keptAfter = existing.back()->key;
        existing.pop_back();
        calls.pop_back();
    }
    return chart.rewritten([&](xml::Draft& element) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(existing, element->key, &xml::Element::key) - existing.begin());
        if (index < existing.size() && index < calls.size()) {
            element.set({"name"}, calls[index].name);
            element.set({"args"}, calls[index].arguments);
        } else if (index < existing.size()) {
            element.remove();
        }
        const std::size_t place = xml::indexOf(*element, keptAfter);
        if (keptAfter != Key::None ? place < element->children.size() : element->key == owner) {
            for (std::size_t extra = existing.size(); extra < calls.size(); ++extra) {
                element.insert(place + extra - existing.size(), newCall(chart, calls[extra]));
            }
        }
    });
}

} // namespace

Chart setCalls(const Chart& chart, const xml::Element& owner, const expr::Calls& calls) {
    return replaceCalls(chart, chart.callsIn(owner), calls, owner.key);
}

Chart setCalls(const Chart& chart, const xml::Element& state, Tag block, const expr::Calls& calls) {
    const std::vector<const xml::Element*> blocks = chart.children(state, block);
    if (blocks.empty() && !calls.empty()) {
        const xml::NewElement added{chart.nameOf(block)};
        const auto comesBefore = [&](const xml::Element& child) {
            const Tag tag = chart.tagOf(child);
            return tag == Tag::EditorInfo || tag == Tag::OnEntry || (tag == Tag::OnTick && block == Tag::OnExit);
        };
        const auto addBlock = [&](xml::Draft& draft) { draft.insert(xml::afterLast(*draft, comesBefore, 0), added); };
        return replaceCalls(chart.rewritten(state.key, addBlock), {}, calls, added.key);
    }
    const Chart replaced =
        replaceCalls(chart, chart.callsIn(state, block), calls, blocks.empty() ? Key::None : blocks.back()->key);
    return replaced.rewritten([&](xml::Draft& element) {
        const auto old = std::ranges::find(blocks, element->key, &xml::Element::key);
        if (old != blocks.end() && !(*old)->children.empty() && element->endTag.empty()) {
            element.remove();
        }
    });
}

} // namespace tickfsm::model
