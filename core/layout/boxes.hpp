#pragma once

#include "core/model/structure.hpp"

namespace tickfsm::layout {

using BoxId = std::uint32_t;

/// What a chart draws as boxes, in one list: its states, then its notes, and last "Any state", if the root has
/// transitions. So a state's id is also its box's, and parents come before their children.
class Boxes {
public:
    explicit Boxes(const model::Structure& structure);

    [[nodiscard]] BoxId count() const { return count_; }
    /// That of "Any state" is the root.
    [[nodiscard]] const xml::Element& elementOf(BoxId box) const;
    [[nodiscard]] BoxId parentOf(BoxId box) const;
    /// `none` if the element has no box.
    [[nodiscard]] BoxId boxOf(Key key) const;
    [[nodiscard]] BoxId sourceOf(const model::Transition& transition) const {
        return transition.source != none ? transition.source : count_ - 1;
    }

    [[nodiscard]] bool isState(BoxId box) const { return box < structure_->states().size(); }
    [[nodiscard]] bool isNote(BoxId box) const { return !isState(box) && box < anyState(); }
    /// Whether it has children, and hides them.
    [[nodiscard]] bool isCollapsed(BoxId box) const;

private:
    [[nodiscard]] BoxId anyState() const { return nextId(structure_->states()) + nextId(structure_->notes()); }

    const model::Structure* structure_;
    BoxId count_;
};

} // namespace tickfsm::layout
