#include <tickfsm/state_machine.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <set>
#include <string>

namespace {

using tickfsm::change;
using tickfsm::StateMachine;
using tickfsm::Verdict;

enum class Light : std::int8_t { Off = -1, Red, Green, Amber };

constexpr Light getNextState(Light light) {
    return light == Light::Red ? Light::Green : Light::Amber;
}

template <class Answer>
struct Answering {
    Answer answer;
    int asked = 0;

    constexpr Answer switchState(Light /*from*/, Light /*to*/) {
        ++asked;
        return answer;
    }
};

template <class Answer>
constexpr tickfsm::Decision<Light> fromRed(Answer answer) {
    Answering<Answer> delegate{answer};
    StateMachine machine{Light::Red, &delegate};
    tickfsm::Decision<Light> decision = machine.updateFSM();
    decision.to = decision.to == machine.state() ? decision.to : Light::Off;
    return decision;
}

static_assert(fromRed(true).to == Light::Green, "a machine runs at compile time");

TEST(Machine, TurnsEachAnswerIntoItsVerdict) {
    const auto outcome = [](auto answer) { return std::pair{fromRed(answer).verdict, fromRed(answer).to}; };
    EXPECT_EQ(outcome(true), std::pair(Verdict::Accept, Light::Green));
    EXPECT_EQ(outcome(false), std::pair(Verdict::Reject, Light::Red));
    EXPECT_EQ(outcome(Light::Green), std::pair(Verdict::Accept, Light::Green));
    EXPECT_EQ(outcome(Light::Red), std::pair(Verdict::Reject, Light::Red));
    EXPECT_EQ(outcome(Light::Amber), std::pair(Verdict::Redirect, Light::Amber));
    EXPECT_EQ(fromRed(false).from, Light::Red);
    EXPECT_EQ(fromRed(false).proposed, Light::Green);
}

TEST(Machine, DoesNotAskAboutTheStateItIsIn) {
    Answering<bool> delegate{true};
    StateMachine machine{Light::Amber, &delegate};
    EXPECT_EQ(machine.updateFSM().verdict, Verdict::Unchanged);
    EXPECT_EQ(delegate.asked, 0);
}

TEST(Machine, NeverChangesWithoutADelegate) {
    Answering<bool> delegate{true};
    StateMachine machine{Light::Red, &delegate};
    machine.setDelegate(nullptr);
    EXPECT_EQ(machine.updateFSM().verdict, Verdict::Reject);
    EXPECT_EQ(machine.state(), Light::Red);
    machine.setDelegate(&delegate);
    EXPECT_EQ(machine.updateFSM().to, Light::Green);
}

TEST(Machine, PrefersTheDelegatesOwnProposal) {
    struct Proposing : Answering<bool> {
        static Light getNextState(Light /*light*/) { return Light::Off; }
    } delegate{{true}};
    StateMachine machine{Light::Red, &delegate};
    EXPECT_EQ(machine.updateFSM().to, Light::Off);
    machine.setDelegate(nullptr);
    EXPECT_EQ(machine.updateFSM().verdict, Verdict::Unchanged);
}

struct Speller {
    static bool switchState(const std::string& /*from*/, const std::string& to) { return to.size() < 3; }
    static bool switchState(int /*from*/, int to) { return to != 7; }
};

std::string getNextState(const std::string& word) {
    return word + 'a';
}

int getNextState(int number) {
    return number + 1;
}

TEST(Machine, TakesAnyCopyableStateWithEquality) {
    Speller speller;
    StateMachine<std::string, Speller> words{"b", &speller};
    EXPECT_EQ(words.updateFSM().to, "ba");
    EXPECT_EQ(words.updateFSM().to, "ba");

    StateMachine numbers{5, &speller};
    EXPECT_EQ(numbers.updateFSM().to, 6) << "true is a verdict, not the state 1";
    EXPECT_EQ(numbers.updateFSM().to, 6);
}

template <class Underlying>
void expectDistinctChanges() {
    enum class Wide : Underlying {};
    using Limits = std::numeric_limits<Underlying>;
    const std::set<Underlying> values{Limits::min(), 0, 1, Limits::max() / 2, (Limits::max() / 2) + 1, Limits::max()};
    std::set<decltype(change(Wide{}, Wide{}))> changes;
    for (const Underlying from : values) {
        for (const Underlying to : values) {
            changes.insert(change(Wide{from}, Wide{to}));
        }
    }
    EXPECT_EQ(changes.size(), values.size() * values.size());
}

TEST(Machine, DifferentPairsNeverCollide) {
    expectDistinctChanges<std::int8_t>();
    expectDistinctChanges<std::uint16_t>();
    expectDistinctChanges<std::int32_t>();
    expectDistinctChanges<std::int64_t>();
    expectDistinctChanges<std::uint64_t>();
}

} // namespace
