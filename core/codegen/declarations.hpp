#pragma once

#include "core/codegen/blueprint.hpp"

namespace tickfsm::codegen {

/// The structs of the variables, the fields and the events, and what saves them.
void declareData(Blueprint& blueprint);
/// The enums and their names. This comes last, when it is known whether strings are used.
void declareEnums(Blueprint& blueprint);

/// The chart's variables other than its queries.
std::vector<std::uint32_t> storedVariables(const compiler::Program& program);

} // namespace tickfsm::codegen
