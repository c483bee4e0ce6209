#pragma once

#include "core/codegen/blueprint.hpp"

#include <functional>

namespace tickfsm::codegen {

/// The chart's shape as constants: its states, its named transitions and its timers, and the room that they take.
void writeTables(Blueprint& blueprint);

/// The moment at which a transition's `after` runs out, if that is a constant. Else empty.
std::string dueText(const Blueprint& blueprint, const compiler::Timer& timer);

/// Statements that do what `forTimer` gives for each timer of the root and of the active states.
std::string forActiveTimers(const Blueprint& blueprint, std::string_view memory,
                            const std::function<std::string(const compiler::Timer&)>& forTimer);

} // namespace tickfsm::codegen
