#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<nlohmann::json> jsonLines(std::string_view text) {
    std::vector<nlohmann::json> lines;
    while (!text.empty()) {
        lines.push_back(nlohmann::json::parse(takeLine(text)));
    }
    return lines;
}

class CommandLine : public testing::Test {
protected:
    CommandLine() { fs::copy(inSource("tests/cases"), work / ""); }

    void expectFailure(std::string_view command, int status, std::string_view message) const {
        const Workspace::Outcome outcome = work.run(command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_THAT(outcome.errors, HasSubstr(message)) << command;
    }

    Workspace work;
};

TEST_F(CommandLine, ExplainsEachTransitionThatCouldHaveFired) {
    const std::string run = "tickfsm-cli run guard.scxml --script guard.scenario --explain";
    const std::string out = work.run(run).out;
    EXPECT_THAT(out, HasSubstr("arrows == 0 was true (arrows = 0): rule 2 rejected, \"out of arrows\""));
    EXPECT_THAT(
        out,
        HasSubstr(
            "Alive → Dead on hit: _event.data.damage >= health was false (_event.data.damage = 40, health = 100)"));
    EXPECT_THAT(out, testing::Not(HasSubstr("just been rejected"))); // The line before has said so.
    EXPECT_THAT(jsonLines(work.run(run + " --format jsonl").out).at(1).at("why").dump(),
                HasSubstr("too early: 1.5 s to go"));
}

TEST_F(CommandLine, TestsAChartWithTheScenariosBesideIt) {
    const Workspace::Outcome passed = work.run("tickfsm-cli test guard.scxml");
    EXPECT_EQ(passed.status, 0);
    EXPECT_THAT(passed.out, HasSubstr("transitions 13/17 (76%), not Idle → Doze"));

    work.write("guard.a<&\">.scenario", "tick\nassert health < 5\n");
    expectFailure("tickfsm-cli test guard.scxml --junit out.xml", 1,
                  ".scenario:2:1: error: health < 5 is false: health = 100");
    const std::string junit = work.read("out.xml");
    EXPECT_TRUE(xml::parse(junit)) << junit;
    EXPECT_THAT(junit, HasSubstr(R"(tests="2" failures="1")"));

    work.write("guard.old.scenario", "\r\n  expect Gone\r\n");
    expectFailure("tickfsm-cli test guard.scxml", 2, "guard.old.scenario:2:10: error: no state 'Gone'");
    fs::remove(work / "blink.scenario");
    expectFailure("tickfsm-cli test blink.scxml", 2, "it has no scenarios");
}

TEST_F(CommandLine, ATestRemarksOnAnUnknownEvent) {
    work.write("guard.typo.scenario", "tick\nsend hitt damage=1\n");
    const Workspace::Outcome tested = work.run("tickfsm-cli test guard.scxml");
    EXPECT_EQ(tested.status, 0);
    EXPECT_EQ(tested.errors, "guard.typo.scenario:2:1: warning: no event 'hitt': did you mean 'hit'?\n");
}

TEST_F(CommandLine, ASimulationChecksCallsAsARunDoes) {
    work.write(
        "c.scxml",
        "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:fsm='urn:tickfsm:1'><state id='A'>"
        "<transition event='updateFSM' target='F'><fsm:call name='f'/></transition></state><final id='F'/></scxml>");
    work.write("once", "tick\ncalled f");
    work.write("twice", "tick 2\ncalled f");
    for (const std::string command : {"run", "simulate"}) {
        EXPECT_EQ(work.run("tickfsm-cli " + command + " c.scxml --ticks 1 --script once").status, 0) << command;
        EXPECT_EQ(work.run("tickfsm-cli " + command + " c.scxml --ticks 1 --script twice").status, 1) << command;
    }
}

TEST_F(CommandLine, GivesEachCasesTrace) {
    std::size_t cases = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(work / "")) {
        if (const std::string name = file.path().stem().string(); file.path().extension() == ".jsonl") {
            const auto outcome =
                work.run(replaceAll("tickfsm-cli run @.scxml --script @.scenario --format jsonl", "@", name));
            const std::vector<nlohmann::json> expected = jsonLines(work.read(name + ".jsonl"));
            EXPECT_EQ(jsonLines(outcome.out), expected) << name;
            EXPECT_EQ(outcome.status, expected.back().contains("fault") ? 1 : 0) << name;
            ++cases;
        }
    }
    EXPECT_GE(cases, 16U);
}

TEST_F(CommandLine, PlaysStandardInputAndThenTheTicks) {
    fs::rename(work / "figure_ai.scxml", work / "my figure é.scxml");
    EXPECT_EQ(work.run("echo 'force Walking' | tickfsm-cli run 'my figure é.scxml' --script - --ticks 01 --seed 3").out,
              "0.0 s  start   Sitting              · entered\n"
              "0.0 s  force   Walking              · forced\n"
              "0.1 s  tick 1  Walking → Standing   ✗ rejected  no rule accepts it\n");
}

TEST_F(CommandLine, NamesAndArgumentsStayTextInJson) {
    work.write("c.scxml",
               scxml(R"(<state id='"\'><onentry><fsm:call name='f' args="'a\n\\', 2, 0.5, true"/></onentry></state>)"));
    const nlohmann::json start = jsonLines(work.run("tickfsm-cli run c.scxml --format jsonl").out).at(0);
    EXPECT_EQ(start["active"][0], "\"\\");
    EXPECT_EQ(start["calls"][0]["args"], nlohmann::json({"a\n\\", 2, 0.5, true}));
}

TEST_F(CommandLine, BadInputHasItsMessageAndItsExitStatus) {
    work.write("cut.scxml", work.read("figure_ai.scxml").substr(0, 300));
    work.write("target.scxml", replaceAll(work.read("figure_ai.scxml"), "target=\"Sitting\"", "target=\"Siting\""));
    work.write("both.scxml", scxml("<state id='A'><invoke/><transition target='B'/></state>"));
    work.write("loop.scxml", scxml("<state id='A'><transition target='A'/></state>"));
    work.write("bad.scenario", "tick\njump\n");
    expectFailure("tickfsm-cli run gone.scxml", 2, "gone.scxml: error: cannot read the file: No such file");
    expectFailure("tickfsm-cli run .", 2, ".: error: cannot read the file");
    expectFailure("tickfsm-cli run cut.scxml", 2, "cut.scxml:7:5: error: the file ends before </state>");
    expectFailure("tickfsm-cli run figure_ai.jsonl", 2, "figure_ai.jsonl:1:1: error: this is not an SCXML chart");
    expectFailure("tickfsm-cli run target.scxml", 2, "target.scxml:10:43: error: no state 'Siting'");
    expectFailure("tickfsm-cli run both.scxml", 3, "both.scxml:2:15: error: <invoke>");
    expectFailure("tickfsm-cli export both.scxml -o both.hpp", 3, "no state 'B'");
    expectFailure("tickfsm-cli run both.scxml --stub-unsupported", 2, "no state 'B'");
    expectFailure("tickfsm-cli run loop.scxml", 1, "loop.scxml: error: loop:");
    expectFailure("tickfsm-cli run figure_ai.scxml --script bad.scenario", 2,
                  "bad.scenario:2:1: error: no command 'jump'");
    expectFailure("echo expect Walking | tickfsm-cli run figure_ai.scxml --script -", 1,
                  "<stdin>:1:1: error: expected Walking");
    expectFailure("truncate -s 65M big.scxml && tickfsm-cli run big.scxml", 2, "limit of 64 MiB");
    expectFailure("tickfsm-cli run figure_ai.scxml --ticks -1", 2, "not a whole number");
    for (const std::string command : {"run figure_ai.scxml", "test figure_ai.scxml", "--man-page", "--help"}) {
        expectFailure("tickfsm-cli " + command + " >/dev/full", 2, "cannot write the output");
    }
    expectFailure("tickfsm-cli fly", 2, "see --help");
    expectFailure("tickfsm-cli", 2, "Usage");
    expectFailure("tickfsm-cli export figure_ai.scxml -o a.hpp --delegate-stub ./a.hpp", 2, "need a file each");
    expectFailure("tickfsm-cli export figure_ai.scxml -o a.txt", 2, "must end in");
    expectFailure("tickfsm-cli export figure_ai.scxml -o a.hpp --namespace 'a{}'", 2, "cannot be a C++ namespace");
    EXPECT_EQ(work.run("tickfsm-cli run figure_ai.scxml --script bad.scenario").out, "")
        << "it is checked before it starts";
    EXPECT_EQ(jsonLines(work.run("tickfsm-cli run loop.scxml --format jsonl --ticks 5").out).back()["fault"], "loop");
}

TEST_F(CommandLine, TheSeedOnTheCommandLineOverridesTheScripts) {
    const auto withSeeds = [this](std::string_view script, std::string_view option) {
        return work
            .run(
                fmt::format("echo '{}' | tickfsm-cli run lively_figure.scxml --script - --ticks 30 {}", script, option))
            .out;
    };
    EXPECT_EQ(withSeeds("seed 1", "--seed 2"), withSeeds("seed 2", ""));
    EXPECT_NE(withSeeds("seed 1", ""), withSeeds("seed 2", ""));
}

TEST_F(CommandLine, CheckListsEveryProblemOfEveryChart) {
    work.write("bad.scxml", scxml("<state id='Sitting'>\n<transition event='e' cond='x' target='Siting'/></state>"));
    const auto text = work.run("tickfsm-cli check guard.scxml bad.scxml gone.scxml");
    EXPECT_EQ(text.status, 2);
    EXPECT_EQ(text.out, "guard.scxml: no problems\n");
    EXPECT_THAT(
        text.errors,
        StartsWith(
            "bad.scxml:3:29: error: no variable 'x': declare it with <data id=\"x\"/>\n"
            "bad.scxml:3:40: error: no state 'Siting': did you mean 'Sitting'?\ngone.scxml: error: cannot read"));
    const nlohmann::json findings =
        nlohmann::json::parse(work.run("tickfsm-cli check bad.scxml --format json").out)["findings"];
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_EQ(findings[1]["state"], "Sitting");
    EXPECT_EQ(findings[1]["column"], 40);
    EXPECT_EQ(work.run("tickfsm-cli check " + inSource("resources/examples").string() + "/*.scxml").status, 0);
}

TEST_F(CommandLine, RenamingThereAndBackRestoresTheBytes) {
    const std::string before = work.read("guard.scxml");
    for (const std::string old : {"Search", "health", "canSeePlayer", "alarm"}) {
        ASSERT_EQ(work.run("tickfsm-cli rename guard.scxml " + old + " other && tickfsm-cli check guard.scxml").status,
                  0)
            << old;
        EXPECT_EQ(work.read("guard.scxml"), replaceAll(before, old, "other"));
        ASSERT_EQ(work.run("tickfsm-cli rename guard.scxml other " + old).status, 0);
    }
    expectFailure("tickfsm-cli rename guard.scxml Serch X", 2, "did you mean 'Search'?");
    expectFailure("tickfsm-cli rename guard.scxml Search Flee", 2, "choose another name");
    expectFailure("tickfsm-cli rename guard.scxml noise hit.loud", 2, "taken for the event 'hit'");
    expectFailure("tickfsm-cli rename guard.scxml health a-b", 2, "cannot be the name of a variable");
    EXPECT_EQ(work.read("guard.scxml"), before);
    expectFailure("tickfsm-cli rename guard.scxml Search noise && tickfsm-cli rename guard.scxml noise X", 2,
                  "--kind event or --kind state");
}

TEST_F(CommandLine, ExportReplacesOnlyWhatItGenerated) {
    work.write("mine.hpp", "// mine\n");
    expectFailure("tickfsm-cli export figure_ai.scxml -o mine.hpp", 2, "--force");
    expectFailure("tickfsm-cli export figure_ai.scxml -o host_answers.scxml", 2, "--force");
    EXPECT_EQ(work.read("mine.hpp"), "// mine\n");
    EXPECT_EQ(work.run("tickfsm-cli export figure_ai.scxml -o mine.hpp --force").status, 0);
    EXPECT_EQ(work.run("tickfsm-cli export host_answers.scxml -o mine.hpp").status, 0);
    EXPECT_THAT(work.read("mine.hpp"), StartsWith("// Generated by TickFSM from host_answers.scxml"));

    const fs::file_time_type earlier = fs::last_write_time(work / "mine.hpp") - std::chrono::hours(1);
    fs::last_write_time(work / "mine.hpp", earlier);
    EXPECT_EQ(work.run("tickfsm-cli export host_answers.scxml -o mine.hpp").status, 0);
    EXPECT_EQ(fs::last_write_time(work / "mine.hpp"), earlier) << "an identical file is left untouched";
}

TEST_F(CommandLine, TheStubCompilesAndIsNeverOverwritten) {
    work.write(
        "src/main.cpp",
        "#include \"host.hpp\"\nint main() { a::b::HostAnswersDelegate host; a::b::HostAnswers m; m.start(host); "
        "m.send(host, a::b::HostAnswers::Event::work); return m.isIn(a::b::HostAnswers::State::Office) ? 0 : 1; }");
    const std::string exporting =
        "tickfsm-cli export host_answers.scxml -o m.hpp --namespace a::b --delegate-stub src/host.hpp --force";
    const auto built = work.run(exporting + " && g++ -std=c++17 -Wall -Wextra -Werror src/main.cpp && ./a.out");
    EXPECT_EQ(built.status, 0) << built.errors;

    work.write("src/host.hpp", "// filled in\n");
    EXPECT_THAT(work.run(exporting).errors, HasSubstr("left as it is"));
    EXPECT_EQ(work.read("src/host.hpp"), "// filled in\n");
}

TEST_F(CommandLine, AWriteThatFailsHalfwayLeavesTheOldFileWhole) {
    ASSERT_EQ(work.run("mkdir out && tickfsm-cli export figure_ai.scxml -o out/m.hpp").status, 0);
    const std::string old = work.read("out/m.hpp");
    expectFailure("trap '' XFSZ; ulimit -f 2; tickfsm-cli export host_answers.scxml -o out/m.hpp", 2,
                  "cannot write the file");
    EXPECT_EQ(work.read("out/m.hpp"), old);
    EXPECT_EQ(work.run("ls -A out").out, "m.hpp\n");
}

TEST_F(CommandLine, TheExampleProgramsRun) {
    EXPECT_EQ(work.run("figure_in_code").out,
              "The figure stands up.\nThe figure sits down.\nA walking figure may not stop.\n");
    EXPECT_EQ(work.run("figure_exported").out,
              "The figure stands up.\nThe figure is stunned, and stays Standing.\nThe figure sits down.\n");
}

TEST(Layout, PlacesAChartAndReplacesNoOtherWork) {
    const Workspace work;
    work.write(
        "a.scxml",
        scxml("  <!-- kept -->\n  <state id='A'><transition event='go' target='B'/></state>\n  <state id='B'/>"));
    work.write("other.scxml", scxml("<state id='Mine'/>"));
    EXPECT_EQ(work.run("tickfsm-cli layout a.scxml -o b.scxml && tickfsm-cli layout a.scxml -o b.scxml").status, 0);
    EXPECT_EQ(work.run("grep -c -e ' geometry=' -e kept b.scxml").out, "3\n");
    const Workspace::Outcome refused = work.run("tickfsm-cli layout a.scxml -o other.scxml");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, testing::HasSubstr("--force"));
    EXPECT_EQ(work.read("other.scxml"), scxml("<state id='Mine'/>"));
    EXPECT_EQ(work.run("tickfsm-cli layout a.scxml -o other.scxml --force && cmp b.scxml other.scxml").status, 0);
}

TEST(Layout, NeverLeavesAFileThatDoesNotOpen) {
    const Workspace work;
    std::string full = scxml("<state id='A'/>");
    full.resize(limits::fileMiB << 20U, '\n');
    work.write("a.scxml", full);
    for (const char* command : {"tickfsm-cli layout a.scxml -o a.scxml", "tickfsm-cli rename a.scxml A Longer"}) {
        EXPECT_THAT(work.run(command).errors, HasSubstr("would not open again")) << command;
        EXPECT_EQ(fs::file_size(work / "a.scxml"), full.size());
    }
}

} // namespace
} // namespace tickfsm::test
