#include "core/base/limits.hpp"
#include "tests/support/charts.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (; times > 0; --times) {
        all += text;
    }
    return all;
}

TEST(Problems, NameThePlaceTheCauseAndTheCure) {
    EXPECT_EQ(problemsOf(scxml("<state id='Sitting'>\r\n\t<!-- é --><transition event='e' target='Siting'/></state>")),
              "c:3:42: error: no state 'Siting': did you mean 'Sitting'?");
    EXPECT_EQ(problemsOf(""), "c:1:1: error: the file is empty: a chart is an <scxml> element");
    EXPECT_EQ(problemsOf("<scxml>\n<state id='A'>\n"),
              "c:3:1: error: the file ends before </state>: it has been cut short");
    EXPECT_EQ(problemsOf("<html/>"), "c:1:1: error: this is not an SCXML chart: it starts with <html> and not <scxml>");
    EXPECT_THAT(problemsOf("@startuml\n"), HasSubstr("c:1:1: error: this is not an SCXML chart"));
    EXPECT_THAT(problemsOf("\n<?xml version='1.0'?><scxml/>"), HasSubstr("c:2:1: error: <?xml must be the very start"));
    EXPECT_THAT(problemsOf("<scxml name='a&b'/>"), HasSubstr("&amp;"));
    EXPECT_THAT(problemsOf("<scxml><state></scxml>"), HasSubstr("expected </state>"));
    EXPECT_THAT(problemsOf("<scxml><fsm:delegate/></scxml>"), HasSubstr("prefix that is not declared"));
    EXPECT_THAT(problemsOf("<?xml version='1.0' encoding='UTF-16'?><scxml/>"),
                HasSubstr("correct the declared encoding"));
    EXPECT_THAT(problemsOf("<?xml version='1.0' encoding='runes'?><scxml/>"), HasSubstr("'runes' is not known"));
}

TEST(Problems, NoMistakeIsPassedOver) {
    const auto inRule = [](std::string_view attributes) {
        return "<state id='A'/><fsm:delegate><fsm:rule " + std::string(attributes) + "/></fsm:delegate>";
    };
    for (
        const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
            {"", "no states"},
            {"<state id='A'/><state id='A'/>", "already a state named 'A'"},
            {"<state id='A'><transition event='e' target='A B'/></state><state id='B'/>", "cannot be active together"},
            {"<state id='A'><transition event='e' taget='A'/></state>", "did you mean 'target'?"},
            {"<state id='A'><transition after='1s' target='A'/></state>", "did you mean 'fsm:after'?"},
            {"<state><transition condition='false'/></state>", "did you mean 'cond'?"},
            {"<state><onentry><send event='e' fsm:delay='1s'/></onentry></state>", "did you mean 'delay'?"},
            {"<state id='A'><transtion/></state>", "did you mean <transition>?"},
            {"<state id='A'><onentry><call name='f'/></onentry></state>", "did you mean <fsm:call>?"},
            {"<state id='A'><onentry><fsm:call/></onentry></state>", "needs a name"},
            {"<final id='A'><transition target='A'/></final>", "does not belong in <final>"},
            {"<state id='A' initial='A'/>", "not a state inside 'A'"},
            {"<state id='A'><history id='H'/><transition event='e' target='H'/></state>", "no states beside it"},
            {"<state id='A'><history id='H'><transition target='H'/></history><state/></state>",
             "not a state inside this history's parent"},
            {"<state><history id='H' type='depp'/><state/></state>", "did you mean 'deep'?"},
            {"<state><history id='H'/><state/></state><fsm:delegate><fsm:rule to='H' verdict='reject'/></fsm:delegate>",
             "cannot name a history"},
            {"<datamodel><data id='x'/><data id='x'/></datamodel><state/>", "declared twice"},
            {"<datamodel><data id='x' fsm:type='integer'/></datamodel><state/>", "write bool, int"},
            {"<datamodel><data id='x' expr='y'/><data id='y'/></datamodel><state/>", "no variable 'y'"},
            {"<datamodel><data id='x' expr='Math.random()'/></datamodel><state/>", "Math.random() runs only"},
            {"<datamodel><data id='x' expr='1'/></datamodel><state><onentry><assign location='x' "
             "expr='true'/></onentry></state>",
             "a double is needed"},
            {"<state><transition cond='Math.random() > 0.5'/></state>", "use fsm:weight"},
            {"<state><transition fsm:after='2'/></state>", "not a duration"},
            {"<state><onentry><send event='e' target='#_internal' delay='1s'/></onentry></state>", "cannot be delayed"},
            {"<state><onentry><raise/></onentry></state>", "needs one word in event"},
            {"<state><onentry><if><raise event='e'/></if></onentry></state>", "expected a value"},
            {"<state id='A' xmlns:fsm='urn:tickfsm:2'/>", "not one that this version reads"},
            {"<state id='A'/><fsm:delegate default='deny'/>", "write accept or reject"},
            {"<state id='A'/><fsm:delegate/><fsm:delegate/>", "one <fsm:delegate>"},
            {inRule("form='A' verdict='reject'"), "did you mean 'from'?"},
            {inRule("to='Nowhere' verdict='reject'"), "no state 'Nowhere': the chart has A"},
            {inRule("verdict='rejet'"), "did you mean 'reject'?"},
            {inRule("to='A'"), "needs a verdict"},
            {inRule("verdict='redirect'"), "needs a target"},
            {inRule("verdict='accept' target='A'"), "only a redirect"},
        }) {
        EXPECT_THAT(problemsOf(scxml(body)), HasSubstr(message)) << body;
    }
    EXPECT_THAT(problemsOf("<scxml xmlns:fsm='urn:x'><state><onexit><fsm:call/></onexit></state></scxml>"),
                EndsWith("it reads 'urn:tickfsm:1'"));
    EXPECT_THAT(problemsOf(scxml("<state id='A'/>", "initial='B'")), HasSubstr("no state 'B'"));
    EXPECT_THAT(problemsOf(scxml("<state id='A'/>", "fsm:period='16'")), HasSubstr("not a duration"));
    EXPECT_THAT(problemsOf(scxml("<state id='A'/>", "fsm:queue='0'")), HasSubstr("from 1 to 65535"));
}

TEST(Problems, WhatDoesNotRunIsRefusedByName) {
    for (const auto& [inside, name] : std::vector<std::pair<std::string, std::string>>{
             {"<datamodel><data id='x'>[1]</data></datamodel>", "from content"},
             {"<transition cond='typeof x'/>", "'typeof'"},
             {"<onentry><foreach/></onentry>", "<foreach>"},
             {"<onentry><send event='e' target='#_parent'/></onentry>", "anything but this machine"},
             {"<onentry><send event='e' idlocation='x'/></onentry>", "idlocation"},
             {"<onentry><send event='e'><content/></send></onentry>", "<content>"},
             {"<onentry><script>f()</script></onentry>", "<script>"},
             {"<onentry><x:do xmlns:x='urn:x'/></onentry>", "<x:do>"},
             {"<invoke/>", "<invoke>"},
             {"<xi:include xmlns:xi='http://www.w3.org/2001/XInclude'/>", "<xi:include>"},
         }) {
        const auto structure =
            std::make_shared<const model::Structure>(chartOf(scxml("<state id='A'>" + inside + "</state>")));
        const auto program = compiler::compile(structure);
        ASSERT_FALSE(program) << inside;
        EXPECT_TRUE(program.error().anyUnsupported()) << inside;
        EXPECT_THAT(describe("c", program.error()), HasSubstr(name));
    }
}

TEST(Problems, ChartsAreTakenAsTheyCome) {
    for (const std::string_view file : {
             "<scxml><state/></scxml>",
             "<scxml><state><history/></state></scxml>",
             "<scxml xmlns='http://www.w3.org/2005/07/SCXML'><state id='two words'><transition event='e' target='two "
             "words'/></state></scxml>",
             "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml'><s:state id='1-a'/></s:scxml>",
             "<scxml xmlns:x='urn:x' x:y='1' profile='old'><x:notes><state/></x:notes><datamodel/><state "
             "id='A'/></scxml>",
         }) {
        EXPECT_EQ(problemsOf(file), "") << file;
    }
}

TEST(Problems, AFloodIsCutShortWithACount) {
    EXPECT_THAT(problemsOf(scxml("<state id='A'>" + repeated("<transition target='B'/>", 130) + "</state>")),
                EndsWith("c: and 30 more"));
}

TEST(Limits, AreRefusedByName) {
    const auto nested = [](std::size_t depth) {
        return scxml(repeated("<state>", depth) + repeated("</state>", depth));
    };
    EXPECT_TRUE(model::Chart::parse(nested(limits::stateDepth)));
    EXPECT_THAT(problemsOf(nested(limits::stateDepth + 1)), HasSubstr("limit of 200"));
    EXPECT_THAT(problemsOf(nested(100'000)), HasSubstr("limits are 200"));
    EXPECT_THAT(problemsOf(scxml(repeated("<state/>", limits::elements + 1))), HasSubstr("limit of 100000 states"));
    std::string crossed;
    for (int event = 0; event < 4000; ++event) {
        crossed += "<transition event='* e" + std::to_string(event) + "' cond='false'/>";
    }
    EXPECT_THAT(problemsOf(scxml("<state>" + crossed + "</state>")), HasSubstr("limit of 10000000"));
    EXPECT_THAT(problemsOf(scxml(repeated("<a/>", limits::elements))), HasSubstr("limit of 1500000 elements"));
}

} // namespace
} // namespace tickfsm::test
