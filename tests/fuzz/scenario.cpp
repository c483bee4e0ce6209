// Any text is refused, or plays.
#include "core/sim/wording.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"
#include "tests/support/workspace.hpp"

void tryInput(std::string_view input) {
    using namespace tickfsm;
    static const compiler::Program program =
        test::programOf(test::contentsOf(test::inSource("tests/cases/guard.scxml")));
    auto scenario = sim::parseScenario(input, program);
    if (!scenario) {
        require(!scenario.error().empty());
        return;
    }
    for (sim::Scenario::Line& line : scenario->lines) {
        if (auto* give = std::get_if<sim::Scenario::Give>(&line.command)) { // Long is not wrong, only slow.
            give->times = std::min<std::uint64_t>(give->times, 5);
            give->input.dt = std::min<Duration>(give->input.dt, std::chrono::seconds(10));
        }
    }
    const Result<void> played = sim::play(program, *scenario, [](const sim::Record& record, std::string_view event) {
        require(test::isLegal(program, record.leaves) && !sim::rowOf(program, record, 0, event).input.empty());
    });
    require(played || played.error().position.line > 0);
}
