// Renaming changes the references and nothing else, so renaming back restores the bytes.
#pragma once

#include "core/model/structure.hpp"

namespace tickfsm::model {

Chart renameState(const Structure& structure, StateId state, std::string_view name);
/// Queries too.
Chart renameVariable(const Chart& chart, std::string_view old, std::string_view name);
/// `hit.head` goes along with `hit`, which matches it.
Chart renameEvent(const Chart& chart, std::string_view old, std::string_view name);

std::vector<std::string_view> variableNames(const Chart& chart);
/// Without the tick and the `done.state` events, whose names are not the chart's to choose.
std::vector<std::string_view> eventNames(const Chart& chart);

/// The names in a transition's `event`. `hit.*` and `hit.` mean the same as `hit`.
std::vector<std::string_view> descriptorsIn(std::string_view events);

} // namespace tickfsm::model
