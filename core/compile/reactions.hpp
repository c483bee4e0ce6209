#pragma once

#include "core/compile/program.hpp"

namespace tickfsm::compiler {

/// Lists, for each state, the transitions that each event can select. Every event name must be known by now.
void compileReactions(Program& program);

} // namespace tickfsm::compiler
