// Exported headers, built with each compiler, must do what the interpreter does.
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/header.hpp"
#include "tests/generated/harness.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/conformance.hpp"
#include "tests/support/outside_files.hpp"
#include "tests/support/random_statechart.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;

const Toolchain fusingGcc{"g++ -O3 -march=native"};
const Toolchain checkingClang{"clang++ -fsanitize=address,undefined -fno-sanitize-recover=all"};

std::uint32_t setting(const char* name, std::uint32_t otherwise) {
    const char* text = std::getenv(name);
    return parseNumber<std::uint32_t>(text != nullptr ? text : "").value_or(otherwise);
}

/// A test's own compiler, unless another is asked for.
Toolchain chosen(const Toolchain& own) {
    const auto text = [](const char* name) { return std::getenv(name) != nullptr ? std::getenv(name) : ""; };
    const Toolchain asked{text("TICKFSM_COMPILER"), text("TICKFSM_RUNNER"), text("TICKFSM_PRELUDE")};
    return asked.compiler.empty() ? own : asked;
}

std::vector<sim::Input> inputsFor(Dice& dice, const compiler::Program& program, bool hasScenario) {
    std::vector<sim::Input> inputs(1);
    while (!hasScenario && inputs.size() < 40) {
        inputs.push_back(randomInput(dice, program));
    }
    const auto scenario = sim::parseScenario(hasScenario ? randomScenario(dice, program) : "", program).value();
    for (const sim::Scenario::Line& line : scenario.lines) {
        if (const auto* give = std::get_if<sim::Scenario::Give>(&line.command)) {
            inputs.insert(inputs.end(), give->times, give->input);
        }
    }
    return inputs;
}

/// By turns: a flat chart with awkward names, one with every feature, one of thresholds, and two with some features.
Trial randomTrial(std::uint32_t seed) {
    Dice dice(seed);
    const std::uint32_t kind = seed % 5;
    const std::string chart = kind == 0   ? randomChart(dice)
                              : kind == 2 ? randomThresholdChart(dice)
                                          : randomStatechart(dice, kind == 1 ? Features::All : Features::Some);
    Trial trial(fmt::format("seed {}", seed), programOf(chart), seed, seed % 3 != 0);
    trial.withCrowd = kind == 2 || seed % 4 == 0;
    const compiler::Program& program = trial.program();
    // A host that never refuses lets endless loops happen.
    const bool refuses = seed % 7 != 0;
    const sim::Host host = [&](StateId, StateId) -> sim::Answer {
        const StateId state = dice.below(program.states.size());
        if (!refuses || !dice.oneIn(4)) {
            return true;
        }
        return trial.redirects() && !program.states[state].isHistory() && !dice.oneIn(4) ? sim::Answer{state} : false;
    };
    int loops = 0;
    for (const sim::Input& input : inputsFor(dice, program, kind == 1)) {
        if (trial.give(input, host) == sim::Fault::Loop && ++loops == 2) {
            break; // Each is 10,000 lines.
        }
    }
    return trial;
}

void expectRandomChartsAgree(const Toolchain& toolchain, std::uint32_t firstSeed, std::uint32_t count) {
    constexpr std::uint32_t batch = 25;
    const std::uint32_t first = setting("TICKFSM_FIRST_SEED", firstSeed);
    const std::uint32_t end = first + setting("TICKFSM_RANDOM_CHARTS", count);
    for (std::uint32_t seed = first; seed < end;) {
        std::vector<Trial> trials;
        while (seed < end && trials.size() < batch) {
            trials.push_back(randomTrial(seed++));
        }
        const std::string found = differences(trials, chosen(toolchain));
        EXPECT_TRUE(found.empty()) << found;
    }
}

TEST(ExportedHeaders, OfRandomChartsAgreeWithTheInterpreterUnderGccAtItsFastest) {
    expectRandomChartsAgree(fusingGcc, 0, 15);
}

TEST(ExportedHeaders, OfRandomChartsAgreeWithTheInterpreterUnderClangsSanitizers) {
    expectRandomChartsAgree(checkingClang, 15, 35);
}

TEST(ExportedHeaders, TheRandomChartsComeToEveryOutcome) {
    std::string expected;
    for (std::uint32_t seed = 0; seed < 250; ++seed) {
        expected += randomTrial(seed).expected();
    }
    for (const char* reached : {" 0 1 \n", " 1 0 \n", " 1 1 \n", " 2 0 \n", " 2 1 \n", "status 1", "status 2",
                                "status 3", "done 1", "log "}) {
        EXPECT_NE(expected.find(reached), std::string::npos) << "no chart comes to " << reached;
    }
}

TEST(ExportedHeaders, OfTheCasesGiveTheirTraces) {
    std::vector<Trial> trials;
    for (const fs::directory_entry& entry : fs::directory_iterator(inSource("tests/cases"))) {
        if (fs::path path = entry.path(); path.extension() == ".scenario") {
            const std::string scenario = contentsOf(path);
            trials.push_back(
                Trial::ofScenario(path.stem().string(), contentsOf(path.replace_extension(".scxml")), scenario));
            trials.back().withCrowd = true;
        }
    }
    EXPECT_GE(trials.size(), 16U);
    const std::string found = differences(trials, chosen({"g++"}));
    EXPECT_TRUE(found.empty()) << found;
}

class ExportedOutsideCharts : public WithOutsideFiles {};

TEST_F(ExportedOutsideCharts, EachConformanceCaseThatRunsGivesItsTrace) {
    std::vector<Trial> trials;
    for (const ConformanceCase& each : conformanceCases(outside("conformance"))) {
        if (const std::string chart = contentsOf(each.chart); problemsOf(chart).empty()) {
            trials.push_back(Trial::ofScenario(each.chart.string(), chart, each.scenario()));
        }
    }
    EXPECT_GT(trials.size(), 100U);
    const std::string found = differences(trials, chosen({"clang++"}));
    EXPECT_TRUE(found.empty()) << found;
}

TEST(ExportedHeaders, AMissingMemberIsNamedByTheCompiler) {
    const Workspace work;
    work.write("m.hpp",
               codegen::generateHeader(programOf(contentsOf(inSource("tests/cases/figure_ai.scxml"))), {"m.scxml"}));
    work.write("main.cpp", "#include \"m.hpp\"\nint main() { FigureAI::AcceptAll host; FigureAI().updateFSM(host); }");
    EXPECT_THAT(work.run("g++ -std=c++17 -fsyntax-only main.cpp").errors,
                testing::ContainsRegex("no member named.*makeFigureStandUp"));
}

TEST(ExportedHeaders, NamesKeepTheirSpellingWhereTheyCanAndNeverCollide) {
    EXPECT_THAT(codegen::identifiersFor({"a-b", "a_b", "a.b", "class", "class_", "NULL", "9", "é", "_X"}),
                testing::ElementsAre("a_b_", "a_b", "a_b_2", "class_2", "class_", "NULL_", "n9", "u00E9", "X"));
    EXPECT_THAT(codegen::generateHeader(programOf(scxml("<state/>")), {"my door.v2.scxml"}),
                testing::HasSubstr("class my_door_v2 {"));
}

} // namespace
} // namespace tickfsm::test
