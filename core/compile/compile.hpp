#pragma once

#include "core/base/diagnostic.hpp"
#include "core/compile/program.hpp"

#include <memory>

namespace tickfsm::compiler {

/// With `Stub`, an action or a condition that cannot run becomes a call or a query, and anything else is left out.
/// Each is a warning, so any chart with sound states and targets compiles.
enum class Unsupported : std::uint8_t { Refuse, Stub };

/// The program, or every reason why the chart cannot run.
tl::expected<Program, Diagnostics> compile(std::shared_ptr<const model::Structure> structure,
                                           Unsupported unsupported = Unsupported::Refuse);

} // namespace tickfsm::compiler
