// The edits that findings offer. Where one gives nothing, there is no obvious fix.
#pragma once

#include "core/analysis/finding.hpp"

namespace tickfsm::analysis::fixes {

Fix remove(const xml::Element& element);
std::optional<Fix> accept(const compiler::Program& program, TransitionId id);
std::optional<Fix> makeFinal(const compiler::Program& program, StateId leaf);
Fix putBefore(const compiler::Program& program, TransitionId id, TransitionId sibling);
/// If its guard waits for `elapsed()` to pass a number, among whatever else must hold.
std::optional<Fix> makeTimeout(const compiler::Program& program, TransitionId id);

} // namespace tickfsm::analysis::fixes
