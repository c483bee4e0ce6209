#include "core/analysis/figures.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace tickfsm::test {
namespace {

using compiler::Program;
using Matrix = std::vector<std::vector<double>>;

/// The shares that a step of the chain leaves as they are, by Gauss-Jordan elimination.
std::vector<double> stationary(const Matrix& chances) {
    const std::size_t size = chances.size();
    Matrix rows(size, std::vector<double>(size + 1, 1)); // The first says that they add up to 1.
    for (std::size_t to = 1; to < size; ++to) {
        for (std::size_t from = 0; from < size; ++from) {
            rows[to][from] = chances[from][to] - (from == to ? 1 : 0);
        }
        rows[to][size] = 0;
    }
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        std::ranges::sort(std::span(rows).subspan(pivot), {},
                          [pivot](const auto& row) { return -std::abs(row[pivot]); });
        for (std::vector<double>& row : rows) {
            const double factor = &row != &rows[pivot] ? row[pivot] / rows[pivot][pivot] : 0;
            std::ranges::transform(row, rows[pivot], row.begin(),
                                   [factor](double own, double other) { return own - (factor * other); });
        }
    }
    std::vector<double> shares(size);
    for (std::size_t state = 0; state < size; ++state) {
        shares[state] = rows[state][size] / rows[state][state];
    }
    return shares;
}

/// Each state draws among all, itself too. The table rejects the last to the first, which is then a stay.
struct Chain {
    explicit Chain(std::uint32_t seed) {
        Dice dice(seed);
        const std::size_t size = 3 + dice.below(4);
        chances.assign(size, std::vector<double>(size));
        for (std::size_t from = 0; from < size; ++from) {
            std::ranges::generate(chances[from], [&] { return 1 + dice.below(9); });
            body += fmt::format("<state id='S{}'>", from);
            const double total = std::reduce(chances[from].begin(), chances[from].end());
            for (std::size_t to = 0; to < size; ++to) {
                body +=
                    fmt::format("<transition event='updateFSM' fsm:weight='{}' target='S{}'/>", chances[from][to], to);
                chances[from][to] /= total;
            }
            body += "</state>";
        }
        body += fmt::format("<fsm:delegate><fsm:rule from='S{}' to='S0' verdict='reject'/></fsm:delegate>", size - 1);
        refusal = std::exchange(chances.back().front(), 0);
        chances.back().back() += refusal;
    }

    std::string body;
    Matrix chances;
    double refusal = 0;
};

TEST(Simulate, AgreesWithMarkovChainsSolvedExactly) {
    constexpr double ticks = 2e6;
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        const Chain chain(seed);
        const Program program = programOf(scxml(chain.body));
        const analysis::Statistics statistics = analysis::simulate(program, {.ticks = 100'000, .runs = 20});
        const auto [states, transitions, rules] = analysis::tablesOf(program, statistics);
        const std::vector<double> shares = stationary(chain.chances);
        for (StateId state = 0; state < shares.size(); ++state) {
            const double leaving = 1 - chain.chances[state][state];
            EXPECT_NEAR(statistics.shareOf(state), shares[state], 0.002);
            EXPECT_NEAR(states.rows[state].values[2] * leaving, 1, 0.01) << "the mean stay";
            EXPECT_NEAR(states.rows[state].values[3], states.rows[state].values[2] / 10, 0.001)
                << "the same in seconds";
            const std::vector<analysis::Bin> bins = analysis::staysIn(statistics, state);
            const auto twoTicks = static_cast<double>(std::ranges::find(bins, 2U, &analysis::Bin::shortest)->stays);
            EXPECT_NEAR(twoTicks / states.rows[state].values[1], (1 - leaving) * leaving, 0.005);
        }
        EXPECT_NEAR(transitions.rows[1].values[1] / ticks, shares[0] * chain.chances[0][1], 0.002);
        EXPECT_NEAR(rules.rows[0].values[0] / ticks, shares.back() * chain.refusal, 0.002);
        EXPECT_EQ(rules.rows[0].values[3], 1) << "its reject rate";
    }
}

/// What the records of the same runs add up to.
sim::Tally countedFromRecords(const Program& program, sim::Scenario scenario, std::uint32_t runs) {
    sim::Tally tally(program);
    for (; runs > 0; --runs, ++scenario.seed) {
        sim::play(program, scenario, [&](const sim::Record& record, std::string_view) {
            std::ranges::for_each(record.entered, [&](StateId state) { ++tally.states[state].entries; });
            std::ranges::for_each(record.outcomes, [&](const sim::Outcome& each) {
                tally.count(each.transition, each.verdict, each.rule);
            });
            for (StateId state = 0; state < tally.states.size() && record.input.kind == sim::Input::Kind::Tick;
                 ++state) {
                tally.states[state].ticks +=
                    std::ranges::any_of(record.leaves, [&](StateId leaf) { return program.isWithin(leaf, state); })
                        ? 1U
                        : 0U;
            }
        });
    }
    return tally;
}

TEST(Simulate, CountsWhatTheRecordsSayOnAnyNumberOfCores) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Program program = programOf(randomStatechart(dice, Features::Some));
        const sim::Scenario scenario =
            sim::parseScenario(seed % 2 == 0 ? randomScenario(dice, program) : "tick 30", program)
                .value_or(sim::Scenario{});
        const analysis::Statistics one = analysis::simulate(program, {scenario, 0, 5, 1});
        EXPECT_EQ(analysis::asJson(program, analysis::simulate(program, {scenario, 0, 5, 3})),
                  analysis::asJson(program, one));
        const sim::Tally expected = countedFromRecords(program, scenario, 5);
        EXPECT_EQ(one.tally.transitions, expected.transitions);
        EXPECT_TRUE(std::ranges::equal(one.tally.rules, expected.rules, {}, &sim::Tally::Rule::verdicts,
                                       &sim::Tally::Rule::verdicts));
        for (const auto count : {&sim::Tally::State::ticks, &sim::Tally::State::entries}) {
            EXPECT_TRUE(std::ranges::equal(one.tally.states, expected.states, {}, count, count));
        }
    }
}

TEST(Simulate, NamesStayTextAndFailuresAreTold) {
    const Program program =
        programOf(scxml(R"(<state id='=1+"2",'><transition event='updateFSM' target='B'/></state><state id='B'/>)"
                        R"x(<fsm:invariant cond="!In('B')"/>)x"));
    const analysis::Statistics statistics =
        analysis::simulate(program, {.scenario = sim::parseScenario("seed 7", program).value(), .ticks = 5, .runs = 3});
    EXPECT_THAT(analysis::asCsv(program, statistics), testing::HasSubstr(R"(state,"'=1+""2"",",0,3,)"));
    EXPECT_EQ(nlohmann::json::parse(analysis::asJson(program, statistics))["share"],
              (nlohmann::json{{R"(=1+"2",)", 0}, {"B", 1}}));
    EXPECT_EQ(statistics.describeFailures(),
              "3 of 3 runs ended early, the first with seed 7: in B, the invariant !In('B') is false");
}

TEST(Simulate, CanBeCancelled) {
    const Program program = programOf(scxml(Chain(1).body));
    const analysis::Statistics statistics =
        analysis::simulate(program, {.ticks = UINT32_MAX, .runs = UINT32_MAX}, [](double) { return false; });
    EXPECT_TRUE(statistics.wasCancelled && !statistics.firstFailure);
    EXPECT_THAT(analysis::asText(program, statistics), testing::HasSubstr("until it was cancelled"));
}

} // namespace
} // namespace tickfsm::test
