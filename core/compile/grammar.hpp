#pragma once

#include "core/compile/reporter.hpp"
#include "core/model/chart.hpp"

namespace tickfsm::compiler {

/// Reports each element and attribute that is misplaced, misspelt or does not run, so that none is skipped silently.
void checkGrammar(const model::Chart& chart, Reporter& reporter);

} // namespace tickfsm::compiler
