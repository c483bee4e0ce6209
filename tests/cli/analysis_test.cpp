#include "tests/support/charts.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace tickfsm::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class AnalysisCommands : public testing::Test {
public:
    AnalysisCommands() {
        work.write("figure.scxml", contentsOf(inSource("tests/cases/figure_ai.scxml")));
        const std::string counting =
            "<datamodel><data id='n'/></datamodel>\n"
            "<state id='A'><transition event='go'><assign location='n' expr='n + 1'/></transition></state>\n";
        work.write("three.scxml", scxml(counting + "<fsm:invariant cond='n &lt; 3'/>"));
        work.write("endless.scxml", scxml(counting + "<fsm:invariant cond='n >= 0'/>"));
    }

    Workspace work;
};

TEST_F(AnalysisCommands, WarningsFailOnlyAStrictCheck) {
    const auto checked = work.run("tickfsm-cli check figure.scxml --format json");
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(json::parse(checked.out)["findings"][0],
              json::parse(R"({"severity": "warning", "code": "unreachable", "line": 6, "column": 3,
        "message": "Walking can never be reached: no transition leads to it", "file": "figure.scxml", "state": "Walking"})"));
    EXPECT_EQ(work.run("tickfsm-cli check figure.scxml --strict").status, 1);
    EXPECT_EQ(work.run("tickfsm-cli check three.scxml --strict").status, 0);
}

TEST_F(AnalysisCommands, ADiagramIsCheckedAtItsOwnLines) {
    work.write("door.mmd", "stateDiagram-v2\n[*] --> Shut\nShut --> Open : push [not locked]\n");
    const auto checked = work.run("tickfsm-cli check door.mmd");
    EXPECT_EQ(checked.out, "door.mmd: 2 warnings\n");
    const json findings = json::parse(work.run("tickfsm-cli check door.mmd gone.mmd --format json").out)["findings"];
    EXPECT_TRUE(findings.front()["code"] == "left-out" && findings.back()["code"] == "unreadable") << findings;
    EXPECT_THAT(checked.errors, testing::ContainsRegex("door.mmd:3:[0-9]+: warning: Open cannot be left"));
    EXPECT_THAT(work.run("tickfsm-cli verify door.mmd").errors, HasSubstr("set not_locked true\n    send push"));
}

TEST_F(AnalysisCommands, AFindingsScenarioFailsAsATest) {
    const auto verified = work.run("tickfsm-cli verify three.scxml --format json");
    const json finding = json::parse(verified.out)["findings"][0];
    EXPECT_EQ(verified.status, 1);
    EXPECT_TRUE(finding["code"] == "invariant" && finding["severity"] == "error" && finding["line"] == 4 &&
                finding["shortest"] == true);
    work.write("three.scenario", finding["scenario"].get<std::string>());
    const auto tested = work.run("tickfsm-cli test three.scxml");
    EXPECT_EQ(tested.status, 1);
    EXPECT_THAT(tested.errors, HasSubstr("the invariant n < 3 is false: n = 3"));
    EXPECT_THAT(work.run("tickfsm-cli run three.scxml --script three.scenario --format jsonl").out,
                HasSubstr(R"("invariant":"n < 3")"));
    EXPECT_EQ(work.run("sed -i 's/n + 1/1/' three.scxml && tickfsm-cli test three.scxml").status, 0)
        << "once it is mended";
}

TEST_F(AnalysisCommands, ABoundedSearchSaysSoAndFailsOnlyIfStrict) {
    const auto bounded = work.run("tickfsm-cli verify endless.scxml --max-memory 1 --max-seconds 3600 --format json");
    EXPECT_EQ(bounded.status, 0);
    EXPECT_TRUE(json::parse(bounded.out)["exhaustive"] == false && json::parse(bounded.out)["ending"] == "memory");
    EXPECT_EQ(work.run("tickfsm-cli verify endless.scxml --max-memory 1 --strict").status, 1);
    EXPECT_THAT(work.run("tickfsm-cli verify endless.scxml --max-memory 9999 --max-seconds 1").out,
                HasSubstr("its bound of 1 s"));
}

TEST_F(AnalysisCommands, SimulatePlaysTheScriptInEachRun) {
    const auto share = [&](const std::string& script) {
        return json::parse(
            work.run("echo '" + script +
                     "' | tickfsm-cli simulate figure.scxml --ticks 10 --runs 4 --script - --format json")
                .out)["share"];
    };
    EXPECT_EQ(share(""), json::parse(R"({"Sitting": 0.5, "Walking": 0, "Standing": 0.5})"));
    EXPECT_EQ(share("force Walking")["Walking"], 1);
    EXPECT_EQ(share("answer Standing Sitting reject")["Standing"], 1);
    for (const char* wrong :
         {"", "--ticks -1", "--ticks 1 --runs 0", "--ticks 1 --script gone", "--ticks 1 --format xml"}) {
        EXPECT_EQ(work.run(std::string("tickfsm-cli simulate figure.scxml ") + wrong).status, 2) << wrong;
    }
}

TEST_F(AnalysisCommands, AnInterruptGivesWhatThereIsSoFar) {
    for (const char* command : {"simulate figure.scxml --ticks 4000000000 --runs 999",
                                "verify endless.scxml --max-memory 9999 --max-seconds 3600"}) {
        // The signal is sent once the program catches it. The shell that becomes the program does too, hence the order.
        const auto interrupted = work.run(std::string("tickfsm-cli ") + command +
                                          " & until grep -q tickfsm /proc/$!/comm && grep -q 'SigCgt:.*2$' "
                                          "/proc/$!/status; do :; done; kill -INT $!; wait $!");
        EXPECT_EQ(interrupted.status, 130);
        EXPECT_THAT(interrupted.out, HasSubstr("it was cancelled"));
    }
}

} // namespace
} // namespace tickfsm::test
