#include "core/base/text.hpp"
#include "core/xml/source_text.hpp"
#include "tests/support/charts.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using testing::HasSubstr;

std::string chartCalling(std::string_view arguments) {
    return scxml(fmt::format(
        R"(<datamodel><data id="i" fsm:type="int" expr="7"/><data id="f" fsm:type="float" expr="0.1"/>)"
        R"(<data id="s" expr="'a'"/><data id="b" expr="true"/></datamodel><fsm:query name="seen" type="bool"/>)"
        "\n<state id='A'><onentry><fsm:call name='f'\nargs=\"{}\"/></onentry></state>",
        xml::escapeValue(arguments, '"')));
}

std::string valuesOf(std::string_view arguments) {
    const std::string trace = traceOf(programOf(chartCalling(arguments)), "");
    return trace.substr(trace.find('(') + 1, trace.rfind(')') - trace.find('(') - 1);
}

TEST(Expressions, BindAsInJavaScript) {
    EXPECT_EQ(
        valuesOf("1 + 2 * 3, 8 - 2 - 1, -2 * -2, i | 8 << 1, i > 1 == b, b || b && !b, b ? 1 : b ? 2 : 3, - -1, +i"),
        "7, 5, 4, 23, true, true, 1, 1, 7");
    EXPECT_EQ(valuesOf(R"('a,\'b', -0x10, 1e3, .5, 5.)"), R"('a,\'b', -16, 1000, 0.5, 5)");
}

TEST(Expressions, HaveTheResultsOfTheirTypes) {
    EXPECT_EQ(
        valuesOf("i && s, '' || 0, i & 0xFFFFFFFF, 1 << 31, Math.max(1, i, 3), b ? i : 0.5, s == 'a', In('A'), seen()"),
        "true, false, 7, -2147483648, 7, 7, true, true, false");
    EXPECT_EQ(
        valuesOf("Math.min(0 / 0, 1), Math.pow(1, 1 / 0), 1 / Math.round(-0.2), 1 / Math.min(0, -0), f + 16777216"),
        "NaN, NaN, -inf, -inf, 16777216");
}

TEST(Expressions, AMistakeIsPlacedAtItsColumn) {
    EXPECT_EQ(problemsOf(chartCalling("i < 1 && sen()")), "c:4:27: error: no query 'sen': did you mean 'seen'?");
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"i +", "expected a value at the end"},
             {"(i", "expected ')'"},
             {"i i", "expected an operator"},
             {"not b", "c:4:7: error: 'not' is not an operator: write !"},
             {"not (b)", "'not' is not an operator: write !"},
             {"(b and not b)", "'and' is not an operator: write &&"},
             {"b OR (b)", "'OR' is not an operator: write ||"},
             {"'open", "no closing quote"},
             {"format(i)", "the function format does not run"},
             {"energy", "no variable 'energy'"},
             {"seen", "write seen()"},
             {"i + b", "an int and a bool do not mix"},
             {"s < 'b'", "takes numbers"},
             {"f & 1", "bit operators take ints"},
             {"In('B')", "no state 'B'"},
             {"Math.pow(1)", "takes 2 arguments"},
             {"s + 'b'", "only inside <log>"},
             {"i = 1", "compare with =="},
             {"[1]", "outside the JavaScript that runs"},
             {"s.length", "does not run"},
             {"010", "cannot be read"},
         }) {
        EXPECT_THAT(problemsOf(chartCalling(text)), HasSubstr(message)) << text;
    }
}

TEST(Expressions, AreLimitedInDepth) {
    const auto nested = [](std::size_t depth) {
        return chartCalling(std::string(depth, '(') + '1' + std::string(depth, ')'));
    };
    EXPECT_EQ(problemsOf(nested(200)), "");
    EXPECT_THAT(problemsOf(nested(201)), HasSubstr("limit of 200"));
    EXPECT_THAT(problemsOf(chartCalling(std::string(9000, '!') + 'b')), HasSubstr("limit of 200"));
    EXPECT_THAT(problemsOf(chartCalling(replaceAll(std::string(9000, 'i'), "i", "i+") + 'i')),
                HasSubstr("limit of 200"));
    EXPECT_THAT(problemsOf(nested(40'000)), HasSubstr("limit of 65536 bytes"));
}

TEST(Expressions, TypesAreInferredWhateverTheOrder) {
    const std::string chart =
        scxml(R"(<datamodel><data id='a'/><data id='b'/><data id='n'/></datamodel><state id='A'><onentry>
        <assign location='a' expr='b'/><assign location='b' expr='_event.data.word'/><assign location='n' expr='n + 0.5'/>
        <send event='e'><param name='word' expr="'hi'"/></send></onentry>
        <transition event='e'><fsm:call name='f' args='a, _event.data.word, n'/><log label='n' expr="1 + 2 + ' is ' + n + 1"/></transition></state>)");
    EXPECT_EQ(traceOf(programOf(chart), ""), "A entered\nA stays f('', 'hi', 0.5); log \"n: 3 is 0.51\"; n = 0.5\n");
}

} // namespace
} // namespace tickfsm::test
