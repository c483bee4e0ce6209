#include "core/layout/boxes.hpp"

#include "core/model/geometry.hpp"

#include <algorithm>

namespace tickfsm::layout {

Boxes::Boxes(const model::Structure& structure)
    : structure_(&structure),
      count_(anyState() + (std::ranges::count(structure.transitions(), none, &model::Transition::source) > 0 ? 1 : 0)) {
}

const xml::Element& Boxes::elementOf(BoxId box) const {
    return isNote(box) ? *structure_->notes()[box - structure_->states().size()].element
                       : structure_->elementOf(isState(box) ? box : none);
}

BoxId Boxes::parentOf(BoxId box) const {
    if (isState(box)) {
        return structure_->states()[box].parent;
    }
    return isNote(box) ? structure_->notes()[box - structure_->states().size()].parent : none;
}

BoxId Boxes::boxOf(Key key) const {
    if (const StateId state = structure_->stateOf(key); state != none) {
        return state;
    }
    if (const std::uint32_t note = structure_->noteOf(key); note != none) {
        return nextId(structure_->states()) + note;
    }
    return key == structure_->chart().root().key && count_ > anyState() ? anyState() : none;
}

bool Boxes::isCollapsed(BoxId box) const {
    return isState(box) && structure_->states()[box].end > box + 1 &&
           model::lookOf(structure_->chart(), elementOf(box), model::collapsedLook) == "true";
}

} // namespace tickfsm::layout
