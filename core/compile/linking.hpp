#pragma once

#include "core/compile/program.hpp"
#include "core/compile/reporter.hpp"

namespace tickfsm::compiler {

/// Works out what needs a sound chart: done events, timers, reactions, domains, entries and first rules.
void link(Program& program, Reporter& reporter);

} // namespace tickfsm::compiler
