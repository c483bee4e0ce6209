#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/sim/testing.hpp"
#include "core/sim/why.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {
namespace {

void printCoverage(std::string_view noun, const sim::Coverage::Part& part, const auto& describeOne) {
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> missed;
    for (const std::uint32_t id : std::span(part.missed).first(std::min(part.missed.size(), mostListed))) {
        missed.push_back(describeOne(id));
    }
    if (part.missed.size() > mostListed) {
        missed.push_back(fmt::format("and {} more", part.missed.size() - mostListed));
    }
    print(fmt::format("{}{}\n", sim::describeShare(noun, part),
                      missed.empty() ? "" : printable(", not " + join(missed, ", "))));
}

} // namespace

Exit testChart(const TestOptions& options) {
    const auto program = loadProgram(options.chart, options.stubs);
    if (!program) {
        return program.error();
    }
    const std::string stem = toUtf8(options.chart.stem());
    const std::vector<std::filesystem::path> scenarios = sim::scenariosOf(options.chart);
    if (scenarios.empty()) {
        return report(options.chart,
                      {fmt::format("it has no scenarios: put {0}.scenario or {0}.NAME.scenario beside it", stem)});
    }
    const sim::TestReport tested = sim::runTests(*program, scenarios);
    Exit status = Exit::Success;
    std::size_t passed = 0;
    for (const auto& [file, problems, isUnusable, remarks] : tested.results) {
        print(fmt::format("{}  {}\n", problems.empty() ? "passed" : "FAILED", printable(toUtf8(file.filename()))));
        passed += problems.empty() ? 1U : 0U;
        if (!remarks.empty()) {
            report(file, remarks);
        }
        if (!problems.empty()) {
            report(file, problems);
            status = std::max(status, isUnusable ? Exit::Unusable : Exit::Failed);
        }
    }
    print(fmt::format("{} of {} passed, covering\n", passed, countOf(scenarios.size(), "scenario")));
    printCoverage("  states", tested.coverage.states, [&](StateId state) { return program->nameOf(state); });
    printCoverage("  transitions", tested.coverage.transitions,
                  [&](TransitionId id) { return sim::describeTransition(*program, id); });
    printCoverage("  rules", tested.coverage.rules, [](RuleId rule) { return fmt::format("rule {}", rule + 1); });
    const Result<void> written =
        options.junit.empty() ? Result<void>{} : writeFile(options.junit, sim::asJUnit(tested, stem));
    return written ? status : report(options.junit, written.error());
}

} // namespace tickfsm::cli
