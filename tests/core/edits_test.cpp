#include "core/base/text.hpp"
#include "core/model/geometry.hpp"
#include "core/model/label_edits.hpp"
#include "core/model/renaming.hpp"
#include "core/model/rule_edits.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <set>

namespace tickfsm::test {
namespace {

using namespace model;
using testing::HasSubstr;
using testing::Not;

constexpr StateId sitting = 0;
constexpr StateId walking = 1;
constexpr StateId standing = 2;

std::string figureText() {
    return contentsOf(inSource("tests/cases/figure_ai.scxml"));
}

std::string text(const Chart& chart) {
    return chart.bytes().value();
}

/// Between the lines that the two have in common at each end: `-` for those that went, `+` for those that came.
std::string difference(std::string_view before, std::string_view after) {
    const auto linesOf = [](std::string_view file) {
        std::deque<std::string_view> lines;
        while (!file.empty()) {
            lines.push_back(takeLine(file));
        }
        return lines;
    };
    std::deque<std::string_view> old = linesOf(before);
    std::deque<std::string_view> now = linesOf(after);
    for (; !old.empty() && !now.empty() && old.front() == now.front(); now.pop_front()) {
        old.pop_front();
    }
    for (; !old.empty() && !now.empty() && old.back() == now.back(); now.pop_back()) {
        old.pop_back();
    }
    return (old.empty() ? "" : '-' + join(old, "\n-") + '\n') + (now.empty() ? "" : '+' + join(now, "\n+") + '\n');
}

class FigureEdits : public testing::Test {
protected:
    static std::string changeTo(const Chart& chart) { return difference(figureText(), text(chart)); }

    Structure figure{chartOf(figureText())};
};

TEST_F(FigureEdits, AddOnlyTheirOwnLines) {
    EXPECT_EQ(changeTo(addState(figure, "Lying").chart), "+  <state id=\"Lying\"/>\n");
    EXPECT_EQ(changeTo(addTransition(figure, sitting, walking).chart),
              "+    <transition type=\"external\" event=\"updateFSM\" target=\"Walking\"/>\n");
    EXPECT_EQ(changeTo(setVerdict(figure, {walking, standing}, Verdict::Redirect, sitting)),
              "+    <fsm:rule from=\"Walking\" to=\"Standing\" verdict=\"redirect\" target=\"Sitting\"/>\n");
    EXPECT_EQ(changeTo(setActionsText(figure.chart(), *figure.table().rules()[0].element,
                                      "groan('ow'); makeFigureStandUp()")),
              "+      <fsm:call name=\"groan\" args=\"'ow'\"/>\n");
}

TEST_F(FigureEdits, AnEditThatChangesNothingGivesTheSameChart) {
    EXPECT_EQ(renameState(figure, sitting, "Sitting"), figure.chart());
    EXPECT_EQ(setInitial(figure, sitting), figure.chart());
    EXPECT_EQ(setLabelText(figure.chart(), *figure.transitions()[0].element, " updateFSM"), figure.chart());
    EXPECT_EQ(setVerdict(figure, {walking, standing}, Verdict::Reject), figure.chart());
}

TEST_F(FigureEdits, RenamingChangesEveryReference) {
    EXPECT_EQ(text(renameState(figure, sitting, "Resting")), replaceAll(figureText(), "\"Sitting\"", "\"Resting\""));
    const std::string file = scxml(
        R"x(<state id="A"><transition event="done.state.A x" cond="In('A')" target="AA  A"/></state><state id="AA"/>)x");
    EXPECT_THAT(text(renameState(Structure(chartOf(file)), 0, "B")),
                HasSubstr(R"x(event="done.state.B x" cond="In('B')" target="AA  B")x"));
}

TEST_F(FigureEdits, TypedNamesAreMadeUsableOrRefused) {
    EXPECT_EQ(stateNameFrom(" Low  health ", figure, none), "Low_health");
    EXPECT_EQ(stateNameFrom("Sitting", figure, sitting), "Sitting");
    EXPECT_FALSE(stateNameFrom("Sitting", figure, walking));
    EXPECT_FALSE(stateNameFrom(" ", figure, walking));
}

TEST_F(FigureEdits, RemovingAStateRemovesWhatNamesIt) {
    const std::string without = text(remove(figure, {figure.keyOf(sitting)}));
    EXPECT_THAT(without, Not(HasSubstr("Sitting")));
    EXPECT_EQ(traceOf(programOf(without), "tick"), "Walking entered\nWalking → Standing rejected no rule accepts it\n");
}

TEST_F(FigureEdits, ARejectDoesNotMakeTheCallsOfTheAcceptAndKeepsThem) {
    const Structure rejecting(setVerdict(figure, {sitting, standing}, Verdict::Reject));
    EXPECT_EQ(traceOf(programOf(text(rejecting.chart())), "tick"),
              "Sitting entered\nSitting → Standing rejected by rule 1\n");
    EXPECT_EQ(changeTo(setVerdict(rejecting, {sitting, standing}, Verdict::Accept)), "");

    const Structure explained(
        setAttribute(rejecting.chart(), rejecting.table().rules()[0].element->key, {"reason"}, "glued"));
    const Structure accepting(setVerdict(explained, {sitting, standing}, Verdict::Accept));
    EXPECT_THAT(traceOf(programOf(text(accepting.chart())), "tick"), HasSubstr("accepted makeFigureStandUp()"));
    EXPECT_THAT(traceOf(programOf(text(setVerdict(accepting, {sitting, standing}, Verdict::Reject))), "tick"),
                HasSubstr("glued"));
}

TEST_F(FigureEdits, LayoutIsWrittenAsQtCreatorReadsIt) {
    const Chart placed =
        place(figure.chart(), {.boxes = {{figure.keyOf(sitting), {{10.5, -20}, {{-80, -28}, defaultStateSize}}}}});
    EXPECT_THAT(text(placed),
                HasSubstr("<state id=\"Sitting\">\n    <qt:editorinfo geometry=\"10.5;-20;-80;-28;160;56\"/>\n"));
    EXPECT_THAT(text(placed), HasSubstr(R"(xmlns:qt="http://www.qt.io/2015/02/scxml-ext" qt:editorversion=")"));

    const Structure reopened(chartOf(text(placed)));
    EXPECT_EQ(geometryOf(reopened.chart(), reopened.elementOf(sitting)),
              (Geometry{{10.5, -20}, {{-80, -28}, defaultStateSize}}));
}

TEST(Edits, AStateWithoutAnIdGetsOneWhenItIsReferredTo) {
    const Structure chart(chartOf(scxml("<state id='unnamed2'/><state/>")));
    EXPECT_EQ(traceOf(programOf(text(addTransition(chart, 0, 1).chart)), "tick"),
              "unnamed2 entered\nunnamed2 → unnamed3 accepted\n");
}

TEST(Edits, AMovedTransitionKeepsThePrefixesThatItUses) {
    const Structure chart(
        chartOf(scxml("<state id='A' xmlns:x='urn:x'><transition event='e' x:note='1'/></state><state id='B'/>")));
    EXPECT_EQ(Structure(chartOf(text(setSource(chart, 0, 1)))).transitions()[0].source, 1U);
}

Chart randomEdit(Dice& dice, const Structure& chart) {
    const StateId state = dice.below(chart.states().size());
    const StateId other = dice.below(chart.states().size());
    const TransitionId transition = dice.below(std::max<std::size_t>(chart.transitions().size(), 1));
    const bool isPlain = chart.states()[state].tag == Tag::State;
    const std::string calls = join(std::vector<std::string>(dice.below(3), "added('<&>')"), "; ");
    switch (dice.below(chart.transitions().empty() ? 8 : 12)) {
    case 0: return addState(chart, chart.unusedName("New", 1)).chart;
    case 1: return renameState(chart, state, chart.unusedName("\"Odd'", 1));
    case 2: return chart.states().size() > 1 ? remove(chart, {chart.keyOf(state)}) : setInitial(chart, state);
    case 3: return isPlain ? addTransition(chart, state, other).chart : setInitial(chart, state);
    case 4: return setVerdict(chart, {state, other}, dice.oneIn(2) ? Verdict::Accept : Verdict::Reject);
    case 5: return addFirstRule(chart, {state, other}).chart;
    case 6: return place(chart.chart(), {.boxes = {{chart.keyOf(state), {{1.0 * dice.below(900), 0}, {}}}}});
    case 7:
        return setActionsText(chart.chart(), *chart.states()[state].element, dice.oneIn(2) ? Tag::OnEntry : Tag::OnExit,
                              calls);
    case 8: return setLabelText(chart.chart(), *chart.transitions()[transition].element, "go / " + calls);
    case 9: return setTarget(chart, transition, state);
    case 10: return isPlain ? setSource(chart, transition, state) : chart.chart();
    default: return remove(chart, {chart.transitions()[transition].element->key});
    }
}

TEST(RandomEdits, AreSavedAsTheyAreAndLeaveOlderVersionsAlone) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const std::string file = replaceAll(randomChart(dice), "\n", seed % 2 == 0 ? "\n" : "\r\n");
        const Chart original = chartOf(file);
        Chart chart = original;
        for (int step = 0; step < 20; ++step) {
            chart = randomEdit(dice, Structure(chart));
            ASSERT_EQ(problemsOf(text(chart)), "") << "seed " << seed << '\n' << text(chart);
            ASSERT_EQ(meaningOf(chartOf(text(chart)).root()), meaningOf(chart.root())) << "seed " << seed;
        }
        EXPECT_EQ(text(original), file);
        EXPECT_EQ(replaceAll(text(chart), "\r\n", "").find('\n') == std::string::npos, seed % 2 == 1)
            << "line ends, seed " << seed;
    }
}

TEST(RandomEdits, AVerdictChangesItsOwnCellAndNoOther) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const Structure before(chartOf(randomChart(dice)));
        const std::size_t states = before.states().size();
        const StatePair pair{dice.below(states), dice.below(states)};
        const StateId target = dice.below(states);
        const Decision<StateId> wanted =
            applyAnswer(Decision<StateId>{pair.from, pair.to, pair.to, Verdict::Accept}, target);
        const Structure after(
            setVerdict(before, pair, wanted.verdict, wanted.verdict == Verdict::Redirect ? target : none));
        for (StateId cell = 0; cell < states * states; ++cell) {
            const StatePair each{static_cast<StateId>(cell / states), static_cast<StateId>(cell % states)};
            const Decision<StateId> expected = each == pair ? wanted : before.rulingOn(each.from, each.to).decision;
            const Decision<StateId> actual = after.rulingOn(each.from, each.to).decision;
            ASSERT_EQ(std::pair(actual.verdict, actual.to), std::pair(expected.verdict, expected.to))
                << "seed " << seed;
        }
    }
}

/// An edit, and a text that each line of the file has if the edit may change it.
std::pair<Chart, std::vector<std::string>> editWithItsLines(Dice& dice, const Structure& chart) {
    const StateId state = dice.below(chart.states().size());
    const std::string& name = chart.nameOf(state);
    const TransitionId transition = dice.below(chart.transitions().size());
    const xml::Element& element = *chart.transitions()[transition].element;
    const xml::Element& source = chart.elementOf(chart.transitions()[transition].source); // Once empty, it is one tag.
    switch (dice.below(8)) {
    case 0: return {addState(chart, "New").chart, {}};
    case 1: return {renameState(chart, state, "New"), {name}};
    case 2: return {renameVariable(chart.chart(), "seen", "spotted"), {"seen"}};
    case 3: return {renameEvent(chart.chart(), "hit", "struck"), {"hit"}};
    case 4: return {setTarget(chart, transition, state), {element.startTag}};
    case 5:
        return {setLabelText(chart.chart(), element,
                             print(expr::Label{"go", "1s", "i < 2", labelOf(chart.chart(), element).actions + "; f"})),
                {element.startTag}};
    case 6: return {remove(chart, {element.key}), {element.startTag, source.startTag, source.endTag}};
    default: return {place(chart.chart(), {.boxes = {{chart.keyOf(state), {}}}}), {"<scxml", "id='" + name + '\''}};
    }
}

TEST(RandomEdits, ChangeOnlyTheirOwnLines) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const std::string file = randomStatechart(dice);
        const Structure chart(chartOf(file));
        if (chart.transitions().empty()) {
            continue;
        }
        const auto [edited, marks] = editWithItsLines(dice, chart);
        const std::string saved = text(edited);
        std::size_t searchFrom = 0;
        for (std::string_view rest = file; !rest.empty();) {
            const std::string line = std::string(takeLine(rest)) + '\n';
            if (std::ranges::none_of(marks,
                                     [&](const std::string& mark) { return line.find(mark) != std::string::npos; })) {
                searchFrom = saved.find(line, searchFrom);
                ASSERT_NE(searchFrom, std::string::npos) << "seed " << seed << " changed " << line;
                searchFrom += line.size();
            }
        }
        EXPECT_LE(std::ranges::count(saved, '\n'), std::ranges::count(file, '\n') + 2) << "seed " << seed;
    }
}

TEST(RandomEdits, RenamingChangesNoBehaviour) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const compiler::Program program = programOf(randomStatechart(dice));
        const std::string scenario = randomScenario(dice, program);
        const Chart renamed = renameVariable(renameState(*program.structure, 0, "First"), "level", "height");
        const auto translate = [](std::string_view old) {
            return replaceAll(replaceAll(old, "S0", "First"), "level", "height");
        };
        EXPECT_EQ(traceOf(programOf(text(renamed)), translate(scenario)), translate(traceOf(program, scenario)))
            << "seed " << seed;
    }
}

TEST(Edits, RenamingKeepsHowTheRestOfAValueIsSpelt) {
    const std::string file = scxml("<datamodel><data id='n'/></datamodel><state><transition cond=\"n &gt; 1 "
                                   "&amp;&amp;\n\tx.n > n + 'n'\"/></state>");
    EXPECT_THAT(text(renameVariable(chartOf(file), "n", "m")),
                HasSubstr("cond=\"m &gt; 1 &amp;&amp;\n\tx.n > m + 'n'\""));
}

} // namespace
} // namespace tickfsm::test
