#pragma once

#include "core/base/diagnostic.hpp"
#include "core/compile/program.hpp"

#include <memory>

namespace tickfsm::compiler {

/// The program, or every reason why the chart cannot run.
tl::expected<Program, Diagnostics> compile(std::shared_ptr<const model::Structure> structure);

} // namespace tickfsm::compiler
