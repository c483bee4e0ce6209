#include "app/cli/scripts.hpp"
#include "app/cli/terminal.hpp"
#include "core/analysis/figures.hpp"

namespace tickfsm::cli {

Exit simulateChart(const SimulateOptions& options) {
    const auto program = loadProgram(options.run.chart, options.run.stubs);
    if (!program) {
        return program.error();
    }
    const auto scenario = loadScenario(options.run, *program);
    if (!scenario) {
        return scenario.error();
    }
    const analysis::Statistics statistics = [&] {
        ProgressLine progress("simulated");
        return analysis::simulate(*program, {*scenario, options.run.ticks, options.runs, options.threads},
                                  std::ref(progress));
    }();
    const auto asTable = options.run.format == "csv" ? analysis::asCsv : analysis::asText;
    print((options.run.format == "json" ? analysis::asJson : asTable)(*program, statistics));
    if (statistics.firstFailure) {
        return reportFailure(options.run, {statistics.describeFailures(), statistics.firstFailure->problem.position});
    }
    return statistics.wasCancelled ? Exit::Interrupted : Exit::Success;
}

} // namespace tickfsm::cli
