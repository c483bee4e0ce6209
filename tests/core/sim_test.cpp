#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using testing::HasSubstr;

std::string trace(std::string_view body, std::string_view scenario) {
    return traceOf(programOf(scxml(body)), scenario);
}

std::string scenarioProblems(std::string_view scenario) {
    const auto parsed = sim::parseScenario(
        scenario,
        programOf(scxml("<datamodel><data id='n'/><data id='s' fsm:type='string'/></datamodel>"
                        "<state id='P'><history id='H'/><state id='Sitting'/></state><state id='Standing'/>")));
    return parsed ? "" : describe("s", parsed.error());
}

TEST(Interpreter, RunsRuleExitTransitionEntryAndTickCallsInThatOrder) {
    EXPECT_EQ(
        trace(R"(<state id='A'><onexit><fsm:call name='exit'/></onexit><fsm:ontick><fsm:call name='never'/></fsm:ontick>
                         <transition event='updateFSM' target='B'><fsm:call name='own' args="'x',1"/></transition></state>
                       <state id='B'><fsm:ontick><fsm:call name='tick'/></fsm:ontick><onentry><fsm:call name='entry'/></onentry></state>
                       <fsm:delegate><fsm:rule verdict='accept'><fsm:call name='rule'/></fsm:rule></fsm:delegate>)",
              "tick"),
        "A entered\nA → B accepted rule(); exit(); own('x', 1); entry(); tick()\n");
}

TEST(Interpreter, MatchesEventsByDottedPrefixInDocumentOrder) {
    const std::string_view chart = R"(<state id='A'>
        <transition event='hit.graze'><fsm:call name='graze'/></transition>
        <transition event='hit.*'><fsm:call name='hit'/></transition>
        <transition event='*'><fsm:call name='any'/></transition>
        <transition event='late hit.head'><fsm:call name='never'/></transition></state>)";
    EXPECT_EQ(
        trace(chart, "send hit.graze.left\nsend hit.head\nsend hitch\nsend late\ntick"),
        "A entered\nA stays graze()\nA stays hit()\nA stays any()\nA stays any()\nA stays no transition takes it\n");
}

TEST(Interpreter, TheRootsTransitionsApplyWhereAStateHasNone) {
    EXPECT_EQ(trace("<transition event='updateFSM reset' target='B'/><state id='A'><transition "
                    "event='reset'/></state><state id='B'/>",
                    "send reset\ntick 2\nsend reset"),
              "A entered\nA stays\nA → B accepted\nB stays\nB → B accepted\n");
}

TEST(Interpreter, NormalisesRedirects) {
    const std::string_view chart = R"(<state id='A'><transition event='b' target='B'/><transition event='c' target='C'/>
        <transition event='a' target='A'/></state><state id='B'/><state id='C'/>
        <fsm:delegate><fsm:rule to='B' verdict='redirect' target='A'/><fsm:rule to='C' verdict='redirect' target='C'/></fsm:delegate>)";
    EXPECT_EQ(trace(chart, "send b\nanswer A A reject\nsend a\nanswer A A redirect A\nsend a\nsend c"),
              "A entered\nA → B rejected by rule 1\nA → A rejected by the host\nA → A accepted\nA → C accepted\n");
}

TEST(Interpreter, ProposesARejectedEventlessTransitionOncePerInput) {
    const std::string_view chart =
        R"(<state id='A'><transition target='B'/><transition target='C'/></state><state id='B'/><state id='C'/>
        <fsm:delegate default='reject'/>)";
    const std::string once = "A → B rejected no rule accepts it\nA → C rejected no rule accepts it\n";
    EXPECT_EQ(trace(chart, "tick\nwait 0s"), "A entered\n" + once + once + once);
}

TEST(Interpreter, AnEndlessLoopIsAFaultAtItsLine) {
    const compiler::Program program = programOf(
        scxml("<state id='A'><transition event='go' target='B'/></state><state id='B'><transition/></state>"));
    EXPECT_THAT(traceOf(program, "tick\nsend go\ntick"), HasSubstr("s:2:1: error: loop:"));

    sim::Interpreter interpreter(program);
    sim::Record record;
    interpreter.apply({});
    EXPECT_EQ(interpreter.apply(sim::Input::send(1), {}, &record), sim::Fault::Loop);
    EXPECT_EQ(record.outcomes.size(), 10'000U);
    EXPECT_EQ(interpreter.apply(sim::Input::force(0)), sim::Fault::None) << "it takes further input";
}

TEST(Interpreter, AFinalStateStopsEverything) {
    const compiler::Program program =
        programOf(scxml(R"(<state id='A'><transition event='updateFSM' target='End'/></state>
        <final id='End'><onentry><fsm:call name='bye'/></onentry><onexit><fsm:call name='never'/></onexit></final>
        <transition event='*' target='A'/>)"));
    EXPECT_EQ(traceOf(program, "tick\nsend x\nforce A"),
              "A entered\nA → End accepted bye()\nEnd stays the machine is done\nEnd stays the machine is done\n");
}

TEST(Interpreter, AfterAFaultTheNextWaitSendsWhatIsStillDue) {
    const compiler::Program program = programOf(
        scxml(R"(<state id='A'><onentry><send event='flood' delay='1ms'/><send event='go' delay='1ms'/></onentry>
        <transition event='flood'><raise event='x'/><raise event='x'/><raise event='x'/></transition>
        <transition event='x' target='Wrong'/><transition event='go' target='B'/></state><state id='B'/><state id='Wrong'/>)",
              "fsm:queue='2'"));
    sim::Interpreter interpreter(program);
    interpreter.apply({});
    EXPECT_EQ(interpreter.apply(sim::Input::wait(Duration(5000))), sim::Fault::QueueFull);
    EXPECT_EQ(interpreter.snapshot().now, Duration(1000));
    interpreter.apply(sim::Input::wait({}));
    EXPECT_TRUE(interpreter.isActive(1));
}

TEST(Interpreter, EntersMoreStatesAtOnceThanItPlansAhead) {
    std::string regions;
    for (int region = 0; region < 40; ++region) {
        regions += "<state><state><transition event='go' target='Out'/></state></state>";
    }
    EXPECT_THAT(
        trace("<state id='Out'><transition event='go' target='P'/></state><parallel id='P'>" + regions + "</parallel>",
              "send go\nsend x\nsend go\nexpect Out"),
        testing::AllOf(HasSubstr("and 34 more stays"), testing::EndsWith("→ Out accepted\n")));
}

TEST(Interpreter, StubsAreNumberedInDocumentOrder) {
    const std::string chart = scxml(R"(<state id='A'><transition event='e' cond='a.b' target='B'><script/></transition>
        <onentry><if cond='typeof a'><foreach/><else/><assign location='gone' expr='1'/></if></onentry><invoke/></state><state id='B'/>)");
    const auto program =
        compiler::compile(std::make_shared<const model::Structure>(chartOf(chart)), compiler::Unsupported::Stub);
    EXPECT_EQ(traceOf(program.value(), "set stub_3 true\nforce A\nsend e\nset stub_1 true\nsend e"),
              "A entered stub_5()\nA stays stub_3() = true\nA forced stub_4()\nA stays a condition, a timer or a "
              "weight holds it back\nA stays "
              "stub_1() = true\nA → B accepted stub_2()\n");
    EXPECT_EQ(program->warnings.count(), 6U);
    EXPECT_THAT(describe("c", program->warnings), HasSubstr("warning: <invoke> does not run"));
}

TEST(Scenarios, ReadTheSameHoweverTheyAreSaved) {
    const std::string_view chart = "<state id='A'><transition event='updateFSM' target='B'/></state><state id='B'/>";
    EXPECT_EQ(trace(chart, "\xEF\xBB\xBF# note\r\n\r\n  seed 7\r\n\ttick  2   16ms # why\rexpect B"),
              trace(chart, "tick 2\n"));
}

TEST(Scenarios, EveryBadLineIsReportedWithItsPlace) {
    EXPECT_EQ(scenarioProblems("tikc\ntick\n  force Siting\nseed 1"),
              "s:1:1: error: no command 'tikc': did you mean 'tick'?\n"
              "s:3:9: error: no state 'Siting': did you mean 'Sitting'?\n"
              "s:4:1: error: the seed can only be set before the first input: move this line up");
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"tick -1", "number of ticks"},
             {"tick 1 5", "not a duration"},
             {"wait", "expected a duration"},
             {"expect", "expected a state"},
             {"force Sitting Standing", "one word too many"},
             {"answer Sitting Standing maybe", "accept, reject or redirect"},
             {"answer Sitting Standing redirect", "expected a state"},
             {"send hit damage=3", "no field 'damage'"},
             {"set n 'a'", "expected a number"},
             {"set s 'other'", "one that the chart itself uses"},
             {"force H", "a history cannot be named"},
             {"answer P Sitting reject", "leaf states only"},
             {"set energy 5", "no variable or query 'energy'"},
             {"assert n < m", "s:1:12: error: no variable 'm'"},
             {"called", "expected a call"},
             {"called f", "s:1:8: error: no call 'f'"},
             {"seed 4294967296", "a seed from 0"},
             {std::string("t\0i\0", 4), "UTF-8"},
         }) {
        EXPECT_THAT(scenarioProblems(line), HasSubstr(message)) << line;
    }
}

TEST(Scenarios, AMistypedEventIsPointedOut) {
    EXPECT_THAT(trace("<state id='A'><transition event='seePlayer'/></state>", "send seeplayer"),
                HasSubstr("no event 'seeplayer': did you mean 'seePlayer'?"));
}

TEST(Scenarios, AFailedAssertionShowsItsValues) {
    EXPECT_THAT(trace("<datamodel><data id='s' expr=\"'a #b'\"/></datamodel><state/>",
                      "set s 'a #b' # note\nassert s == 'c' # why"),
                testing::EndsWith("s:2:1: error: s == 'c' is false: s = 'a #b'"));
}

TEST(Scenarios, CheckTheCallsOfTheLastInput) {
    const std::string_view chart =
        R"(<datamodel><data id='n' fsm:type='int' expr='1'/><data id='f' fsm:type='float' expr='0.1'/></datamodel>
        <state id='A'><onentry><fsm:call name='boot'/></onentry><transition event='go'><log label='sending'/>
        <fsm:call name='transmit' args='0, n'/><fsm:call name='show' args="'a, #b', f, true"/></transition></state>)";
    EXPECT_THAT(trace(chart, "called boot()\nsend go\nexpect A\ncalled show('a, #b', 0.1, true) # note\n"
                             "called transmit\ncalled transmit(n - 1, 1)"),
                testing::Not(HasSubstr("error")));
    for (const std::string call :
         {"boot", "transmit()", "transmit(0, 1.5)", "transmit(false, 1)", "show('c', f, true)"}) {
        EXPECT_THAT(trace(chart, "send go\ncalled " + call),
                    testing::EndsWith("s:2:1: error: expected the call " + call +
                                      ", but the last input called transmit(0, 1); show('a, #b', 0.1, true)"));
    }
    EXPECT_THAT(trace(chart, "send go\ntick\ncalled transmit"), testing::EndsWith("but the last input made none"));
    EXPECT_EQ(describe("s", sim::parseScenario("called transmt\ncalled transmit(0, 1 +)\ncalled boot(",
                                               programOf(scxml(chart)))
                                .error()),
              "s:1:8: error: no call 'transmt': did you mean 'transmit'?\n"
              "s:2:23: error: expected a value at the end\n"
              "s:3:12: error: expected one call, with its arguments between ( and )");
}

TEST(Scenarios, AFailedExpectationEndsTheRun) {
    EXPECT_EQ(trace("<state id='A'/><state id='B'/>", "expect B\ntick"),
              "A entered\ns:1:1: error: expected B, but the machine is in A");
}

TEST(Interpreter, EventsFromAnEntryActionWaitUntilAllIsEntered) {
    EXPECT_EQ(trace(R"(<state id='P'><onentry><send event='second'/><raise event='first'/></onentry>
        <state id='A'><transition event='first' target='B'/></state>
        <state id='B'><transition event='second' target='C'/></state><state id='C'/>
        <transition event='again' target='P'/></state>)",
                    "send again"),
              "A entered\nA → B accepted\nB → C accepted\nC → A accepted\nA → B accepted\nB → C accepted\n");
}

TEST(Interpreter, LooksAtAGuardAgainOnceItsVariableHasChanged) {
    const std::string_view chart =
        R"(<datamodel><data id='n'/></datamodel><state id='A'><transition cond='n > 0' target='B'/>
        <transition event='add'><assign location='n' expr='1'/></transition></state><state id='B'/>)";
    EXPECT_EQ(trace(chart, "send add"), "A entered\nA stays\nA → B accepted n = 1\n");
    EXPECT_EQ(trace(chart, "set n 1\nwait 0s"), "A entered\nA stays n = 1\nA → B accepted\n");
}

} // namespace
} // namespace tickfsm::test
