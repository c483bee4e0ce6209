// An exported header as text: what it is called, how it changes, and how it grows.
#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/header.hpp"
#include "tests/generated/harness.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

std::string headerOf(const std::string& chart) {
    return codegen::generateHeader(programOf(chart), {.chartFile = "chart.scxml"});
}

int linesChanged(std::string_view file, std::string_view from, std::string_view to) {
    const std::string chart = contentsOf(inSource(file));
    const Workspace work;
    work.write("old", headerOf(chart));
    work.write("new", headerOf(std::string(chart).replace(chart.find(from), from.size(), to)));
    return std::stoi(work.run("diff old new | grep -c '^[<>]'").out);
}

TEST(ExportedText, ASmallEditGivesASmallDiff) {
    const auto isFew = [](int most) { return testing::AllOf(testing::Gt(0), testing::Le(most)); };
    constexpr std::string_view guard = "tests/cases/guard.scxml";
    EXPECT_THAT(linesChanged(guard, "distance &lt; 10", "distance &lt; 12"), isFew(6));
    EXPECT_THAT(linesChanged(guard, R"(fsm:after="4s")", R"(fsm:after="5s")"), isFew(8));
    EXPECT_THAT(linesChanged(guard, R"(<state id="Doze">)", R"(<state id="Yawn"/><state id="Doze">)"), isFew(26));
    EXPECT_THAT(
        linesChanged(guard, R"(<state id="Doze">)", R"(<state id="Doze"><transition event="poke" target="Idle"/>)"),
        isFew(26));
    EXPECT_THAT(linesChanged("tests/bench/header/flat.scxml", R"(event="lost")", R"(event="found")"), isFew(16));
}

/// A chain of states, each inside the one before and with a transition to the innermost.
std::string deepChart(int depth) {
    std::string body;
    for (int level = depth; level > 0; --level) {
        body =
            fmt::format("<state id='S{0}'><onentry><fsm:call name='f'/></onentry><onexit><fsm:call name='f'/></onexit>"
                        "<transition event='e{0}' target='S{1}'/><history id='H{0}' type='deep'/>"
                        "<state id='L{0}'><transition event='up' target='S1'/><transition event='back' "
                        "target='H{0}'/></state>{2}</state>",
                        level, depth, body);
    }
    return scxml(body);
}

TEST(ExportedText, GrowsNoFasterThanItsChart) {
    EXPECT_LT(headerOf(largeChart(5000)).size(), 11 * headerOf(largeChart(500)).size());
    EXPECT_LT(headerOf(deepChart(190)).size(), 2 * headerOf(deepChart(95)).size());
}

TEST(ExportedText, PlacesThatEachSendOneEventShareTheMachine) {
    const Workspace work;
    work.write("chart.scxml", contentsOf(inSource("tests/bench/header/nested.scxml")));
    ASSERT_EQ(work.run("tickfsm-cli export chart.scxml -o chart.hpp --delegate-stub stub.hpp").errors, "");
    const auto bytesWith = [&work](int places) {
        std::string text = "#include \"stub.hpp\"\n";
        for (int place = 0; place < places; ++place) {
            text += fmt::format(
                "int send{0}(Nested& m, NestedDelegate& d) {{ m.send(d, Nested::Event{{{1}}}); return {0}; }}\n", place,
                place % 3);
        }
        work.write("main.cpp", text);
        return std::stoi(work.run("g++ -std=c++17 -O2 -c main.cpp && size main.o | tail -n 1").out);
    };
    EXPECT_LT(bytesWith(60) - bytesWith(20), 40 * 80);
}

TEST(ExportedText, PassagesTooLongToWriteOutStillGiveTheirTrace) {
    const std::string found = differences(
        {Trial::ofScenario("deep", deepChart(60), "send e1\nsend e40\nforce L50\nsend back\nsend up\nsend back")},
        {"g++"});
    EXPECT_TRUE(found.empty()) << found;
}

TEST(ExportedText, AwkwardNamesOfEveryKindCompileAndStayApart) {
    std::string data;
    std::string fields;
    std::string actions;
    std::string states;
    for (const std::string_view name :
         splitWords("class NULL ERROR String vars self Row Column agent std event $ Ждать a_b a__b")) {
        data += fmt::format("<data id='{0}' expr=\"'{0}'\"/>", name);
        fields += fmt::format("<fsm:field name='{}' type='string'/>", name);
        actions +=
            fmt::format("<assign location='{0}' expr='_event.data.{0}'/><fsm:call name='{0}' args='{0}'/>", name);
    }
    const std::vector<std::string_view> names =
        splitWords("class NULL ERROR a-b a_b Ждать x*/&quot;y anywhere root _x x Events String");
    std::string scenario;
    for (std::size_t index = 0; index < names.size(); ++index) {
        states += fmt::format("<fsm:event name='{0}'>{2}</fsm:event><state id='{0}'><onentry><log label='{0}\\' "
                              "expr=\"'*/ ?\?/'\"/></onentry>"
                              "<transition event='{0}' fsm:cooldown='1s' target='{1}'><send event='{0}.x' delay='1h' "
                              "id='{0}'/></transition></state>",
                              names[index], names[(index + 1) % names.size()], fields);
        scenario += names[index].find('&') == std::string_view::npos
                        ? fmt::format("force {0}\nsend {0}\nsend {0} self='ERROR'\n", names[index])
                        : "";
    }
    std::vector<Trial> trials;
    for (const std::string_view machine : {"Run", "Memory", "Detail", "size", "Single", "Move", "root", "Relay"}) {
        const std::string body =
            fmt::format("<datamodel>{}</datamodel>{}<transition event='*'>{}<cancel sendid='x'/></transition>", data,
                        states, actions);
        trials.push_back(
            Trial::ofScenario(std::string(machine), scxml(body, fmt::format("name='{}'", machine)), scenario));
        trials.back().withCrowd = true;
    }
    const std::string found = differences(trials, {"g++"});
    EXPECT_TRUE(found.empty()) << found;
}

TEST(ExportedText, NamesKeepTheirSpellingWhereTheyCanAndNeverCollide) {
    EXPECT_THAT(codegen::identifiersFor({"a-b", "a_b", "a.b", "class", "class_", "NULL", "9", "é", "_X"}),
                testing::ElementsAre("a_b_", "a_b", "a_b_2", "class_2", "class_", "NULL_", "n9", "u00E9", "X"));
    EXPECT_THAT(codegen::generateHeader(programOf(scxml("<state/>")), {"my door.v2.scxml"}),
                testing::HasSubstr("class my_door_v2 {"));
    EXPECT_THAT(codegen::generateHeader(programOf(scxml("<state/>")), {"clock.scxml"}),
                testing::HasSubstr("class clock_ {"));
}

TEST(ExportedText, AMissingMemberIsNamedByTheCompiler) {
    const Workspace work;
    work.write("m.hpp", headerOf(contentsOf(inSource("tests/cases/figure_ai.scxml"))));
    work.write("main.cpp", "#include \"m.hpp\"\nint main() { FigureAI::AcceptAll host; FigureAI().updateFSM(host); }");
    EXPECT_THAT(work.run("g++ -std=c++17 -fsyntax-only main.cpp").errors,
                testing::ContainsRegex("no member named.*makeFigureStandUp"));
    work.write("main.cpp", "#include \"m.hpp\"\nstruct Host { int switchState(FigureAI::State, FigureAI::State); } "
                           "host;\nint main() { FigureAI().updateFSM(host); }");
    EXPECT_THAT(work.run("g++ -std=c++17 -fsyntax-only main.cpp").errors,
                testing::HasSubstr("must return bool, or the State"));
}

} // namespace
} // namespace tickfsm::test
