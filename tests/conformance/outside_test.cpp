#include "core/base/text.hpp"
#include "core/model/edits.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/outside_files.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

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
        return charts;
    }
};

/// A SCION case says which states are active after each event. A W3C case ends in `pass`.
std::string scenarioFor(fs::path chart) {
    if (!fs::exists(chart.replace_extension(".json"))) {
        return "wait 60s\nexpect pass";
    }
    const nlohmann::json test = nlohmann::json::parse(contentsOf(chart));
    const auto expect = [](const std::vector<std::string>& states) { return "expect " + join(states, " ") + '\n'; };
    std::string scenario = expect(test["initialConfiguration"]);
    for (const nlohmann::json& step : test["events"]) {
        scenario += "send " + step["event"]["name"].get<std::string>() + '\n' + expect(step["nextConfiguration"]);
    }
    return scenario;
}

TEST_F(OutsideCharts, SaveByteForByteAlsoAfterRenamingThereAndBack) {
    std::size_t opened = 0;
    for (const fs::path& path : chartsIn("")) {
        const std::string file = contentsOf(path);
        const Result<model::Chart> chart = model::Chart::parse(file);
        if (!chart) {
            EXPECT_THAT(chart.error().message, testing::Not(testing::HasSubstr("not an SCXML chart"))) << path;
            continue;
        }
        ++opened;
        EXPECT_EQ(chart->bytes(), file) << path;
        if (const model::Structure before(*chart);
            !before.states().empty() && before.states()[0].element->value({"id"}) == before.nameOf(0)) {
            const model::Structure renamed(model::renameState(before, 0, "SomethingElse"));
            EXPECT_EQ(model::renameState(renamed, 0, before.nameOf(0)).bytes(), file) << path;
        }
    }
    EXPECT_GT(opened, 200U);
}

TEST_F(OutsideCharts, AConformanceCaseIsRefusedOrPasses) {
    std::size_t passed = 0;
    for (const fs::path& path : chartsIn("conformance")) {
        if (const std::string file = contentsOf(path); problemsOf(file).empty()) {
            EXPECT_EQ(traceOf(programOf(file), scenarioFor(path)).find("error:"), std::string::npos) << path;
            ++passed;
        }
    }
    EXPECT_GT(passed, 5U);
}

} // namespace
} // namespace tickfsm::test
