#include "core/base/text.hpp"
#include "core/layout/captions.hpp"
#include "core/model/declarations.hpp"
#include "core/model/label_edits.hpp"
#include "core/model/renaming.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using namespace model;
using testing::HasSubstr;
using testing::Not;

std::string withTransition(std::string_view actions = {}) {
    return scxml("<datamodel><data id='energy' expr='9'/></datamodel><state id='A'><transition event='e' target='B'>" +
                 std::string(actions) + "</transition></state><state id='B'/>");
}

/// The file once the label of its first transition has been typed.
std::string typed(std::string_view label, const std::string& file = withTransition()) {
    const Structure before(chartOf(file));
    return declareNewNames(before.chart(), setLabelText(before.chart(), *before.transitions()[0].element, label))
        .chart.bytes()
        .value();
}

std::string readBack(const std::string& file) {
    const Structure chart(chartOf(file));
    return labelText(chart.chart(), *chart.transitions()[0].element);
}

TEST(Labels, AreReadAsPeopleTypeThem) {
    for (const auto& [label, tidied] : std::initializer_list<std::pair<const char*, const char*>>{
             {" hit,  alarm/flash play('a/b;)', 2)", "hit alarm / flash(); play('a/b;)', 2)"},
             {"/ a; b();", "/ a(); b()"},
             {"", ""},
             {"hit after 2s[energy / 2 > 1 && 'a' != ']']/f", "hit after 2s [energy / 2 > 1 && 'a' != ']'] / f()"},
             {"after(energy / 2) [true]", "after (energy / 2) [true]"},
             {"e / energy-=1+2; energy++; energy *= 2",
              "e / energy = energy - (1+2); energy = energy + 1; energy = energy * 2"},
             {"e / raise up; send hit(energy, damage=3) in 2s as t; cancel t",
              "e / raise up; send hit(energy, damage: 3) in 2s as t; cancel t"},
             {"e / send ('a') in (energy); raise hit(damage: 1); cancel ('t')",
              "e / send ('a') in (energy); raise hit(damage: 1); cancel ('t')"},
             {"e / log left: energy; log 'a' + energy; log('x')", "e / log 'left': energy; log 'a' + energy; log('x')"},
             {"e / if(energy>1){a}else if (energy>0) {b;c} else {if (true) {d}} f",
              "e / if (energy>1) { a() } else if (energy>0) { b(); c() } else { if (true) { d() } }; f()"}}) {
        EXPECT_EQ(readBack(typed(label)), tidied);
        EXPECT_EQ(problemsOf(typed(label)), "") << label;
    }
}

TEST(Labels, ReadAnEventsFieldByItsBareName) {
    const std::string file = scxml("<fsm:event name='hit'><fsm:field name='damage' type='int'/></fsm:event><state "
                                   "id='A'><transition target='A'/></state>");
    EXPECT_EQ(readBack(typed("hit [damage > 5] / life -= damage", file)),
              "hit [_event.data.damage > 5] / life = life - _event.data.damage");
    EXPECT_EQ(readBack(typed("hit / life -= _event.data.damage", file)), "hit / life = life - _event.data.damage");
}

TEST(Labels, FollowARenameWhileHalfTyped) {
    Chart chart = chartOf(typed("e energy [In('B') && energy > 1] / nap; raise e; ("));
    chart = rename(chart, NameKind::Variable, "energy", "life").value();
    chart = rename(chart, NameKind::Event, "e", "hit").value();
    chart = rename(chart, NameKind::Call, "nap", "doze").value();
    EXPECT_EQ(readBack(renameState(Structure(chart), 1, "C").bytes().value()),
              "hit energy [In('C') && life > 1] / doze; raise hit; (");
}

TEST(Labels, RunAsTheyRead) {
    EXPECT_EQ(
        traceOf(programOf(typed("e [energy > 5] / energy -= 4; if (energy == 5) { five(energy) } else { other }")),
                "send e"),
        "A entered\nA → B accepted five(5); energy = 5\n");
}

TEST(Labels, ThatAreHalfTypedAreKeptAndAreErrors) {
    const std::string file = withTransition("<fsm:call name='kept'/>");
    for (const auto& [label, cause] :
         std::initializer_list<std::pair<const char*, const char*>>{{"hit [x", "closing ]"},
                                                                    {"flash()", "actions after a /"},
                                                                    {"hit / play('oops)", "not closed"},
                                                                    {"hit / x =", "expected an assignment"},
                                                                    {"e / if (x) { a", "{ is not closed"},
                                                                    {"e / send", "expected an event"},
                                                                    {"e / a }", "has no {"},
                                                                    {"after (1 +", "closing bracket"}}) {
        const std::string half = typed(label, file);
        EXPECT_EQ(readBack(half), label);
        EXPECT_THAT(problemsOf(half), HasSubstr(cause));
        EXPECT_EQ(typed("e / kept", half), file);
    }
    EXPECT_THAT(problemsOf(typed("after 2 [energy <]")), testing::AllOf(HasSubstr("not a duration"), HasSubstr("\n")));
    EXPECT_EQ(readBack(typed("after 2 [energy <]")), "after 2 [energy <]");
}

TEST(Labels, KeepWhatTheirTextDoesNotSay) {
    const std::string file = withTransition(
        "<script>a; b</script><!-- why --><send event='x' target='#far'/><if cond='true'><script>c</script></if>");
    EXPECT_EQ(readBack(file), "e / <script>; send x; if (true) { <script> }");
    EXPECT_THAT(
        typed("e / f; <script>; send x; if (false) { g; <script> }", file),
        testing::AllOf(HasSubstr("<script>a; b</script><!-- why --><send event='x' target='#far'/><if cond='false'>"),
                       HasSubstr("/><script>c</script></if>")));
    EXPECT_THAT(typed("e / if (true) { <script> }", file), HasSubstr("<script>c</script>"));
}

TEST(Labels, DeclareTheirNewNamesWithTheTypesThatTheyAreUsedAs) {
    const std::string file =
        typed("e [!armed && mood == 'calm' && canSee() && range() < reach] / shots += 1; done = true");
    EXPECT_EQ(problemsOf(file), "");
    for (const char* declaration :
         {R"(id="armed" expr="false")", R"(id="mood" expr="''")", R"(id="reach" expr="0")", R"(id="shots" expr="0")",
          R"(id="done" expr="false")", R"(name="canSee" type="bool")", R"(name="range" type="double")"}) {
        EXPECT_THAT(file, HasSubstr(declaration));
    }
    EXPECT_THAT(problemsOf(typed("e [enrgy > 1]")), HasSubstr("did you mean 'energy'?"));
    EXPECT_THAT(typed("e [In('B') && elapsed() > Math.min(1, _event.data.x)]"), Not(HasSubstr("<fsm:query")));
}

TEST(Labels, InOurOwnElementsUseTheFilesNamespaceWhateverItIs) {
    for (const char* file :
         {"<scxml xmlns='http://www.w3.org/2005/07/scxml'><state/></scxml>", "<scxml><state/></scxml>"}) {
        const Structure chart(chartOf(file));
        const std::string saved =
            setActionsText(chart.chart(), chart.elementOf(0), Tag::OnTick, "raise e").bytes().value();
        EXPECT_THAT(saved, HasSubstr("<fsm:ontick><raise "));
        EXPECT_EQ(problemsOf(saved), "");
    }
}

TEST(Labels, OfSeveralBlocksStayInThem) {
    const std::string file =
        scxml("<state id='A'><onentry><log expr='1'/></onentry><onentry><log expr='2'/></onentry></state>");
    const Structure chart(chartOf(file));
    const auto with = [&](std::string_view text) {
        return setActionsText(chart.chart(), chart.elementOf(0), Tag::OnEntry, text).bytes().value();
    };
    EXPECT_EQ(actionsText(chart.chart(), chart.elementOf(0), Tag::OnEntry), "log 1; log 2");
    EXPECT_EQ(with("log 1; log 3"), replaceAll(file, "'2'", "'3'"));
    EXPECT_THAT(with(""), HasSubstr("<state id='A'/>"));
}

/// Typed over nothing, so that no action can be taken from what was there.
TEST(RandomLabels, TypedAgainBehaveTheSame) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const compiler::Program program = programOf(randomStatechart(dice));
        Chart chart = program.structure->chart();
        for (const Transition& transition : program.structure->transitions()) {
            const std::string label = labelText(program.structure->chart(), *transition.element);
            ASSERT_EQ(setLabelText(chart, *chart.find(transition.element->key), label), chart) << label;
            chart = setLabelText(chart, *chart.find(transition.element->key), "");
            chart = setLabelText(chart, *chart.find(transition.element->key), label);
        }
        const std::string scenario = randomScenario(dice, program);
        EXPECT_EQ(traceOf(programOf(chart.bytes().value()), scenario), traceOf(program, scenario)) << "seed " << seed;
    }
}

TEST(Names, AreRenamedEverywhereOrRefused) {
    const Chart chart = chartOf(typed("hit [energy > 1] / flash(energy); send hit.head; flashLight"));
    const auto renamed = [&](NameKind kind, const char* old, const char* name) {
        const Result<Chart> result = rename(chart, kind, old, name);
        return result ? readBack(result->bytes().value()) : result.error().message;
    };
    EXPECT_EQ(renamed(NameKind::Call, "flash", "blink"),
              "hit [energy > 1] / blink(energy); send hit.head; flashLight()");
    EXPECT_EQ(renamed(NameKind::Event, "hit", "blow"),
              "blow [energy > 1] / flash(energy); send blow.head; flashLight()");
    EXPECT_EQ(renamed(NameKind::Variable, "energy", "hp"), "hit [hp > 1] / flash(hp); send hit.head; flashLight()");
    EXPECT_THAT(renamed(NameKind::Call, "flash", "flashLight"), HasSubstr("exists already"));
    EXPECT_THAT(renamed(NameKind::Variable, "energy", "2fast"), HasSubstr("cannot be the name"));
}

TEST(Captions, ReadBlanksInAValueAsTheCompilerDoes) {
    const compiler::Program program = programOf(scxml(R"(<state id='A'><transition cond=' ' target='B'/></state>
        <state id='B'><history type=' deep '/><state/></state>
        <fsm:delegate><fsm:rule cond='' verdict='reject'/></fsm:delegate>)"));
    EXPECT_EQ(traceOf(program, ""), "A entered\nA → unnamed4 rejected by rule 1\n");
    EXPECT_EQ(program.structure->rulingOn(0, 1).decision.verdict, Verdict::Reject);

    layout::Captions captions(*program.structure, layout::estimatedWidth);
    EXPECT_EQ(captions.ofEdge(0).trigger, "always");
    EXPECT_THAT(captions.ofEdge(0).lines, testing::IsEmpty());
    EXPECT_EQ(captions.ofBox(2).name, "H*");
}

TEST(Fields, AreEditedAroundOtherToolsElements) {
    const auto eventWith = [](const std::string& fields) {
        return scxml("<fsm:event name='hit'><x:doc xmlns:x='urn:x'/>" + fields + "</fsm:event><state/>");
    };
    const Chart chart = chartOf(eventWith("<fsm:field name='a'/>"));
    EXPECT_EQ(setFieldsText(chart, "hit", "b").bytes(), eventWith("<fsm:field name='b'/>"));
    EXPECT_EQ(setFieldsText(chart, "hit", " ").bytes(), eventWith(""));
    const Chart longer = setFieldsText(chart, "hit", "a:int,b, ");
    EXPECT_EQ(fieldsText(longer, longer.firstChild(longer.root(), Tag::Event)), "a: int, b");
}

} // namespace
} // namespace tickfsm::test
