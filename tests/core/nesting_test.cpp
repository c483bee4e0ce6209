#include "core/base/text.hpp"
#include "core/layout/tidy.hpp"
#include "core/model/clipboard.hpp"
#include "core/model/nesting.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using namespace model;
using testing::HasSubstr;
using testing::Not;

std::string text(const Chart& chart) {
    return chart.bytes().value();
}

std::string startOf(const Chart& chart) {
    return traceOf(programOf(text(chart)), "");
}

std::vector<Key> keysOf(const Structure& chart, std::string_view names) {
    std::vector<Key> keys;
    for (const StateId state : chart.statesIn(names)) {
        keys.push_back(chart.keyOf(state));
    }
    return keys;
}

Chart pasted(const Structure& into, const std::string& copied) {
    return paste(into, readClip(copied).value(), none, {}).chart;
}

TEST(Nesting, IndentsWhatMovesAndKeepsWhereTheMachineStarts) {
    const Structure chart(
        chartOf(scxml("  <state id='A'>\n    <!-- stays -->\n    <transition event='e' target='C'/>\n  </state>\n"
                      "  <state id='B'/>\n  <state id='C'/>")));
    const Structure nested(nest(chart, keysOf(chart, "A"), 2));
    EXPECT_THAT(text(nested.chart()),
                HasSubstr("  <state id='C'>\n    <state id='A'>\n      <!-- stays -->\n      <transition event='e' "
                          "target='C'/>\n    </state>\n  </state>\n"));
    EXPECT_EQ(startOf(nested.chart()), "A entered\n");
    EXPECT_EQ(startOf(nest(nested, keysOf(nested, "A"), none)), "C entered\n");
    EXPECT_THROW(nest(nested, keysOf(nested, "C"), nested.stateNamed("A")), xml::NotEditable);
    EXPECT_EQ(startOf(shift(chart, chart.keyOf(0), 1)), "A entered\n");
}

TEST(Nesting, AKindIsRefusedWhereSomethingWouldBeLost) {
    const Structure chart(chartOf(scxml("<state id='P' initial='B'><state id='A'><transition event='updateFSM' "
                                        "target='B'/></state><state id='B'/></state>")));
    EXPECT_EQ(startOf(setKind(chart, 0, StateKind::Parallel)), "A, B entered\n");
    EXPECT_THAT(text(setKind(chart, 1, StateKind::DeepHistory)),
                HasSubstr("<history id='A' type='deep'><transition target='B'/></history>"));
    EXPECT_THAT(text(setKind(chart, 2, StateKind::Final)), HasSubstr("<final id='B'/>"));
    EXPECT_THROW(setKind(chart, 0, StateKind::Final), xml::NotEditable);
    EXPECT_THROW(setKind(chart, 1, StateKind::Final), xml::NotEditable);
}

TEST(Nesting, StopsAtTheLimit) {
    std::string body;
    for (int depth = 0; depth < 200; ++depth) {
        body.insert(0, "<state>").append("</state>");
    }
    const Structure chart(chartOf(scxml(body + "<state id='Last'/>")));
    EXPECT_THROW(nest(chart, keysOf(chart, "Last"), 199), xml::NotEditable);
    EXPECT_THROW(addState(chart, "New", 199), xml::NotEditable);
    EXPECT_THROW(group(chart, {chart.keyOf(0)}, "New"), xml::NotEditable);
    EXPECT_TRUE(Chart::parse(text(nest(chart, keysOf(chart, "Last"), 198))));
}

TEST(RandomNesting, GroupingLeavesTheStartAsItWas) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        const Structure chart(chartOf(randomStatechart(dice)));
        const StateId parent = chart.states()[dice.below(chart.states().size())].parent;
        const std::vector<StateId> siblings = chart.childrenOf(parent);
        const StateId one = dice.pick(siblings);
        const Structure grouped(group(chart, {chart.keyOf(one), chart.keyOf(dice.pick(siblings))}, "Group").chart);
        const StateId above = parent != none ? grouped.stateOf(chart.keyOf(parent)) : none;
        const auto leafOf = [](const Structure& each, StateId state) {
            return each.keyOf(each.leadsTo(state != none ? state : each.initial()));
        };
        ASSERT_EQ(leafOf(grouped, above), leafOf(chart, parent)) << "seed " << seed << '\n' << text(grouped.chart());
        ASSERT_EQ(grouped.parentOf(chart.keyOf(one)), grouped.stateNamed("Group"));
    }
}

TEST(RandomNesting, ARunningMachineStaysLegalThroughIt) {
    int carried = 0;
    for (std::uint32_t seed = 0; seed < 500; ++seed) {
        Dice dice(seed);
        const compiler::Program before = programOf(randomStatechart(dice));
        sim::Interpreter running(before);
        for (int step = 0; step < 12; ++step) {
            running.apply(step == 0 ? sim::Input{} : randomInput(dice, before), {}, nullptr);
        }
        const Structure& chart = *before.structure;
        const StateId state = dice.below(chart.states().size());
        std::optional<Chart> edited;
        try {
            edited = dice.oneIn(2) ? setKind(chart, state, static_cast<StateKind>(dice.below(5)))
                                   : nest(chart, {chart.keyOf(state)}, dice.below(chart.states().size() + 1) - 1);
        } catch (const xml::NotEditable&) {
            continue;
        }
        const auto after = compiler::compile(std::make_shared<const Structure>(*edited));
        if (const sim::Snapshot snapshot = after ? sim::carryOver(running.snapshot(), before, *after) : sim::Snapshot{};
            !snapshot.leaves.empty()) {
            sim::Interpreter goingOn(*after, snapshot);
            for (int step = 0; step < 12; ++step) {
                ASSERT_TRUE(isLegal(*after, goingOn.snapshot().leaves)) << "seed " << seed;
                goingOn.apply(randomInput(dice, *after), {}, nullptr);
            }
            ++carried;
        }
    }
    EXPECT_GT(carried, 150);
}

class Clipboard : public testing::Test {
protected:
    Structure source{chartOf(
        scxml(R"x(  <datamodel><data id="most" expr="9"/><data id="n" expr="most"/><data id="unused"/></datamodel>
  <state id="A">
    <!-- why -->
    <transition event="go" cond="In('A') &amp;&amp; n > 1" target="B"/>
  </state>
  <state id="B"><transition event="out" target="C"/></state>
  <state id="C"/>
  <fsm:delegate>
    <fsm:rule from="A" to="B" verdict="reject" reason="no"/>
    <fsm:rule from="B" to="C" verdict="reject"/>
  </fsm:delegate>)x"))};
    std::string copied = copy(source, keysOf(source, "A B"));
};

TEST_F(Clipboard, InTheSameChartGivesNewNamesAndKeepsTheWaysOut) {
    const std::string file = text(pasted(source, copied));
    EXPECT_THAT(file, HasSubstr("  <state id=\"A2\">\n    <!-- why -->\n    <transition event=\"go\" cond=\"In('A2') "
                                "&amp;&amp; n > 1\" target=\"B2\"/>"));
    EXPECT_EQ(traceOf(programOf(file), "force A2\nsend go\nforce B2\nsend out"),
              "A entered\nA2 forced\nA2 → B2 rejected rule 2: no\nB2 forced\nB2 → C rejected by rule 4\n");
}

TEST_F(Clipboard, InAnotherChartBringsRulesAndVariablesInThatFilesStyle) {
    const Structure other(chartOf("<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' "
                                  "xmlns:fsm='urn:other'>\r\n\t<s:state id='X'/>\r\n</s:scxml>"));
    const std::string file = text(pasted(other, copied));
    EXPECT_THAT(file, testing::AllOf(HasSubstr("\r\n\t<s:state id='A'>\r\n\t\t<!-- why -->"), Not(HasSubstr("unused")),
                                     Not(HasSubstr("'C'"))));
    EXPECT_EQ(traceOf(programOf(replaceAll(file, " xmlns:fsm='urn:other'", "")), "force A\nsend go"),
              "X entered\nA forced\nA → B rejected rule 1: no\n");
}

TEST_F(Clipboard, KeepsScriptsAndOtherToolsElements) {
    const Structure odd(
        chartOf(scxml("<state id='A' xmlns:x='urn:x' x:a='1'><x:b xml:lang='en'>t &lt; <c xmlns='urn:c'/></x:b>"
                      "<onentry><script><![CDATA[a < b]]></script></onentry></state>")));
    const std::string file = text(pasted(source, copy(odd, {odd.keyOf(0)})));
    EXPECT_THAT(file, testing::AllOf(HasSubstr("<script><![CDATA[a < b]]></script>"),
                                     HasSubstr(R"(<x:b xml:lang="en">t &lt; <)")));
    EXPECT_TRUE(Chart::parse(file));
}

TEST_F(Clipboard, RefusesWhatIsNoChart) {
    for (const char* junk : {"", "hello", "<html/>", "<scxml><state>",
                             "<!DOCTYPE scxml [<!ENTITY e 'x'>]><scxml><state id='&e;'/></scxml>"}) {
        EXPECT_FALSE(readClip(junk)) << junk;
    }
    EXPECT_THROW(pasted(source, scxml("<transition target='Nowhere'/>")), xml::NotEditable);
}

TEST(RandomClipboard, StatesThatAreTakenOutAndPastedBackBehaveTheSame) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const compiler::Program program = programOf(randomStatechart(dice));
        const Chart& chart = program.structure->chart();
        const auto without = [&chart](const auto& goes) {
            return chart.rewritten([&](xml::Draft& element) {
                if (goes(*element)) {
                    element.remove();
                }
            });
        };
        std::vector<Key> everything;
        for (const xml::ElementPtr& element : chart.root().children) {
            everything.push_back(element->key);
        }
        // The table stays behind, since its rules for any state belong to no selection.
        const Structure states(
            without([&](const xml::Element& element) { return chart.tagOf(element) == Tag::Delegate; }));
        const Structure rest(without([&](const xml::Element& element) { return states.has(element.key); }));
        const std::string scenario = randomScenario(dice, program);
        EXPECT_EQ(traceOf(programOf(text(pasted(rest, copy(states, everything)))), scenario),
                  traceOf(program, scenario))
            << "seed " << seed;
    }
}

TEST(RandomTidy, ChangesOnlyTheLooksAndGivesTheSameAgain) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        Dice dice(seed);
        const Structure chart(chartOf(randomStatechart(dice)));
        const auto tidied = [](const Structure& each) {
            return place(each.chart(), layout::tidy(each, {layout::wholeChart(each)}).value());
        };
        const Chart once = tidied(chart);
        EXPECT_TRUE(differOnlyInLooks(chart.chart(), once));
        EXPECT_FALSE(differOnlyInLooks(chart.chart(), setAttribute(once, chart.keyOf(0), {"id"}, "Other")));
        EXPECT_EQ(text(tidied(Structure(chartOf(text(once))))), text(once)) << "seed " << seed;
    }
}

TEST(Tidy, ItsLayoutSurvivesAnEditToTheText) {
    const Structure bare(chartOf(scxml("<state id='A'><transition event='go' target='B'/></state><state id='B'/>")));
    const std::string file = text(place(bare.chart(), layout::tidy(bare, {layout::wholeChart(bare)}).value()));
    const Structure before(chartOf(file));
    const Structure after(
        chartOf(replaceAll(replaceAll(file, "'B'", "'C'"), "<state id='A'", "<state/><state id='A'")));
    const Route route = routeOf(before.chart(), *before.transitions()[0].element);
    EXPECT_TRUE(route.isShaped());
    EXPECT_EQ(routeOf(after.chart(), *after.transitions()[0].element), route);
    EXPECT_EQ(geometryOf(after.chart(), after.elementOf(after.stateNamed("C"))),
              geometryOf(before.chart(), before.elementOf(1)).value());
}

TEST(Following, FindsElementsAgainByTheirIdsAndPlaces) {
    const Structure old(
        chartOf(scxml("<state id='A'><transition event='x'/><transition event='y'/></state><state id='B'/>")));
    const Structure now(
        chartOf(scxml("<state id='B'><state id='A'><transition event='y'/></state></state><state id='A'/>"))
            .following(old.chart()));
    EXPECT_EQ(now.keyOf(0), old.keyOf(1));
    EXPECT_EQ(now.keyOf(1), old.keyOf(0));
    EXPECT_FALSE(old.has(now.keyOf(2)));
    EXPECT_EQ(now.transitions()[0].element->key, old.transitions()[1].element->key);
}

TEST(Tidy, DoesNotGrowWithTransitionsTimesDepth) {
    const auto arrowsLaidOut = [](std::size_t count) {
        std::string outer = "<state id='Out'><transition event='near' target='S10'/>";
        std::string nested = "<state id='In'/>";
        for (std::size_t far = 0; far < count; ++far) {
            outer += "<transition event='far' target='In'/>";
        }
        for (int depth = 199; depth > 0; --depth) {
            nested = fmt::format("<state id='S{}'>{}</state>", depth, nested);
        }
        return layout::graphOf(Structure(chartOf(scxml(outer + "</state>" + nested)))).arrows.size();
    };
    EXPECT_EQ(arrowsLaidOut(100), 101U);
    EXPECT_EQ(arrowsLaidOut(7000), 1U);
}

} // namespace
} // namespace tickfsm::test
