// Properties of the interpreter, on random charts that use everything.
#include "core/model/edits.hpp"
#include "core/sim/interpreter.hpp"
#include "core/sim/json_trace.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"
#include "tests/support/workspace.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>

namespace {

/// Of this thread: other tests in this program allocate on several at once.
std::size_t& allocations() {
    thread_local std::size_t count = 0;
    return count;
}

} // namespace

// NOLINTBEGIN(misc-new-delete-overloads, readability-inconsistent-declaration-parameter-name): the array forms call
// these.
void* operator new(std::size_t size) {
    ++allocations();
    return std::malloc(size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-new-delete-overloads, readability-inconsistent-declaration-parameter-name)

namespace tickfsm::test {
namespace {

using compiler::Program;
using sim::Interpreter;

constexpr std::uint32_t charts = 300;

/// A random chart, and the inputs of a random scenario, which go on after a fault.
struct Sample {
    explicit Sample(std::uint32_t seed)
        : dice(seed), program(programOf(randomStatechart(dice))), text(randomScenario(dice, program)), json(program) {
        const sim::Scenario scenario = sim::parseScenario(text, program).value();
        for (const sim::Scenario::Line& line : scenario.lines) {
            if (const auto* give = std::get_if<sim::Scenario::Give>(&line.command)) {
                inputs.push_back(give->input);
            }
        }
        host = [this](StateId from, StateId leaf) -> sim::Answer {
            const StateId other = ((from * 7) + leaf) % nextId(program.states);
            return other % 3 == 0 && !program.states[other].isHistory() ? sim::Answer{other}
                                                                        : sim::Answer{other % 5 != 1};
        };
    }

    std::string apply(Interpreter& interpreter, const sim::Input& input, const sim::Host& answering) {
        interpreter.apply(input, answering, &record);
        std::string line;
        json.append(line, record);
        return line;
    }

    Dice dice;
    Program program;
    std::string text;
    sim::JsonTrace json;
    std::vector<sim::Input> inputs{{}};
    sim::Host host;
    sim::Record record;
};

TEST(RandomRuns, TheConfigurationIsAlwaysLegalAndEveryFeatureIsReached) {
    std::string all;
    std::size_t together = 0;
    std::size_t remembered = 0;
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        Sample sample(seed);
        Interpreter interpreter(sample.program);
        std::vector<int> balance(sample.program.states.size());
        for (const sim::Input& input : sample.inputs) {
            all += sample.apply(interpreter, input, sample.host).substr(0, 2000);
            const sim::Record& record = sample.record;
            ASSERT_TRUE(isLegal(sample.program, record.leaves)) << "seed " << seed;
            std::ranges::for_each(record.entered, [&](StateId state) { ++balance[state]; });
            std::ranges::for_each(record.exited, [&](StateId state) { --balance[state]; });
            for (StateId state = 0; state < balance.size(); ++state) {
                ASSERT_EQ(balance[state], interpreter.isActive(state) ? 1 : 0)
                    << "entries and exits alternate, seed " << seed;
            }
            together += record.outcomes.size() > record.microsteps.size() ? 1U : 0U;
            all += record.fault == sim::Fault::Loop ? "fault loop" : "";
        }
        remembered += static_cast<std::size_t>(
            std::ranges::count_if(interpreter.snapshot().memories, [](auto& each) { return each.size() > 1; }));
    }
    for (const char* reached : {R"("verdict":"redirect","by":"table")", R"("verdict":"redirect","by":"host")",
                                R"("verdict":"reject","by":"table")", R"("by":"conflict")", R"("done":true)",
                                R"("logs")", "queue-full", "fault loop", "null"}) {
        EXPECT_NE(all.find(reached), std::string::npos) << reached;
    }
    EXPECT_GT(together, 100U);
    EXPECT_GT(remembered, 10U);
}

TEST(RandomRuns, TheSameScenarioGivesTheSameTrace) {
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        const Sample one(seed);
        const Sample other(seed);
        ASSERT_EQ(traceOf(one.program, one.text), traceOf(other.program, other.text)) << "seed " << seed;
    }
}

TEST(RandomRuns, ASnapshotContinuesIdenticallyAlsoInARecompiledChart) {
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        Sample sample(seed);
        const Program recompiled = compiler::compile(sample.program.structure).value();
        Interpreter running(sample.program, seed);
        for (const sim::Input& input : sample.inputs) {
            Interpreter restored(sample.program, running.snapshot());
            Interpreter carried(recompiled, sim::carryOver(running.snapshot(), sample.program, recompiled));
            const std::string line = sample.apply(running, input, sample.host);
            ASSERT_EQ(sample.apply(restored, input, sample.host), line) << "seed " << seed;
            ASSERT_EQ(sample.apply(carried, input, sample.host), line) << "seed " << seed;
        }
    }
}

TEST(RandomRuns, ObservingChangesNothing) {
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        Sample sample(seed);
        Interpreter observed(sample.program);
        Interpreter unobserved(sample.program);
        for (const sim::Input& input : sample.inputs) {
            sample.apply(observed, input, [](StateId, StateId) { return true; });
            ASSERT_EQ(unobserved.apply(input), sample.record.fault) << "seed " << seed;
            ASSERT_EQ(unobserved.snapshot().leaves, sample.record.leaves) << "seed " << seed;
        }
        const sim::Input tick = sim::Input::tick(Duration(1'000'000));
        ASSERT_EQ(sample.apply(unobserved, tick, {}), sample.apply(observed, tick, {})) << "seed " << seed;
    }
}

TEST(RandomRuns, RemovingAStateFromARunningChartLeavesItLegal) {
    std::size_t carried = 0;
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        Sample sample(seed);
        Interpreter running(sample.program);
        std::ranges::for_each(sample.inputs, [&](const sim::Input& input) { running.apply(input); });
        const model::Structure& structure = *sample.program.structure;
        const model::Chart edited =
            model::remove(structure, {structure.keyOf(sample.dice.pick(running.snapshot().leaves))});
        const auto program =
            compiler::compile(std::make_shared<const model::Structure>(edited), compiler::Unsupported::Stub);
        if (const sim::Snapshot snapshot =
                program ? sim::carryOver(running.snapshot(), sample.program, *program) : sim::Snapshot{};
            !snapshot.leaves.empty()) {
            ASSERT_TRUE(isLegal(*program, snapshot.leaves)) << "seed " << seed;
            Interpreter after(*program, snapshot);
            after.apply(sim::Input::tick(Duration(1'000'000)));
            ASSERT_TRUE(isLegal(*program, after.snapshot().leaves)) << "seed " << seed;
            ++carried;
        }
    }
    EXPECT_GT(carried, charts / 4);
}

TEST(LongRuns, AllocateNothingOnceTheyAreWarm) {
    for (const char* example : {"figure_ai", "lively_figure", "guard", "uplink"}) {
        const Program program =
            programOf(contentsOf(inSource(std::string("resources/examples/") + example + ".scxml")));
        Interpreter interpreter(program);
        sim::Record record;
        const auto run = [&] {
            Dice dice(1);
            for (int step = 0; step < 2000; ++step) {
                interpreter.apply(randomInput(dice, program), {}, step % 2 == 0 ? &record : nullptr);
            }
        };
        interpreter.apply({});
        run();
        run();
        const std::size_t before = allocations();
        run();
        EXPECT_EQ(allocations(), before) << example;
    }
}

} // namespace
} // namespace tickfsm::test
