#pragma once

#include "core/compile/expressions.hpp"

namespace tickfsm::compiler {

/// Declares the chart's variables, queries and event fields, infers their types, and works out their initial values.
void compileData(Program& program, Expressions& expressions, Reporter& reporter);

} // namespace tickfsm::compiler
