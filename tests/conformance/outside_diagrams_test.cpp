#include "core/base/text.hpp"
#include "core/diagrams/export.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/diagrams.hpp"
#include "tests/support/outside_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::test {
namespace {

class OutsideDiagrams : public WithOutsideFiles {};

/// As `SOURCES.tsv` counts: no choices, bars, ends or histories, but the arrows from `[*]`, and none that stays in a
/// box.
std::pair<std::size_t, std::size_t> countsOf(const model::Chart& chart, std::string_view text) {
    const model::Structure structure(chart);
    const auto isDrawn = [&](const model::State& state) {
        const auto isMarked = [&](const char* mark) {
            return text.find(fmt::format("{} <<{}>>", state.name, mark)) != std::string_view::npos;
        };
        return state.tag == model::Tag::State && !state.name.ends_with("_Start") && !isMarked("choice") &&
               !isMarked("fork");
    };
    const auto isArrow = [&](const model::Transition& each) {
        return each.target != none && !structure.isHistory(each.source) &&
               !structure.nameOf(each.source).ends_with("_Start");
    };
    auto arrows = static_cast<std::size_t>(std::ranges::count_if(structure.transitions(), isArrow));
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trimmed(takeLine(rest));
        arrows += line.starts_with("[*]") || line.starts_with("[H]") ? 1U : 0U;
    }
    return {std::ranges::count_if(structure.states(), isDrawn), arrows};
}

std::string linesOf(std::string_view text, std::pair<int, int> range) {
    std::string kept;
    for (int number = 1; number < range.second; ++number) {
        const std::string_view line = takeLine(text);
        kept += number >= range.first ? std::string(line) + '\n' : "";
    }
    return kept;
}

TEST_F(OutsideDiagrams, EachHasItsStatesAndTransitionsAndRuns) {
    const std::string table = contentsOf(outside("real-files/SOURCES.tsv"));
    std::size_t files = 0;
    for (std::string_view rest = table; !rest.empty();) {
        const std::string row = replaceAll(replaceAll(takeLine(rest), " ", "_"), "\t", " .");
        const std::vector<std::string_view> cells = splitWords(row);
        if (cells.empty() || !(cells[0].starts_with("plantuml/") || cells[0].starts_with("mermaid/"))) {
            continue;
        }
        SCOPED_TRACE(cells[0]);
        const std::string path = (outside("real-files") / cells[0]).string();
        const auto first = diagrams::readChartFile(path);
        ASSERT_TRUE(first) << first.error().message;
        const auto [states, arrows] = countsOf(first->chart, linesOf(contentsOf(path), first->lines));
        EXPECT_EQ(fmt::format(".{} .{}", states, arrows), fmt::format("{} {}", cells[6], cells[7]));
        const auto each =
            diagrams::importEachDiagram(contentsOf(path), diagrams::ChartPath(path).source.value(), SIZE_MAX);
        for (std::size_t number = 1; number <= each.value().size(); ++number) {
            const Workspace work;
            EXPECT_EQ(work.run(fmt::format("tickfsm-cli run '{}#{}' --ticks 50", path, number)).status, 0);
        }
        ++files;
    }
    EXPECT_GE(files, 25U);
}

TEST_F(OutsideDiagrams, TheSecondOfAFileIsItsOwn) {
    const auto second = diagrams::readChartFile(
        outside("real-files/mermaid/OpenDevicePartnership-embedded-services--power-policy.md#2"));
    ASSERT_TRUE(second);
    EXPECT_EQ(statesOf(second->chart), "*Unpowered Powered{*Init PsuAttached PsuDetached}");
    EXPECT_EQ(model::Structure(second->chart).transitions().size(), 8U);
}

TEST_F(OutsideDiagrams, EveryRealFileKeepsItsStatesThroughAnExport) {
    std::size_t compared = 0;
    for (const char* folder : {"scxml", "plantuml", "mermaid"}) {
        for (const auto& entry : std::filesystem::directory_iterator(outside("real-files") / folder)) {
            const auto read = diagrams::readChartFile(entry.path());
            ASSERT_TRUE(read) << entry.path();
            const auto structure = std::make_shared<const model::Structure>(read->chart);
            const auto remembersNothing = [](const model::State& state) {
                return state.tag == model::Tag::History && state.onward == none;
            };
            const bool isSound = compiler::compile(structure, compiler::Unsupported::Stub).has_value() &&
                                 std::ranges::none_of(structure->states(), remembersNothing);
            for (const auto language : {diagrams::Language::PlantUml, diagrams::Language::Mermaid}) {
                const auto back =
                    diagrams::importDiagram(diagrams::exportDiagram(*structure, language), diagrams::Source::Markdown);
                if (isSound) {
                    ASSERT_TRUE(back) << entry.path() << back.error().message;
                    const model::Structure again(back->chart);
                    EXPECT_EQ(again.states().size(), structure->states().size()) << entry.path();
                    EXPECT_EQ(problemsOf(back->chart.bytes().value()), "") << entry.path();
                    for (const model::State& state : structure->states()) {
                        const StateId same = again.stateNamed(state.name);
                        ASSERT_NE(same, none) << entry.path() << state.name;
                        const StateId parent = again.states()[same].parent;
                        EXPECT_EQ(parent != none ? again.nameOf(parent) : "",
                                  state.parent != none ? structure->nameOf(state.parent) : "");
                    }
                    ++compared;
                }
            }
        }
    }
    EXPECT_GT(compared, 100U);
}

} // namespace
} // namespace tickfsm::test
