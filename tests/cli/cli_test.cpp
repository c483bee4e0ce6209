#include "core/base/text.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/workspace.hpp"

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

TEST_F(CommandLine, GivesEachCasesTrace) {
    for (const std::string name : {"figure_ai", "host_answers"}) {
        const auto outcome =
            work.run(replaceAll("tickfsm-cli run @.scxml --script @.scenario --format jsonl", "@", name));
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(jsonLines(outcome.out), jsonLines(work.read(name + ".jsonl"))) << name;
    }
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
    work.write("both.scxml", scxml("<parallel id='A'><transition target='B'/></parallel>"));
    work.write("loop.scxml", scxml("<state id='A'><transition target='A'/></state>"));
    work.write("bad.scenario", "tick\njump\n");
    expectFailure("tickfsm-cli run gone.scxml", 2, "gone.scxml: error: cannot read the file: No such file");
    expectFailure("tickfsm-cli run .", 2, ".: error: cannot read the file");
    expectFailure("tickfsm-cli run cut.scxml", 2, "cut.scxml:7:5: error: the file ends before </state>");
    expectFailure("tickfsm-cli run figure_ai.jsonl", 2, "figure_ai.jsonl:1:1: error: this is not an SCXML chart");
    expectFailure("tickfsm-cli run target.scxml", 2, "target.scxml:10:43: error: no state 'Siting'");
    expectFailure("tickfsm-cli run both.scxml", 3, "both.scxml:2:1: error: <parallel>");
    expectFailure("tickfsm-cli export both.scxml -o both.hpp", 3, "no state 'B'");
    expectFailure("tickfsm-cli run loop.scxml", 1, "loop.scxml: error: loop:");
    expectFailure("tickfsm-cli run figure_ai.scxml --script bad.scenario", 2,
                  "bad.scenario:2:1: error: no command 'jump'");
    expectFailure("echo expect Walking | tickfsm-cli run figure_ai.scxml --script -", 1,
                  "<stdin>:1:1: error: expected Walking");
    expectFailure("truncate -s 65M big.scxml && tickfsm-cli run big.scxml", 2, "limit of 64 MiB");
    expectFailure("tickfsm-cli run figure_ai.scxml --ticks -1", 2, "not a whole number");
    expectFailure("tickfsm-cli run figure_ai.scxml >/dev/full", 2, "cannot write the trace");
    expectFailure("tickfsm-cli fly", 2, "see --help");
    expectFailure("tickfsm-cli", 2, "Usage");
    expectFailure("tickfsm-cli export figure_ai.scxml -o a.txt", 2, "must end in");
    expectFailure("tickfsm-cli export figure_ai.scxml -o a.hpp --namespace 'a{}'", 2, "cannot be a C++ namespace");
    EXPECT_EQ(work.run("tickfsm-cli run figure_ai.scxml --script bad.scenario").out, "")
        << "it is checked before it starts";
    EXPECT_EQ(jsonLines(work.run("tickfsm-cli run loop.scxml --format jsonl --ticks 5").out).back()["fault"], "loop");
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

} // namespace
} // namespace tickfsm::test
