#pragma once

#include "core/model/geometry.hpp"
#include "core/model/structure.hpp"

#include <vector>

namespace tickfsm::layout {

struct Item {
    StateId state;
    Size size;
};

/// Places states that have the same parent, with those that follow each other side by side: a few plain ones on a
/// ring, and others in rows.
class Arranger {
public:
    explicit Arranger(const model::Structure& structure);

    /// Their centres, in the same order. The top left corner of the whole is near the origin.
    [[nodiscard]] std::vector<Point> arrange(const std::vector<Item>& siblings) const;

private:
    /// Places in `siblings`, depth first from the initial state.
    [[nodiscard]] std::vector<std::size_t> walkingOrder(const std::vector<Item>& siblings) const;

    const model::Structure* structure_;
    /// For each state, the siblings to which it or its descendants have a transition.
    std::vector<std::vector<StateId>> successors_;
};

} // namespace tickfsm::layout
