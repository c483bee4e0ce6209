#pragma once

#include "core/diagrams/import.hpp"
#include "core/model/structure.hpp"

namespace tickfsm::test {

/// The tree of states, as in `A P{*B C} Q|{R S} F! H~`: `*` starts, `|` is parallel, `!` final, and `~` a history.
std::string statesOf(const model::Chart& chart);
/// One line for each, as in `A > B: go [x] / f()`, in order of source and then of priority.
std::string transitionsOf(const model::Chart& chart);

/// A chart whose names, labels and notes are what the diagram languages would take for syntax.
std::string awkwardChart();

} // namespace tickfsm::test
