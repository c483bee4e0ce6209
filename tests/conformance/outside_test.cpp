#include "core/analysis/checks.hpp"
#include "core/analysis/verify.hpp"
#include "core/base/text.hpp"
#include "core/model/declarations.hpp"
#include "core/model/renaming.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/conformance.hpp"
#include "tests/support/outside_files.hpp"
#include "tests/support/random_chart.hpp"

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;

class OutsideCharts : public WithOutsideFiles {
protected:
    static std::vector<fs::path> chartsIn(std::string_view folder) {
        std::vector<fs::path> charts;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(outside(folder))) {
            if (entry.path().extension() == ".scxml") {
                charts.push_back(entry.path());
            }
        }
        EXPECT_FALSE(charts.empty());
        return charts;
    }
};

TEST_F(OutsideCharts, EachConformanceCasePassesOrIsOneThatMayBeRefused) {
    std::size_t passed = 0;
    for (const ConformanceCase& each : conformanceCases(outside("conformance"))) {
        if (const std::string problems = problemsOf(contentsOf(each.chart)); !problems.empty()) {
            EXPECT_TRUE(each.mayBeRefused) << each.chart << '\n' << problems;
            continue;
        }
        const std::string trace = traceOf(programOf(contentsOf(each.chart)), each.scenario());
        EXPECT_EQ(trace.find("error:"), std::string::npos) << each.chart << '\n' << trace;
        ++passed;
    }
    EXPECT_GT(passed, 100U);
}

TEST_F(OutsideCharts, SaveByteForByteAlsoAfterRenamingThereAndBack) {
    for (const fs::path& path : chartsIn("")) {
        const std::string file = contentsOf(path);
        const model::Structure structure(chartOf(file));
        const model::Chart& chart = structure.chart();
        EXPECT_EQ(chart.bytes(), file) << path;
        for (StateId state = 0; state < std::min<std::size_t>(structure.states().size(), 5); ++state) {
            if (structure.elementOf(state).value({"id"}) == structure.nameOf(state)) {
                const model::Structure renamed(model::renameState(structure, state, "Else"));
                EXPECT_EQ(model::renameState(renamed, state, structure.nameOf(state)).bytes(), file) << path;
            }
        }
        std::array<int, 4> counts{};
        for (const auto& [kind, name, element] : model::declarationsOf(chart)) {
            const auto rename = kind == model::NameKind::Event ? model::renameEvent : model::renameVariable;
            if (++counts.at(static_cast<std::size_t>(kind)) <= 5) {
                EXPECT_EQ(rename(rename(chart, name, "Else"), "Else", name).bytes(), file) << path << ' ' << name;
            }
        }
    }
}

TEST_F(OutsideCharts, VerifyingNeverReachesWhatTheChecksCallUnreachable) {
    std::size_t compared = 0;
    for (const fs::path& path : chartsIn("")) {
        const auto program = compiler::compile(std::make_shared<const model::Structure>(chartOf(contentsOf(path))),
                                               compiler::Unsupported::Stub);
        if (!program) {
            continue;
        }
        const analysis::Findings warnings = analysis::check(*program);
        const analysis::Verification verified =
            analysis::verify(*program, {}, [looks = 5](double /*share*/) mutable { return --looks > 0; });
        for (const analysis::Finding& warning : warnings.listed()) {
            const auto holdsIt = [&](StateId state) { return program->isWithin(warning.state, state); };
            const auto agrees = [&](const analysis::Finding& found) {
                return found.code == warning.code && holdsIt(found.state);
            };
            compared += warning.code == "unreachable" ? 1U : 0U;
            EXPECT_TRUE(warning.code != "unreachable" || std::ranges::any_of(verified.findings.listed(), agrees) ||
                        std::ranges::any_of(verified.unreached, holdsIt))
                << path << ": " << warning.message;
        }
    }
    EXPECT_GT(compared, 10U);
}

TEST_F(OutsideCharts, EveryRealFileStepsWithStubs) {
    for (const fs::path& path : chartsIn("real-files")) {
        const auto structure = std::make_shared<const model::Structure>(chartOf(contentsOf(path)));
        const auto program = compiler::compile(structure, compiler::Unsupported::Stub);
        ASSERT_TRUE(program) << describe(path.string(), program.error());
        EXPECT_EQ(program->warnings.empty(), compiler::compile(structure).has_value())
            << path << ": nothing is skipped silently";
        Dice dice(1);
        sim::Interpreter interpreter(*program);
        for (int step = 0; step < 100; ++step) {
            interpreter.apply(step == 0 ? sim::Input{} : randomInput(dice, *program));
            ASSERT_TRUE(isLegal(*program, interpreter.snapshot().leaves)) << path;
        }
    }
}

} // namespace
} // namespace tickfsm::test
