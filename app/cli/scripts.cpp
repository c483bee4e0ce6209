#include "app/cli/scripts.hpp"

#include "core/base/files.hpp"

namespace tickfsm::cli {
namespace {

std::filesystem::path scriptName(const RunOptions& options) {
    return options.script == "-" ? "<stdin>" : options.script;
}

} // namespace

tl::expected<sim::Scenario, Exit> loadScenario(const RunOptions& options, const compiler::Program& program) {
    Result<std::string> text;
    if (!options.script.empty()) {
        text = options.script == "-" ? readStream(stdin) : readFile(options.script);
    }
    if (!text) {
        return tl::make_unexpected(report(scriptName(options), text.error()));
    }
    auto scenario = sim::parseScenario(*text, program);
    if (!scenario) {
        return tl::make_unexpected(report(scriptName(options), scenario.error()));
    }
    scenario->seed = options.seed.value_or(scenario->seed);
    return std::move(*scenario);
}

Exit reportFailure(const RunOptions& options, const Diagnostic& problem) {
    return report(problem.position.line > 0 ? scriptName(options) : options.chart, problem, Exit::Failed);
}

} // namespace tickfsm::cli
