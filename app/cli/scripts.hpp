// The `--script` of a command.
#pragma once

#include "app/cli/loading.hpp"
#include "core/sim/scenario.hpp"

namespace tickfsm::cli {

/// With the seed of the options, if they have one. Empty if they name no script.
tl::expected<sim::Scenario, Exit> loadScenario(const RunOptions& options, const compiler::Program& program);
/// At its line of the script, or else as the chart's.
Exit reportFailure(const RunOptions& options, const Diagnostic& problem);

} // namespace tickfsm::cli
