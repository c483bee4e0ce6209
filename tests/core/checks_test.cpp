#include "core/analysis/checks.hpp"
#include "core/base/text.hpp"
#include "core/model/invariants.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using analysis::Finding;
using compiler::Program;
using testing::HasSubstr;

/// "stuck Walking; unused-rule".
std::string codesOf(const Program& program) {
    std::vector<std::string> codes;
    const analysis::Findings findings = analysis::check(program);
    for (const Finding& finding : findings.listed()) {
        codes.push_back(std::string(finding.code) + (finding.state != none ? ' ' + program.nameOf(finding.state) : ""));
    }
    return join(codes, "; ");
}

std::string codesOf(std::string_view body) {
    return codesOf(programOf(scxml(body)));
}

/// A goes to B and back on `go`, and has these transitions first.
std::string ringWith(std::string_view transitions, std::string_view rest = {}) {
    return "<state id='A'>" + std::string(transitions) + "<transition event='go' target='B'/></state>" +
           "<state id='B'><transition event='go' target='A'/></state>" + std::string(rest);
}

Finding firstOf(const Program& program, std::string_view code) {
    const analysis::Findings findings = analysis::check(program);
    return findings.listed().at(static_cast<std::size_t>(std::ranges::find(findings.listed(), code, &Finding::code) -
                                                         findings.listed().begin()));
}

Program compiled(const model::Chart& chart) {
    return programOf(chart.bytes().value());
}

TEST(Checks, FigureAiCannotReachOrLeaveWalkingAndTheLivelyFigureIsSound) {
    const Program figure = programOf(contentsOf(inSource("tests/cases/figure_ai.scxml")));
    EXPECT_EQ(codesOf(figure), "unreachable Walking; stuck Walking; always-rejected Walking");
    EXPECT_EQ(codesOf(compiled(firstOf(figure, "stuck").fix->apply(*figure.structure))), "unreachable Walking");
    for (const char* sound : {"lively_figure", "guard", "timers", "history_proposals"}) {
        EXPECT_EQ(codesOf(programOf(contentsOf(inSource(std::string("tests/cases/") + sound + ".scxml")))), "")
            << sound;
    }
}

TEST(Checks, TheTableDecidesWhatCanBeReached) {
    const std::string toC = "<transition event='x' target='C'/>";
    const auto with = [&](std::string_view rules) {
        return codesOf(ringWith(toC, "<state id='C'><transition event='go' target='A'/></state><fsm:query name='q'/>"
                                     "<transition event='y' cond='q()'/><fsm:delegate>" +
                                         std::string(rules) + "</fsm:delegate>"));
    };
    EXPECT_EQ(with(""), "");
    EXPECT_EQ(with("<fsm:rule to='C' verdict='reject'/>"), "always-rejected A; unreachable C");
    EXPECT_EQ(with("<fsm:rule to='C' cond='q()' verdict='reject'/>"), "");
    EXPECT_EQ(with("<fsm:rule to='C' verdict='redirect' target='B'/>"), "unreachable C");
    EXPECT_EQ(with("<fsm:rule to='C' verdict='redirect' target='A'/>"), "always-rejected A; unreachable C");
    EXPECT_EQ(with("<fsm:rule to='C' verdict='reject'/><fsm:rule from='B' verdict='redirect' target='C'/>"),
              "always-rejected A");
    EXPECT_EQ(with("<fsm:rule from='B' to='C' verdict='reject'/>"), "unused-rule");
    EXPECT_EQ(with("<fsm:rule to='C' verdict='accept'/><fsm:rule from='A' to='C' verdict='reject'/>"), "unused-rule");
    EXPECT_EQ(with("<fsm:rule cond='1 > 2' verdict='reject'/>"), "unused-rule");
}

TEST(Checks, ARuleFromALaterRegionDoesNotDecideWhatLeavesTheParallelState) {
    const auto chart = [](std::string_view from, std::string_view inWalk) {
        return programOf(scxml(
            "<parallel id='P'><transition event='stun' target='Stunned'/><history id='H'><transition "
            "target='Walk'/></history><state id='Walk'>" +
            std::string(inWalk) +
            "</state><state id='Guard'/></parallel><state id='Stunned'><transition event='wake' target='P'/></state>"
            "<fsm:delegate><fsm:rule from='" +
            std::string(from) + "' to='Stunned' cond='elapsed() > 1' verdict='reject'/></fsm:delegate>"));
    };
    EXPECT_THAT(firstOf(chart("Guard", ""), "unused-rule").message, HasSubstr("In('Guard')"));
    EXPECT_EQ(codesOf(chart("Guard", "<transition event='other'/>")), "unused-rule");
    EXPECT_EQ(codesOf(chart("Walk", "")), "");
    EXPECT_EQ(codesOf(chart("Guard", "<transition event='stun'/>")), "")
        << "Walk has its own, so it is selected for Guard";
}

TEST(Checks, AStateIsStuckUnlessSomethingLeadsOutOfIt) {
    const auto inParent = [](std::string_view own) {
        return codesOf("<state id='P'><transition event='out' target='Z'/><state id='A'>" + std::string(own) +
                       "</state></state><final id='Z'/>");
    };
    EXPECT_EQ(inParent(""), "");
    EXPECT_EQ(inParent("<transition event='out'/>"), "shadowed P; stuck A; unreachable Z");
    EXPECT_EQ(codesOf("<state id='A'/>"), "") << "there is nowhere else to be";
    EXPECT_EQ(codesOf("<transition event='reset' target='A'/><state id='A'/><state id='B'/>"),
              "stuck A; unreachable B");
    EXPECT_EQ(codesOf("<parallel id='P'><state id='A'/><state id='B'><transition event='go' "
                      "target='Z'/></state></parallel><final id='Z'/>"),
              "");
}

TEST(Checks, ATransitionIsShadowedOnlyByOneThatIsAlwaysChosenFirst) {
    EXPECT_EQ(codesOf(ringWith("<transition event='*' target='B'/>")), "shadowed A");
    EXPECT_EQ(codesOf(ringWith("<transition event='go' fsm:weight='1' target='B'/>")), "shadowed A");
    EXPECT_EQ(codesOf(ringWith("<transition event='x' fsm:weight='1'/><transition event='x' fsm:weight='2'/>")), "");
    EXPECT_EQ(codesOf(ringWith("<transition event='go' fsm:cooldown='1s'/>")), "");
    EXPECT_EQ(codesOf(ringWith("<transition event='x' cond='false'/>")), "never-enabled A");
    const std::string timeouts = "<transition fsm:after='1s' target='B'/><transition fsm:after='2s' target='A'/>";
    EXPECT_EQ(codesOf(ringWith(timeouts)), "shadowed A");
    EXPECT_EQ(
        codesOf(ringWith(timeouts,
                         "<fsm:delegate><fsm:rule to='B' cond='elapsed() &lt; 9' verdict='reject'/></fsm:delegate>")),
        "");
}

TEST(Checks, ALoopIsReportedOnceAndOnlyIfItIsCertain) {
    const auto loop = [](std::string_view back, std::string_view rest = {}) {
        return codesOf("<state id='A'><transition target='B'/></state><state id='B'><transition target='A' " +
                       std::string(back) + "/></state>" + std::string(rest));
    };
    EXPECT_EQ(loop(""), "loop A");
    EXPECT_EQ(loop("fsm:after='1s'"), "");
    EXPECT_EQ(loop("cond='q()'", "<fsm:query name='q'/>"), "");
    EXPECT_EQ(loop("", "<fsm:query name='q'/><fsm:delegate><fsm:rule cond='q()' verdict='reject'/></fsm:delegate>"),
              "");
}

TEST(Checks, NamesThatNothingUsesAreReported) {
    EXPECT_EQ(codesOf(ringWith("", "<datamodel><data id='n'/></datamodel><fsm:query name='q'/><fsm:event name='e'/>")),
              "unused-variable; unused-variable; unused-event");
    EXPECT_EQ(codesOf(ringWith("<onentry><assign location='n' expr='1'/><raise event='go.on'/></onentry>",
                               "<datamodel><data id='n'/></datamodel>")),
              "");
    EXPECT_EQ(codesOf(ringWith("<onentry><raise event='og'/></onentry>")), "unused-event A");
    const std::string sending = "<onentry><send event='go' id='t' delay='1s'/></onentry>";
    EXPECT_EQ(codesOf(ringWith(sending + "<onexit><cancel sendid='t'/><cancel sendid='tt'/></onexit>")),
              "unused-cancel A");
}

TEST(Checks, EachFixRemovesItsWarningAndSoDoesAllowingIt) {
    const std::string query = "<fsm:query name='q'/>";
    for (const auto& [code, body, after] : std::initializer_list<std::array<std::string, 3>>{
             {"elapsed-guard",
              ringWith("<transition event='updateFSM' cond='q() &amp;&amp; 2.5 &lt; elapsed()' target='B'/>", query),
              R"(<transition cond='q()' target='B' fsm:after='2.5s'/>)"},
             {"shadowed", ringWith("<transition event='x' target='B'/><transition event='x' cond='q()'/>", query),
              "<transition event='x' cond='q()'/><transition event='x' target='B'/>"},
             {"shadowed", ringWith("<transition event='x' target='B'/><transition event='x.last'/>"),
              "<transition event='x.last'/><transition event='x' target='B'/>"},
             {"shadowed", ringWith("<transition event='x' target='B'/><transition event='x'/>"),
              "<transition event='x' target='B'/><transition event='go'"},
             {"stuck", ringWith("<transition event='x' target='Z'/>", "<state id='Z'/>"), "<final id='Z'/>"},
             {"unused-variable", ringWith("", query), "</state>"},
         }) {
        const Program program = programOf(scxml(body));
        const Finding finding = firstOf(program, code);
        const model::Chart fixed = finding.fix->apply(*program.structure);
        EXPECT_THAT(replaceAll(fixed.bytes().value(), "\"", "'"), HasSubstr(after));
        EXPECT_EQ(codesOf(compiled(fixed)), "") << code;
        EXPECT_EQ(codesOf(compiled(analysis::allow(*program.structure, finding))), "") << code;
    }
    EXPECT_EQ(codesOf(ringWith("<transition cond='elapsed() > 2 || q()' target='B'/>", query)), "");
    EXPECT_EQ(codesOf(programOf(scxml("<state id='A'/><state id='B'/>", "fsm:allow='stuck'"))), "unreachable B");
}

TEST(Checks, AnUnusedNameBelongsToItsStateAndMayBeMisspelt) {
    const auto findingsWith = [](std::string_view attributes) {
        return analysis::check(programOf(scxml("<state id='A' " + std::string(attributes) +
                                               "><onentry><raise event='flashTop'/></onentry>"
                                               "<transition event='flash.top' target='A'/></state>")))
            .listed();
    };
    ASSERT_EQ(findingsWith("").size(), 1U);
    EXPECT_EQ(findingsWith("")[0].state, 0U);
    EXPECT_TRUE(findingsWith("")[0].message.ends_with("did you mean flash.top?"));
    EXPECT_TRUE(findingsWith("fsm:allow='unused-event'").empty());
}

TEST(Checks, PassOverWhatStubsHaveLeftOut) {
    const model::Chart chart = chartOf(scxml(
        "<datamodel><data id='lit' expr='1'/></datamodel><state id='S'><transition cond='not lit' target='A'/></state>"
        "<final id='A'><transition target='A'/><transition event='go' target='A'/></final>"));
    EXPECT_EQ(
        codesOf(
            compiler::compile(std::make_shared<const model::Structure>(chart), compiler::Unsupported::Stub).value()),
        "");
}

TEST(Checks, AFloodOfOneKindHidesNoOther) {
    std::string body = "<fsm:query name='q'/>";
    for (int state = 0; state < 300; ++state) {
        body += "<state id='S" + std::to_string(state) + "'/>";
    }
    const analysis::Findings findings = analysis::check(programOf(scxml(body)));
    EXPECT_EQ(findings.count(), 600U);
    EXPECT_EQ(findings.listed().size(), 201U);
    EXPECT_EQ(findings.listed().back().code, "unused-variable");
}

TEST(Invariants, AreEditedAsOneText) {
    const model::Chart chart =
        chartOf(scxml("<state id='A'/>\n<fsm:invariant cond='1 &lt; 2' />\n<fsm:invariant cond='true'/>"));
    EXPECT_EQ(model::invariantsText(chart), "1 < 2; true");
    for (const char* text : {"", "true", "1 < 2; In('a;b')", "1 < 2; true; false"}) {
        EXPECT_EQ(model::invariantsText(model::setInvariantsText(chart, text)), text);
    }
    EXPECT_THAT(model::setInvariantsText(chart, "1 < 2").bytes().value(), HasSubstr("cond='1 &lt; 2' />"));
    EXPECT_THAT(problemsOf(scxml("<state id='A'/><fsm:invariant cond='n > 0'/><fsm:invariant/>")),
                testing::AllOf(HasSubstr("'n'"), HasSubstr("needs a condition")));
}

/// What the record does that the finding says cannot be. Empty if nothing.
std::string contradiction(const Program& program, const Finding& finding, const std::vector<StateId>& before,
                          const sim::Record& record) {
    const TransitionId transition = program.structure->transitionOf(finding.element);
    const auto has = [&](const std::vector<StateId>& states) { return std::ranges::count(states, finding.state) > 0; };
    const auto anyOutcome = [&](const auto& holds) { return std::ranges::any_of(record.outcomes, holds); };
    const std::map<std::string_view, bool> isContradicted{
        {"unreachable", has(record.entered)},
        {"stuck", (has(before) || has(record.entered)) && !has(record.leaves)},
        {"always-rejected", anyOutcome([&](const auto& each) {
             return each.transition == transition && each.verdict != Verdict::Reject;
         })},
        {"shadowed", anyOutcome([&](const auto& each) { return each.transition == transition; })},
        {"never-enabled", anyOutcome([&](const auto& each) { return each.transition == transition; })},
        {"loop", anyOutcome([&](const auto& each) { return each.transition == transition; }) &&
                     record.fault == sim::Fault::None && program.state(finding.state).isLeaf()},
        {"unused-rule", anyOutcome([&](const auto& each) {
             return each.rule != none && program.structure->table().rules()[each.rule].element->key == finding.element;
         })}};
    return isContradicted.contains(finding.code) && isContradicted.at(finding.code) ? finding.message : "";
}

TEST(Checks, NoRandomRunContradictsAWarning) {
    std::map<std::string_view, int> tested;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice, seed % 2 == 0 ? Features::All : Features::Some));
        const analysis::Findings findings = analysis::check(program);
        sim::Interpreter machine(program, seed);
        sim::Record record;
        for (sim::Input input; record.ticks < 12 && !record.hasFailed(); input = randomInput(dice, program)) {
            const std::vector<StateId> before = record.leaves;
            machine.apply(input.kind != sim::Input::Kind::Force ? input : sim::Input::tick(program.period), {},
                          &record);
            for (const Finding& finding : findings.listed()) {
                ASSERT_EQ(contradiction(program, finding, before, record), "") << "seed " << seed;
            }
        }
        std::ranges::for_each(findings.listed(), [&](const Finding& finding) { ++tested[finding.code]; });
    }
    for (const char* code : {"unreachable", "stuck", "always-rejected", "shadowed", "loop", "unused-rule"}) {
        EXPECT_GT(tested[code], 10) << code;
    }
}

} // namespace
} // namespace tickfsm::test
