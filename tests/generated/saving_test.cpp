// Time, saves and checksums of an exported machine. The build exports a chart and a later version of it.
#include "oven.hpp"
#include "oven_changed.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <functional>

namespace {

using namespace std::chrono_literals;
using before::Oven;

struct Baker {
    std::string calls;
    std::function<void()> whenLit = [] {};

    template <class State>
    bool switchState(State /*oldState*/, State /*newState*/) {
        return true;
    }
    void light() {
        calls += "light ";
        whenLit();
    }
    void ring(int count) { calls += "ring " + std::to_string(count); }
};

struct Fact {
    std::string kind;
    std::string name;
    std::string text;
    double number;
};

class ExportedOven : public testing::Test {
protected:
    ExportedOven() {
        oven.start(baker);
        oven.send(baker, Oven::Events::bake{6});
        baker.calls.clear();
    }

    [[nodiscard]] std::vector<Fact> saved() const {
        std::vector<Fact> facts;
        oven.save([&](auto& entry) {
            facts.push_back({std::string(entry.kind), std::string(entry.name), std::string(entry.text), entry.number});
        });
        return facts;
    }

    template <class Machine>
    Machine::Status load(Machine& machine, const std::vector<Fact>& facts) {
        auto next = facts.begin();
        const auto read = [&]() -> std::optional<typename Machine::Entry> {
            if (next == facts.end()) {
                return std::nullopt;
            }
            const Fact& fact = *next++;
            return {{fact.kind, fact.name, fact.text, fact.number}};
        };
        return machine.load(read, [&](const Machine::Entry& entry) {
            lost.push_back(std::string(entry.kind) + ' ' + std::string(entry.name));
        });
    }

    Baker baker;
    Oven oven;
    std::vector<std::string> lost;
};

TEST_F(ExportedOven, SleepingUntilEachDeadlineMissesNothing) {
    std::vector<std::chrono::microseconds> sleeps;
    while (const auto deadline = oven.nextDeadline()) {
        sleeps.push_back(*deadline);
        oven.advance(baker, *deadline);
    }
    EXPECT_THAT(sleeps, testing::ElementsAre(1001ms, 1999ms, 7s, 10s));
    EXPECT_EQ(baker.calls, "ring 6");
}

TEST_F(ExportedOven, DurationsOfAnyTypeRoundToTheNearestMicrosecond) {
    oven.updateFSM(baker, std::chrono::duration<double>(1.001)); // Cut off, this is a microsecond short.
    EXPECT_TRUE(oven.isIn(Oven::State::Bright));
    EXPECT_EQ(oven.vars.seconds, 1.001F);
    oven.advance(baker, 1500ns);
    oven.advance(baker, std::chrono::duration<unsigned char, std::ratio<1, 3>>(1));
    EXPECT_EQ(oven.nextDeadline(), 1999ms - 2us - 333'333us);
    EXPECT_EQ(oven.advance(baker, std::chrono::hours::max()), Oven::Status::Ok);
    EXPECT_EQ(baker.calls, "ring 6");
}

TEST_F(ExportedOven, ASaveLoadsIntoAChangedChartWithoutRunningAnAction) {
    oven.advance(baker, 2s);
    oven.vars.heat = 180.5F;
    after::Oven later;
    ASSERT_EQ(load(later, saved()), after::Oven::Status::Ok);
    EXPECT_THAT(lost, testing::ElementsAre("variable heat", "variable mode", "state Bright", "delayed vent"));
    EXPECT_EQ(baker.calls, "");

    using State = after::Oven::State;
    EXPECT_TRUE(later.isIn(State::Dark) && later.isIn(State::Warming) && later.isIn(State::Heating));
    EXPECT_EQ(std::tuple(later.vars.shelves, later.vars.loaves, later.vars.heat), std::tuple(2, 6, 180));
    later.advance(baker, 1s);
    EXPECT_EQ(later.nextDeadline(), 1s) << "the longer timeout counts from the entry that was saved";
    later.advance(baker, 8s);
    EXPECT_EQ(baker.calls, "ring 6");
}

TEST_F(ExportedOven, ATimeoutThatAChangeHasMadeOverdueIsDueAtOnce) {
    after::Oven later;
    oven.advance(baker, 500ms);
    load(later, saved());
    EXPECT_EQ(later.nextDeadline(), 0s);
    later.advance(baker, 100ms);
    EXPECT_TRUE(later.isIn(after::Oven::State::Dark));
    EXPECT_EQ(later.nextDeadline(), 900ms) << "Dark was entered before any time passed";
}

TEST_F(ExportedOven, ASaveThatIsNotWholeChangesNothing) {
    const std::vector<Fact> facts = saved();
    oven.advance(baker, 5s);
    const std::uint64_t checksum = oven.checksum();
    EXPECT_EQ(load(oven, {facts.begin(), facts.end() - 1}), Oven::Status::Misuse);
    EXPECT_EQ(load(oven, {facts.begin() + 1, facts.end()}), Oven::Status::Misuse);
    EXPECT_EQ(load(oven, {}), Oven::Status::Misuse);
    EXPECT_EQ(oven.checksum(), checksum);
}

TEST_F(ExportedOven, ADamagedSaveLoadsAsSomeLegalMachine) {
    const std::vector<Fact> whole = saved();
    for (std::size_t index = 0; index < whole.size(); ++index) {
        for (const Fact& other : whole) {
            for (const double number : {-1e300, 1e300, std::nan("")}) {
                std::vector<Fact> facts = whole;
                facts[index] = {whole[index].kind, other.name, other.name, number};
                ASSERT_EQ(load(oven, facts), Oven::Status::Ok);
                EXPECT_NE(oven.isIn(Oven::State::Off), oven.isIn(Oven::State::Element) && oven.isIn(Oven::State::Lamp));
                EXPECT_EQ(oven.updateFSM(baker, 1min), Oven::Status::Ok);
            }
        }
    }
}

TEST_F(ExportedOven, NothingIsSavedOrLoadedInTheMiddleOfAnInput) {
    const std::vector<Fact> facts = saved();
    baker.whenLit = [&] {
        EXPECT_TRUE(saved().empty());
        EXPECT_EQ(load(oven, facts), Oven::Status::Misuse);
    };
    oven.force(baker, Oven::State::On);
    EXPECT_EQ(baker.calls, "light ");
}

TEST_F(ExportedOven, TheChecksumSeesEachFactAndNoPadding) {
    alignas(Oven) std::array<unsigned char, sizeof(Oven)> dirty{};
    dirty.fill(0xA5);
    Oven& twin = *new (dirty.data()) Oven;
    twin.start(baker);
    twin.send(baker, Oven::Events::bake{6});
    EXPECT_NE(std::memcmp(dirty.data(), static_cast<const void*>(&oven), dirty.size()), 0);
    EXPECT_EQ(twin.checksum(), oven.checksum());

    const std::vector<Fact> whole = saved();
    for (std::size_t index = 0; index < whole.size(); ++index) {
        if (std::vector<Fact> facts = whole; facts[index].number > 0 || facts[index].kind == "begin") {
            facts[index].number += 1;
            load(twin, facts);
            EXPECT_NE(twin.checksum(), oven.checksum()) << whole[index].kind << ' ' << whole[index].name;
        }
    }
}

} // namespace
