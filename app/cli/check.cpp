#include "app/cli/findings.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "core/analysis/checks.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {
namespace {

Json summaryOf(const compiler::Program& program, const analysis::Verification& verified) {
    constexpr std::array endings{"complete", "failures", "memory", "time", "cancelled"};
    std::vector<std::string> unreached(verified.unreached.size());
    std::ranges::transform(verified.unreached, unreached.begin(), [&](StateId state) { return program.nameOf(state); });
    return {{"exhaustive", verified.isExhaustive()},
            {"ending", endings.at(static_cast<std::size_t>(verified.ending))},
            {"configurations", verified.configurations},
            {"coverage", verified.coverage},
            {"sampled", verified.samples},
            {"unreached", unreached},
            {"assumed", verified.assumptions}};
}

} // namespace

Exit checkCharts(const CheckOptions& options) {
    Exit worst = Exit::Success;
    FindingsReport report(options.format);
    for (const std::filesystem::path file : options.charts) {
        const std::size_t before = report.count();
        const auto program = loadProgram(file, options.stubs, report.listener());
        if (!program) {
            worst = std::max(worst, program.error());
            continue;
        }
        report.add(file, *program->structure, analysis::check(*program));
        const std::size_t warnings = report.count() - before;
        report.say(fmt::format("{}: {}", toUtf8(file), warnings == 0 ? "no problems" : countOf(warnings, "warning")));
        worst = std::max(worst, options.isStrict && warnings > 0 ? Exit::Failed : Exit::Success);
    }
    report.finish();
    return worst;
}

Exit verifyChart(const VerifyOptions& options) {
    FindingsReport report(options.format);
    const auto program = loadProgram(options.chart, options.stubs, report.listener());
    if (!program) {
        report.finish();
        return program.error();
    }
    const analysis::Verification verified = [&] {
        ProgressLine progress("of the time or memory bound");
        return analysis::verify(*program, options.search, std::ref(progress));
    }();
    report.add(options.chart, *program->structure, verified.findings);
    const std::size_t count = verified.findings.count();
    report.say(fmt::format("{}: {}", toUtf8(options.chart), count == 0 ? "nothing found" : countOf(count, "finding")));
    for (const std::string& sentence : verified.summary(*program)) {
        report.say(sentence);
    }
    if (!verified.constants.empty()) {
        report.say("With --host-writes, the host may write what the chart never assigns.");
    }
    report.finish(summaryOf(*program, verified));
    if (verified.ending == analysis::Ending::Cancelled) {
        return Exit::Interrupted;
    }
    return count > 0 || (options.isStrict && !verified.isExhaustive()) ? Exit::Failed : Exit::Success;
}

} // namespace tickfsm::cli
