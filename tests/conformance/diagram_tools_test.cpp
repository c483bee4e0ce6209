// Exports, put to the real tools. `./dev diagrams` installs those and sets TICKFSM_MERMAID to where Mermaid is.
#include "core/base/text.hpp"
#include "core/diagrams/export.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/diagrams.hpp"
#include "tests/support/random_statechart.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <map>

namespace tickfsm::test {
namespace {

using diagrams::Language;

class DiagramTools : public testing::Test {
protected:
    void SetUp() override {
        if (std::getenv("TICKFSM_MERMAID") == nullptr) {
            GTEST_SKIP() << "./dev diagrams runs this";
        }
        charts.emplace("awkward", chartOf(awkwardChart()));
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            charts.emplace(fmt::format("random{}", seed),
                           chartOf(randomStatechart(dice, seed % 2 == 0 ? Features::All : Features::Some)));
        }
        for (const char* folder : {"resources/examples", "tests/cases", "../shared/real-files/scxml",
                                   "../shared/real-files/plantuml", "../shared/real-files/mermaid"}) {
            std::error_code absent;
            for (const auto& entry : std::filesystem::directory_iterator(inSource(folder), absent)) {
                if (const auto read = diagrams::readChartFile(entry.path())) {
                    charts.emplace(entry.path().stem().string(), read->chart);
                }
            }
        }
    }

    void exportAll(Language language, std::string_view extension) const {
        for (const auto& [name, chart] : charts) {
            work.write(name + std::string(extension), diagrams::exportDiagram(model::Structure(chart), language));
        }
    }

    /// Each state's name must be the whole of a text in the picture. A history or a choice may be only a sign.
    void expectEveryNameDrawn() const {
        for (const auto& [name, chart] : charts) {
            std::string picture = work.read(name + ".svg");
            for (const auto& [entity, character] : {std::pair{"&#45;", "-"},
                                                    {"&#39;", "'"},
                                                    {"&#128578;", "🙂"},
                                                    {"&quot;", "\""},
                                                    {"&gt;", ">"},
                                                    {"&lt;", "<"},
                                                    {"&amp;", "&"}}) {
                picture = replaceAll(picture, entity, character);
            }
            const model::Structure structure(chart);
            const std::string text = diagrams::exportDiagram(structure, Language::PlantUml);
            for (const model::State& state : structure.states()) {
                const bool isSign = state.tag == model::Tag::History || state.name == "End" ||
                                    text.find("state " + state.name + " <<choice>>") != std::string::npos;
                EXPECT_TRUE(isSign || picture.find('>' + state.name + "</text>") != std::string::npos)
                    << name << ": " << state.name;
            }
        }
    }

    std::map<std::string, model::Chart> charts;
    Workspace work;
};

TEST_F(DiagramTools, PlantUmlDrawsEveryState) {
    exportAll(Language::PlantUml, ".puml");
    const Workspace::Outcome drawn = work.run("plantuml -charset UTF-8 -nometadata -tsvg *.puml");
    EXPECT_EQ(drawn.status, 0);
    EXPECT_EQ(drawn.errors.substr(0, 2000), "");
    expectEveryNameDrawn();
}

TEST_F(DiagramTools, GraphvizDrawsEveryState) {
    exportAll(Language::Dot, ".dot");
    for (const auto& [name, chart] : charts) {
        const Workspace::Outcome drawn = work.run(fmt::format("dot -Tsvg '{0}.dot' -o '{0}.svg'", name));
        EXPECT_EQ(drawn.status, 0) << name << ": " << drawn.errors;
    }
    expectEveryNameDrawn();
}

TEST_F(DiagramTools, MermaidReadsEveryStateWithItsParent) {
    exportAll(Language::Mermaid, ".mmd");
    const Workspace::Outcome parsed =
        work.run(fmt::format(R"(cp '{}' "$TICKFSM_MERMAID" && node "$TICKFSM_MERMAID/read_mermaid.mjs" *.mmd)",
                             inSource("tests/conformance/read_mermaid.mjs").string()));
    ASSERT_EQ(parsed.status, 0) << parsed.errors;
    const nlohmann::json all = nlohmann::json::parse(parsed.out);
    for (const auto& [name, chart] : charts) {
        const nlohmann::json& read = all.at(name + ".mmd");
        ASSERT_FALSE(read.contains("error")) << name << ": " << read;
        const auto parents = read.at("parents").get<std::map<std::string, std::string>>();
        const model::Structure structure(chart);
        for (StateId id = 0; id < structure.states().size(); ++id) {
            const model::State& state = structure.states()[id];
            if (state.name != "End" && structure.stateNamed(state.name) == id) {
                EXPECT_THAT(parents, testing::Contains(testing::Pair(
                                         state.name, state.parent != none ? structure.nameOf(state.parent) : "")))
                    << name;
            }
        }
        const auto drawn = std::ranges::count_if(structure.transitions(),
                                                 [](const model::Transition& each) { return each.target != none; });
        EXPECT_GE(read.at("arrows").get<std::ptrdiff_t>(), drawn) << name;
    }
}

} // namespace
} // namespace tickfsm::test
