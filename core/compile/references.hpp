#pragma once

#include "core/compile/reporter.hpp"
#include "core/model/structure.hpp"

namespace tickfsm::compiler {

/// Reports doubled ids, names that no state has, and rules that do not say what to do.
void checkReferences(const model::Structure& structure, Reporter& reporter);

} // namespace tickfsm::compiler
