#include "app/cli/scripts.hpp"
#include "app/cli/terminal.hpp"
#include "app/cli/text_trace.hpp"
#include "core/base/platform.hpp"
#include "core/sim/json_trace.hpp"

#include <nlohmann/json.hpp>

namespace tickfsm::cli {
namespace {

constexpr std::size_t outputBlock = 1U << 16U;

std::string asJson(const compiler::Program& program, const std::vector<sim::Why>& whys) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const sim::Why& why : whys) {
        list.push_back({{"transition", sim::describeTransition(program, why.transition)},
                        {"fired", why.fired},
                        {"text", why.text}});
    }
    return list.dump();
}

Result<void> printTrace(const compiler::Program& program, const sim::Scenario& scenario, sim::Inquiry* inquiry,
                        const auto& append) {
    std::string out;
    const Result<void> played = sim::play(
        program, scenario,
        [&](const sim::Record& record, std::string_view event) {
            append(out, record, event);
            if (out.size() >= outputBlock) {
                print(out);
                out.clear();
            }
        },
        inquiry);
    print(out);
    return played;
}

Result<void> printTrace(const compiler::Program& program, const sim::Scenario& scenario, const RunOptions& options) {
    sim::Inquiry inquiry;
    sim::Inquiry* const asked = options.explains ? &inquiry : nullptr;
    if (options.format == "jsonl") {
        const sim::JsonTrace trace(program);
        return printTrace(program, scenario, asked, [&](std::string& out, const sim::Record& record, std::string_view) {
            trace.append(out, record);
            if (options.explains) {
                out.insert(out.rfind('}'), R"(,"why":)" + asJson(program, sim::explainAll(program, record, inquiry)));
            }
        });
    }
    const TextTrace trace(program, scenario, platform::outputTakesColour());
    return printTrace(program, scenario, asked,
                      [&](std::string& out, const sim::Record& record, std::string_view event) {
                          trace.append(out, record, event);
                          if (options.explains) {
                              trace.append(out, sim::explainAll(program, record, inquiry));
                          }
                      });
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
    scenario->lines.push_back({sim::Scenario::Give{sim::Input::tick(program->period), options.ticks}});
    const Result<void> played = printTrace(*program, *scenario, options);
    if (!played) {
        return reportFailure(options, played.error());
    }
    return Exit::Success;
}

} // namespace tickfsm::cli
