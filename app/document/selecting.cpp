#include "app/document/selecting.hpp"

#include <algorithm>

namespace tickfsm::app {

void selectNeighbour(Document& document, int step) {
    const model::Structure& structure = document.structure();
    using Entry = std::pair<StateId, Key>;
    std::vector<Entry> order;
    order.reserve(structure.states().size() + structure.transitions().size());
    for (StateId state = 0; state < structure.states().size(); ++state) {
        order.emplace_back(state, structure.keyOf(state));
    }
    for (const model::Transition& transition : structure.transitions()) {
        order.emplace_back(transition.source, transition.element->key);
    }
    for (const model::Note& note : structure.notes()) {
        order.emplace_back(none, note.element->key);
    }
    if (order.empty()) {
        return;
    }
    std::ranges::stable_sort(order, {}, &Entry::first);
    const std::vector<Key>& selected = document.selection().elements;
    const auto current = std::ranges::find(order, selected.empty() ? Key::None : selected.back(), &Entry::second);
    const auto next =
        current == order.end() ? 0 : (current - order.begin() + step + std::ssize(order)) % std::ssize(order);
    document.select(order[static_cast<std::size_t>(next)].second);
}

void extendSelection(Document& document) {
    const model::Structure& structure = document.structure();
    Selection selection{.elements = document.selection().elements};
    const StateId last = selection.elements.empty() ? none : structure.stateOf(selection.elements.back());
    const StateId next = last != none ? structure.states()[last].end : 0;
    if (next < structure.states().size() && std::ranges::count(selection.elements, structure.keyOf(next)) == 0) {
        selection.elements.push_back(structure.keyOf(next));
        document.select(selection);
    }
}

void selectAll(Document& document) {
    Selection all;
    for (const model::State& state : document.structure().states()) {
        all.elements.push_back(state.element->key);
    }
    for (const model::Note& note : document.structure().notes()) {
        all.elements.push_back(note.element->key);
    }
    document.select(all);
}

} // namespace tickfsm::app
