#pragma once

#include "core/layout/frame.hpp"
#include "core/layout/pace.hpp"
#include "core/layout/ranking.hpp"

namespace tickfsm::layout {

struct Style {
    Ranking ranking = Ranking::ByFlow;
    /// A level does not know which way its parent will run. It takes this one unless the other is much better.
    Direction direction = Direction::Down;
};

/// A whole drawing in which nothing overlaps, but whose routes have more corners than they need.
Drawing draftOf(const Graph& graph, const Nesting& nesting, Style style, Pace& pace);

} // namespace tickfsm::layout
