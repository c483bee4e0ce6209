// Any bytes are refused, or open, save unchanged, and run if they compile.
#include "core/analysis/checks.hpp"
#include "core/analysis/verify.hpp"
#include "core/codegen/header.hpp"
#include "core/compile/compile.hpp"
#include "core/sim/interpreter.hpp"
#include "core/sim/json_trace.hpp"
#include "core/sim/wording.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/random_chart.hpp"

void tryInput(std::string_view input) {
    using namespace tickfsm;
    const Result<model::Chart> chart = model::Chart::parse(input);
    if (!chart) {
        return;
    }
    require(chart->bytes() == input || chart->document().encoding != "UTF-8");
    const auto program =
        compiler::compile(std::make_shared<const model::Structure>(*chart), compiler::Unsupported::Stub);
    if (!program) {
        return;
    }
    require(!codegen::generateHeader(*program, {.chartFile = "fuzz.scxml", .withCrowd = true}).empty());
    const analysis::Findings warnings = analysis::check(*program);
    require(warnings.positionsIn(*chart).size() == warnings.listed().size());
    if (program->timers.empty() && program->sends.empty()) { // Else one wait might take long.
        analysis::verify(*program, {}, [looks = 2](double /*share*/) mutable { return --looks > 0; });
    }
    test::Dice dice(1);
    sim::Interpreter interpreter(*program);
    const sim::JsonTrace trace(*program);
    sim::Record record;
    for (int step = 0; step < 12 && record.fault == sim::Fault::None; ++step) {
        sim::Input next = step == 0 ? sim::Input{} : test::randomInput(dice, *program);
        next.dt = std::min(next.dt, Duration(200)); // A timer of a microsecond would make a long wait slow.
        interpreter.apply(next, {}, &record);
        require(test::isLegal(*program, record.leaves));
        std::string line = sim::rowOf(*program, record, 0).states;
        trace.append(line, record);
    }
}
