#pragma once

#include "core/codegen/passages.hpp"

namespace tickfsm::codegen {

/// What is particular to the chart in the crowd's class and in its sieve.
void writeCrowd(Blueprint& blueprint, const PassageWriter& passages);

} // namespace tickfsm::codegen
