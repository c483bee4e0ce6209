// Explanations, watches, and runs written as scenarios.
#include "core/sim/watch.hpp"
#include "core/sim/why.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using compiler::Program;
using testing::HasSubstr;

/// About the scenario's last input.
sim::Why why(const std::string& body, std::string_view scenario, TransitionId transition = 0) {
    const Program program = programOf(scxml(body));
    sim::Inquiry inquiry;
    sim::Why last;
    const auto explain = [&](const sim::Record& record, std::string_view) {
        last = sim::explain(program, record, inquiry, transition);
    };
    EXPECT_TRUE(sim::play(program, sim::parseScenario(scenario, program).value(), explain, &inquiry));
    return last;
}

std::string fromA(const std::string& transitions, const std::string& more = {}) {
    return "<datamodel><data id='energy' expr='20'/></datamodel><state id='A'>" + transitions +
           "</state><state id='B'/>" + more;
}

TEST(Why, NamesTheRuleAndTheValuesThatMattered) {
    const sim::Why rejected =
        why(fromA("<transition event='go' target='B'/>", "<fsm:delegate><fsm:rule to='B' cond='energy &lt; 30' "
                                                         "verdict='reject' reason='too tired'/></fsm:delegate>"),
            "send go");
    EXPECT_EQ(rejected.text, "energy < 30 was true (energy = 20): rule 1 rejected, \"too tired\"");
    EXPECT_EQ(rejected.rule, 0U);
    EXPECT_FALSE(rejected.fired);
}

TEST(Why, HasEveryOtherAnswer) {
    const std::string go = "<transition event='go' target='B'/>";
    EXPECT_EQ(why(fromA(go), "send go").text, "fired: no rule applies, so the default accepted");
    EXPECT_EQ(why(fromA(go), "send go\nsend go").text, "A was not active");
    EXPECT_EQ(why(fromA(go), "tick").text, "it waits for go, and the event was updateFSM");
    EXPECT_EQ(why(fromA(go), "answer A B reject\nsend go").text, "the host vetoed");
    EXPECT_EQ(why(fromA("<transition fsm:after='1s' target='B'/>"), "tick 3").text, "too early: 0.7 s to go");

    const sim::Why guarded = why(fromA("<transition event='go' cond='energy > 50' target='B'/>"), "send go");
    EXPECT_EQ(guarded.text, "energy > 50 was false (energy = 20)");
    EXPECT_TRUE(guarded.isAboutGuard);

    const sim::Why shadowed = why(fromA(go + go), "send go", 1);
    EXPECT_EQ(shadowed.text, "shadowed by A → B on go, which comes first");
    EXPECT_EQ(shadowed.rival, 0U);

    EXPECT_THAT(why(fromA("<transition event='go' fsm:weight='1' target='A'/><transition event='go' fsm:weight='99999' "
                          "target='B'/>"),
                    "send go")
                    .text,
                HasSubstr("lost the draw to A → B on go"));
    EXPECT_THAT(why("<parallel id='P'><state id='L'>" + go + "</state><state id='R'>" + go +
                        "</state></parallel><state id='B'/>",
                    "send go", 1)
                    .text,
                HasSubstr("lost a conflict to L → B on go"));
}

TEST(Why, SaysWhatElseHoldsBackAShadowedTransition) {
    const std::string go = "<transition event='go' target='B'/>";
    const std::string guarded = "<transition event='go' cond='energy > 50' target='A'/>";
    const sim::Why later = why(fromA(go + guarded), "send go", 1);
    EXPECT_EQ(later.text,
              "energy > 50 was false (energy = 20); it was also shadowed by A → B on go, which comes first");
    EXPECT_TRUE(later.isAboutGuard);
    EXPECT_EQ(why(fromA(go + guarded), "set energy 60\nsend go", 1).text, "shadowed by A → B on go, which comes first");
    EXPECT_EQ(
        why(fromA("<transition fsm:after='1s' target='B'/><state id='I'><transition target='B'/></state>"), "").text,
        "too early: 1.0 s to go; it was also shadowed by I → B, which is further inside");
}

TEST(Why, TellsApartTransitionsBetweenTheSameStates) {
    const Program program = programOf(scxml(
        fromA("<transition event='go' target='B'/><transition fsm:after='30s' target='B'/>"
              "<transition event='go' cond='energy > 5' target='B'/><transition cond='energy > 50' target='A'/>")));
    EXPECT_EQ(sim::describeTransition(program, 0), "A → B on go");
    EXPECT_EQ(sim::describeTransition(program, 1), "A → B after 30s");
    EXPECT_EQ(sim::describeTransition(program, 2), "A → B on go [energy > 5]");
    EXPECT_EQ(sim::describeTransition(program, 3), "A → A");
}

TEST(Why, SaysFiredExactlyWhenTheTraceDoes) {
    std::size_t fired = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice));
        sim::Inquiry inquiry;
        const auto check = [&](const sim::Record& record, std::string_view) {
            for (TransitionId id = 0; record.fault == sim::Fault::None && id < program.transitions.size(); ++id) {
                const bool isInTrace = std::ranges::any_of(record.outcomes, [id](const sim::Outcome& outcome) {
                    return outcome.transition == id &&
                           (outcome.verdict == Verdict::Accept || outcome.verdict == Verdict::Unchanged);
                });
                const sim::Why answer = sim::explain(program, record, inquiry, id);
                ASSERT_EQ(answer.text.starts_with("fired"), isInTrace) << "seed " << seed << ": " << answer.text;
                fired += isInTrace ? 1 : 0;
            }
        };
        std::ignore =
            sim::play(program, sim::parseScenario(randomScenario(dice, program), program).value(), check, &inquiry);
    }
    EXPECT_GT(fired, 500U);
}

TEST(SavedScenarios, ReplayToTheSameTrace) {
    std::size_t saved = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice));
        const auto recordsOf = [&program](const sim::Scenario& scenario) {
            std::vector<sim::Record> records;
            const bool passes = sim::play(program, scenario, [&](const sim::Record& record, std::string_view) {
                                    records.push_back(record);
                                }).has_value();
            return passes ? records : std::vector<sim::Record>{};
        };
        const sim::Scenario original = sim::parseScenario(randomScenario(dice, program), program).value();
        const std::vector<sim::Record> records = recordsOf(original);
        sim::ScenarioWriter writer(program, original.seed);
        std::ranges::for_each(records, [&writer](const sim::Record& record) { writer.add(record); });
        if (records.empty()) {
            continue;
        }
        const Result<std::string> text = writer.finish();
        ASSERT_TRUE(text) << "seed " << seed << ": " << text.error().message;
        const auto isSame = [](const sim::Record& one, const sim::Record& other) {
            return std::tie(one.outcomes, one.calls, one.leaves, one.entered, one.now) ==
                   std::tie(other.outcomes, other.calls, other.leaves, other.entered, other.now);
        };
        ASSERT_TRUE(std::ranges::equal(records, recordsOf(sim::parseScenario(*text, program).value()), isSame))
            << "seed " << seed << '\n'
            << *text;
        ++saved;
    }
    EXPECT_GT(saved, 75U);
}

TEST(Watches, ReadTheMachineAndNameTheirMistakes) {
    const Program program = programOf(scxml(fromA("")));
    sim::Interpreter machine(program);
    machine.apply({});
    const sim::Watch watch = sim::Watch::compile(program, "In('A') && energy > 5 ? 'fit' : 'weak'").value();
    EXPECT_EQ(watch.print(watch.valueIn(machine)), "'fit'");
    EXPECT_THAT(sim::Watch::compile(program, "enrgy").error().message, HasSubstr("energy"));
    EXPECT_FALSE(sim::Watch::compile(program, "Math.random()")); // It would change what is drawn next.
}

} // namespace
} // namespace tickfsm::test
