#pragma once

#include "core/compile/program.hpp"

namespace tickfsm::compiler {

/// Lists, for each state, the transitions that each event can select. Every event name must be known by now.
/// False if that would pass `limits::reactions`.
bool compileReactions(Program& program);

} // namespace tickfsm::compiler
