#pragma once

#include "core/codegen/code.hpp"
#include "core/codegen/expressions.hpp"

namespace tickfsm::codegen {

/// The chart's actions as C++. `oldState` is the state whose time `elapsed()` gives in a rule.
std::string statementsFor(Blueprint& blueprint, compiler::Actions actions, std::string oldState = "from");

/// The statement that raises an event whose name is known.
std::string raiseText(Blueprint& blueprint, expr::StringId name);

} // namespace tickfsm::codegen
