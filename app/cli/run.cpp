#include "app/cli/loading.hpp"
#include "app/cli/text_trace.hpp"
#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/sim/json_trace.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace tickfsm::cli {
namespace {

constexpr std::size_t outputBlock = 1U << 16U;

std::filesystem::path scriptName(const RunOptions& options) {
    return options.script == "-" ? "<stdin>" : options.script;
}

tl::expected<sim::Scenario, Exit> loadScenario(const RunOptions& options, const compiler::Program& program) {
    if (options.script.empty()) {
        return sim::Scenario{};
    }
    const Result<std::string> text = options.script == "-" ? readStream(stdin) : readFile(options.script);
    if (!text) {
        return tl::make_unexpected(report(scriptName(options), text.error()));
    }
    return sim::parseScenario(*text, program).map_error([&](const Diagnostics& problems) {
        return report(scriptName(options), problems);
    });
}

void flush(std::string& out) {
    if (std::fwrite(out.data(), 1, out.size(), stdout) != out.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the trace");
    }
    out.clear();
}

Result<void> printTrace(const compiler::Program& program, const sim::Scenario& scenario, const auto& append) {
    std::string out;
    const Result<void> played = sim::play(program, scenario, [&](const sim::Record& record, std::string_view event) {
        append(out, record, event);
        if (out.size() >= outputBlock) {
            flush(out);
        }
    });
    flush(out);
    return played;
}

Result<void> printTrace(const compiler::Program& program, const sim::Scenario& scenario, const RunOptions& options) {
    if (options.format == "jsonl") {
        const sim::JsonTrace trace(program);
        return printTrace(program, scenario, [&](auto& out, auto& record, auto) { trace.append(out, record); });
    }
    const TextTrace trace(program, scenario, platform::outputTakesColour());
    return printTrace(program, scenario,
                      [&](auto& out, auto& record, auto event) { trace.append(out, record, event); });
}

} // namespace

Exit runChart(const RunOptions& options) {
    const auto program = loadProgram(options.chart, options.stubs);
    if (!program) {
        return program.error();
    }
    auto scenario = loadScenario(options, *program);
    if (!scenario) {
        return scenario.error();
    }
    scenario->seed = options.seed.value_or(scenario->seed);
    scenario->lines.push_back({sim::Scenario::Give{sim::Input::tick(program->period), options.ticks}});
    const Result<void> played = printTrace(*program, *scenario, options);
    if (!played) {
        const bool inScript = played.error().position.line > 0;
        return report(inScript ? scriptName(options) : options.chart, played.error(), Exit::Failed);
    }
    return Exit::Success;
}

} // namespace tickfsm::cli
