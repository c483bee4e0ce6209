#include "core/analysis/verify.hpp"
#include "core/analysis/way.hpp"
#include "core/base/text.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using analysis::Finding;
using analysis::Verification;
using compiler::Program;
using testing::HasSubstr;

constexpr std::string_view counter = "<datamodel><data id='n' fsm:type='int'/></datamodel>";
constexpr std::string_view count = "<assign location='n' expr='n + 1'/>";

/// `@` stands for the declaration of `n`, and `+1` for adding to it.
Program chart(std::string_view body) {
    return programOf(scxml(replaceAll(replaceAll(body, "@", counter), "+1", count)));
}

std::string inputsOf(const analysis::Witness& witness) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = witness.text; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        if (!line.starts_with("seed") && !line.starts_with("expect") && !line.starts_with("assert")) {
            lines.push_back(line);
        }
    }
    return join(lines, ", ");
}

/// "stuck B: send go; unreachable C".
std::string findingsOf(const Program& program, const Verification& verified) {
    std::vector<std::string> parts;
    for (const Finding& finding : verified.findings.listed()) {
        parts.push_back(std::string(finding.code) + ' ' + program.nameOf(finding.state) +
                        (finding.witness ? ": " + inputsOf(*finding.witness) : ""));
    }
    return join(parts, "; ");
}

std::string findingsOf(std::string_view body, const analysis::VerifyOptions& options = {}) {
    const Program program = chart(body);
    return findingsOf(program, analysis::verify(program, options));
}

/// The last record of the scenario's text.
sim::Record endOf(const Program& program, const analysis::Witness& witness) {
    sim::Record last;
    sim::play(program, sim::parseScenario(witness.text, program).value(),
              [&](const sim::Record& record, std::string_view) { last = record; });
    return last;
}

/// Cancels after so many looks, which bounds a search without a clock.
analysis::Progress atMost(int looks) {
    return [looks](double /*share*/) mutable { return --looks > 0; };
}

TEST(Verify, FindsABreachByTheFewestInputs) {
    const std::string body = "@<state id='A'><transition event='one' cond='n &lt; 20'>+1</transition>"
                             "<transition event='three' cond='n &lt; 20'>+1+1+1</transition></state>";
    EXPECT_EQ(findingsOf(body + "<fsm:invariant cond='n != 7'/>"), "invariant A: send one, send three, send three");
    const Program sound = chart(body + "<fsm:invariant cond='n &lt;= 22'/>");
    const Verification verified = analysis::verify(sound);
    EXPECT_EQ(findingsOf(sound, verified), "");
    EXPECT_TRUE(verified.isExhaustive());
    EXPECT_EQ(verified.configurations, 23U);
}

/// Its layers are wide enough for scouts.
TEST(Verify, AWideSearchMissesNothing) {
    std::string regions;
    for (const char* name : {"a", "b", "c"}) {
        regions += replaceAll(
            "<state id='R#'><datamodel><data id='#' fsm:type='int'/></datamodel><transition event='#' cond='# &lt; 29'>"
            "<assign location='#' expr='# + 1'/></transition></state>",
            "#", name);
    }
    const Program program =
        chart("<parallel id='P'>" + regions +
              "<transition event='out' cond='a == 13 &amp;&amp; b == 14 &amp;&amp; c == 15' target='Z'/>"
              "</parallel><final id='Z'/><fsm:invariant cond='a != 15 || b != 15 || c != 16'/>");
    const Verification verified = analysis::verify(program);
    EXPECT_EQ(verified.configurations, (30U * 30 * 30) + 1);
    ASSERT_EQ(verified.findings.listed().size(), 2U);
    EXPECT_EQ(verified.findings.listed()[0].witness->length, 46U) << "the breach";
    EXPECT_EQ(verified.findings.listed()[1].witness->length, 14U) << "the nearest dead end";
    EXPECT_EQ(analysis::wayToState(program, program.structure->stateNamed("Z")).witness->length, 43U);
}

TEST(Verify, TriesQueriesTimeoutsFieldsAndStrings) {
    const auto wayToBad = [](std::string_view attributes, std::string_view declarations) {
        return findingsOf("<state id='A'><transition " + std::string(attributes) +
                          " target='Bad'/></state><final id='Bad'/>" + std::string(declarations) +
                          "<fsm:invariant cond=\"!In('Bad')\"/>");
    };
    EXPECT_EQ(
        wayToBad("event='go' cond='p() &amp;&amp; !q()'", "<fsm:query name='p'/><fsm:query name='q' default='true'/>"),
        "invariant Bad: set p true, set q false, send go");
    EXPECT_EQ(wayToBad("fsm:after='1h'", ""), "invariant Bad: wait 3600.0s");
    EXPECT_EQ(wayToBad("event='go' cond='elapsed() > 0.25'", ""), "invariant Bad: tick 3, send go");
    EXPECT_EQ(wayToBad("event='*'", ""), "invariant Bad: send unknown_event");
    EXPECT_EQ(wayToBad("event='hit' cond='_event.data.x > 5 &amp;&amp; _event.data.x &lt; 6'", ""),
              "invariant Bad: send hit x=5.5");
    EXPECT_EQ(wayToBad("event='hit' cond='_event.data.x > 5 &amp;&amp; _event.data.x &lt; 6'",
                       "<fsm:event name='hit'><fsm:field name='x' type='int'/></fsm:event>"),
              "stuck A: ; unreachable Bad");
    EXPECT_EQ(wayToBad("event='go' cond=\"mood() == 'sad'\"", "<fsm:query name='mood' type='string'/>"),
              "invariant Bad: set mood 'sad', send go");
}

TEST(Verify, TriesAFieldAroundTheVariableThatItIsComparedWith) {
    const std::string body = "@<fsm:event name='ack'><fsm:field name='seq' type='int'/></fsm:event><state id='A'>"
                             "<transition event='ack' cond='_event.data.seq == n &amp;&amp; n &lt; 200'>"
                             "<assign location='n' expr='n + 70'/></transition></state>";
    EXPECT_TRUE(analysis::verify(chart(body)).isExhaustive());
    EXPECT_EQ(findingsOf(body + "<fsm:invariant cond='n &lt; 200'/>"),
              "invariant A: send ack, send ack seq=70, send ack seq=140");
    EXPECT_FALSE(analysis::verify(chart(replaceAll(body, "n + 70", "_event.data.seq + 70"))).isExhaustive());
}

TEST(Verify, FindsDeadEndsFaultsAndWhatGuardsRuleOut) {
    EXPECT_EQ(findingsOf("@<state id='A'><transition event='go' target='B'>+1</transition></state>"
                         "<state id='B'><transition event='go' cond='n &lt; 2' target='A'/><transition cond='n > 2' "
                         "target='C'/></state><final id='C'/>"),
              "stuck B: send go, send go, send go; unreachable C");
    EXPECT_EQ(findingsOf("@<state id='A'><transition event='go' cond='n &lt; 5'>+1</transition><transition event='out' "
                         "cond='n == 1' target='B'/></state><final id='B'/>"),
              "stuck A: send go, send go")
        << "though inputs still have an effect";
    EXPECT_EQ(findingsOf("<state id='A'><transition event='ping'><raise event='ping'/></transition></state>"),
              "loop A: send ping");
    EXPECT_THAT(
        findingsOf("<state id='A'><transition event='go'><raise event='go'/><raise event='go'/></transition></state>"),
        HasSubstr("queue-full A: send go"));
}

TEST(Verify, WhatLiesPastABreachIsNotCalledUnreachable) {
    EXPECT_EQ(findingsOf("<state id='A'><transition event='go' target='B'/></state><state id='B'><transition "
                         "event='go' target='C'/></state>"
                         "<final id='C'/><fsm:invariant cond=\"!In('B')\"/><fsm:invariant cond=\"!In('C')\"/>"),
              "invariant B: send go; invariant C");
}

TEST(Verify, FindsASeedForTheDrawsOrElseALongerWay) {
    for (const std::size_t wins : {6U, 60U}) {
        const Program program =
            chart("@<state id='A'><transition event='updateFSM' fsm:weight='1' cond='n &lt; 99'>+1</transition>"
                  "<transition event='updateFSM' fsm:weight='4'/></state><fsm:invariant cond='n &lt; " +
                  std::to_string(wins) + "'/>");
        const analysis::Witness witness = analysis::verify(program).findings.listed().at(0).witness.value();
        EXPECT_EQ(witness.isShortest, wins == 6);
        EXPECT_EQ(witness.length == wins, witness.isShortest);
        EXPECT_EQ(endOf(program, witness).breaches.size(), 1U);
    }
}

TEST(Verify, ClaimsNoMoreThanItKnows) {
    const Program endless = chart("@<state id='A'><transition event='go'>+1</transition><transition cond='n &lt; 0' "
                                  "target='B'/></state><final id='B'/>");
    const Verification bounded = analysis::verify(endless, {.bounds = {.mebibytes = 1, .seconds = 3600}});
    EXPECT_EQ(bounded.ending, analysis::Ending::MemoryBound);
    EXPECT_EQ(findingsOf(endless, bounded), "");
    EXPECT_THAT(join(bounded.summary(endless), " "),
                testing::AllOf(HasSubstr("Incomplete: it reached its bound of 1 MiB"),
                               HasSubstr("The variable with the most values was n."),
                               HasSubstr("Not reached so far: B")));
    EXPECT_GT(bounded.configurations, (1U << 20U) / 64);
    EXPECT_EQ(analysis::verify(endless, {}, atMost(3)).ending, analysis::Ending::Cancelled);

    const Program sampled = chart("<fsm:query name='x' type='int'/><state id='A'><transition cond='x() * 3 == 51' "
                                  "target='B'/></state><final id='B'/>");
    const Verification guessed = analysis::verify(sampled);
    EXPECT_EQ(findingsOf(sampled, guessed), "");
    EXPECT_FALSE(guessed.isExhaustive());
    EXPECT_THAT(guessed.samples, testing::ElementsAre("x was only tried as 0, 1"));

    const Program narrow = chart("<state id='A'><transition cond='elapsed() > 0.03 &amp;&amp; elapsed() &lt; 0.06' "
                                 "target='B'/></state><final id='B'/>");
    EXPECT_THAT(analysis::verify(narrow).findings.listed().back().message,
                testing::EndsWith("as long as ticks last 0.1 s"));
}

TEST(Verify, IgnoresWhatCannotMatterAndWritesVariablesOnlyIfAsked) {
    EXPECT_TRUE(
        analysis::verify(
            chart("@<state id='A'><fsm:ontick>+1<fsm:call name='f' args='n, Math.random()'/></fsm:ontick></state>"))
            .isExhaustive());
    const std::string_view body =
        "@<state id='A'><transition event='go' cond='n > 3' target='B'/></state><final id='B'/>";
    EXPECT_EQ(findingsOf(body), "stuck A: ; unreachable B");
    EXPECT_EQ(findingsOf(body, {.hostWrites = true}), "");
    EXPECT_EQ(inputsOf(analysis::wayToState(chart(body), 1).witness.value()), "set n 4, send go");
}

TEST(Ways, LeadToStatesAndTransitionsOrSayWhyNot) {
    const Program program = chart("<state id='A'><transition event='x' target='B'/></state><state id='B'><transition "
                                  "event='y' target='C'/></state>"
                                  "<state id='C'/><fsm:delegate><fsm:rule to='C' verdict='reject'/></fsm:delegate>");
    EXPECT_EQ(analysis::wayToState(program, 0).account, "The shortest way: A is entered at the start.");
    EXPECT_EQ(analysis::wayToState(program, 2).account,
              "C can never be reached: B → C on y is always rejected, by rule 1.");
    EXPECT_EQ(analysis::wayToTransition(program, 0).account, "The shortest way: A → B on x is taken after 1 input.");
    EXPECT_EQ(inputsOf(analysis::wayToTransition(program, 1).witness.value()), "send x, send y");
}

TEST(Ways, SayWhereOnlyAnotherStartWouldLeadThere) {
    const Program program = chart("@<state id='A'><transition cond='n > 0' target='B'/><transition target='C'/></state>"
                                  "<final id='B'/><final id='C'/>");
    EXPECT_THAT(analysis::wayToState(program, 1).account,
                testing::EndsWith("if so, it needs other values than the defaults at the very start."));
}

TEST(Invariants, FailAScenarioExceptRightAfterAQueryIsSet) {
    const Program program =
        chart("@<fsm:query name='hot'/><state id='On'><transition cond='hot()' target='Off'/></state><state id='Off'/>"
              "<fsm:invariant cond=\"!(hot() &amp;&amp; In('On'))\"/><fsm:invariant cond='n &lt; 2'/>");
    const auto play = [&](std::string_view text) {
        return sim::play(program, sim::parseScenario(text, program).value(),
                         [](const sim::Record&, std::string_view) {});
    };
    EXPECT_TRUE(play("set hot true\ntick"));
    EXPECT_EQ(describe("s", play("tick\nset n 2\ntick").error()),
              "s:2:1: error: in On, the invariant n < 2 is false: n = 2");
}

/// A machine that has lived another life is given only the configuration, and must go on alike.
TEST(RandomSearches, AConfigurationHasAllThatMatters) {
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice, seed % 2 == 0 ? Features::All : Features::Some));
        const analysis::Relevance relevance(program, false);
        analysis::Packing packing(relevance, true);
        std::array machines{sim::Interpreter(program, seed), sim::Interpreter(program)};
        std::array<sim::Record, 2> records;
        std::array<std::string, 2> packed;
        machines[0].apply({}, {}, records.data());
        for (int step = 0; step < 30 && !records[0].hasFailed(); ++step) {
            const sim::Input input = randomInput(dice, program);
            packing.pack(machines[0].snapshot(), packed[0]);
            machines[1].rewrite([&](sim::Snapshot& snapshot) {
                for (std::uint32_t id = 0; id < snapshot.values.size(); ++id) {
                    snapshot.values[id] = relevance.isAssigned(id) ? 1 : machines[0].snapshot().values[id];
                }
                packing.unpack(packed[0], snapshot);
            });
            for (std::size_t each = 0; each < 2; ++each) {
                machines.at(each).apply(input, {}, &records.at(each));
                packing.pack(machines.at(each).snapshot(), packed.at(each));
            }
            ASSERT_EQ(records[0].outcomes.size(), records[1].outcomes.size()) << "seed " << seed;
            ASSERT_EQ(packed[0], packed[1]) << "seed " << seed;
        }
    }
}

/// One that the host model has, with any value for what the host chooses.
sim::Input assumedInput(Dice& dice, const Program& program) {
    for (;;) {
        const sim::Input input = randomInput(dice, program);
        const bool isDone = input.subject != none && input.kind == sim::Input::Kind::Send &&
                            program.events.names()[input.subject].starts_with("done.state");
        if (input.kind == sim::Input::Kind::Send && !isDone && input.subject != compiler::EventNames::tick) {
            return sim::Input::send(input.subject);
        }
        if (input.kind == sim::Input::Kind::Set && program.symbols.variables[input.subject].isQuery) {
            return sim::Input::set(input.subject, program.symbols.variables[input.subject].type == expr::Type::Bool
                                                      ? dice.below(2)
                                                      : dice.below(7) - 3.0);
        }
        if (input.kind == sim::Input::Kind::Tick) {
            return sim::Input::tick(program.period);
        }
    }
}

void expectNoRunKnowsBetter(Dice& dice, const Program& program, const Verification& verified) {
    const std::vector<Finding>& findings = verified.findings.listed();
    sim::Interpreter machine(program, dice.below(1000));
    sim::Record record;
    std::size_t inputs = 0;
    std::set<StateId> seen;
    for (sim::Input input; inputs < 40 && !record.hasFailed(); input = assumedInput(dice, program)) {
        inputs += input.kind != sim::Input::Kind::Set && input.kind != sim::Input::Kind::Start ? 1 : 0;
        machine.apply(input, {}, &record);
        for (const StateId state : record.entered) {
            EXPECT_FALSE(std::ranges::any_of(
                findings, [&](const Finding& each) { return each.code == "unreachable" && each.state == state; }));
            if (seen.insert(state).second) {
                const analysis::Witness way = analysis::wayToState(program, state).witness.value();
                EXPECT_TRUE(way.length <= inputs || !way.isShortest);
            }
        }
    }
    EXPECT_TRUE(!record.hasFailed() || std::ranges::any_of(findings, &Finding::isError));
}

TEST(RandomSearches, ScenariosShowTheirFindingsAndNoRunKnowsBetter) {
    std::map<std::string_view, int> tested;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice, Features::Some));
        const Verification verified = analysis::verify(program, {}, atMost(8));
        for (const Finding& finding : verified.findings.listed()) {
            if (finding.witness) {
                const sim::Record end = endOf(program, *finding.witness);
                EXPECT_EQ(end.hasFailed(), finding.isError);
                EXPECT_TRUE(finding.isError || std::ranges::count(end.leaves, finding.state) > 0);
                ++tested[finding.code];
            }
        }
        if (verified.isExhaustive()) {
            expectNoRunKnowsBetter(dice, program, verified);
            ++tested["exhaustive"];
        }
    }
    for (const char* kind : {"stuck", "loop", "exhaustive"}) {
        EXPECT_GT(tested[kind], 5) << kind;
    }
}

} // namespace
} // namespace tickfsm::test
