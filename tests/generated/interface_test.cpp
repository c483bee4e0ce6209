// What an exported header promises beyond its trace. The build exports these two charts.
#include "door.hpp"
#include "figure_ai.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstring>
#include <functional>

namespace {

using namespace std::chrono_literals;
using Status = Door::Status;
using State = Door::State;
using Event = Door::Event;

static_assert(std::is_trivially_copyable_v<Door> && std::is_trivially_copyable_v<FigureAI>);
static_assert(sizeof(FigureAI) <= 4, "a chart pays only for what it uses");
static_assert(Door::change(State::Open, State::Closed) != Door::change(State::Closed, State::Open));
static_assert(Door::within(State::Open, State::Open) && !Door::within(State::Open, State::Closed));
static_assert(std::string_view(Door::name(Event::pull)) == "pull");

struct Porter : Door::AcceptAll {
    std::function<void()> whenOpened = [] {};

    void opened() const { whenOpened(); }
};

class ExportedDoor : public testing::Test {
protected:
    ExportedDoor() { door.start(porter); }

    Porter porter;
    Door door;
};

TEST_F(ExportedDoor, MisuseChangesNothing) {
    Door unstarted;
    EXPECT_EQ(unstarted.send(porter, Event::push), Status::Misuse);
    EXPECT_EQ(unstarted.updateFSM(porter), Status::Misuse);
    EXPECT_FALSE(unstarted.isIn(State::Closed));

    EXPECT_EQ(door.start(porter), Status::Misuse);
    EXPECT_EQ(door.updateFSM(porter, -1ms), Status::Misuse);
    EXPECT_EQ(door.updateFSM(porter, std::chrono::duration<float>(NAN)), Status::Misuse);
    EXPECT_EQ(door.advance(porter, std::chrono::duration<double>(NAN)), Status::Misuse);
    EXPECT_EQ(door.updateFSM(porter, 16.6ms), Status::Ok);

    Status inside = Status::Ok;
    porter.whenOpened = [&] { inside = door.force(porter, State::Broken); };
    EXPECT_EQ(door.send(porter, Event::push), Status::Ok);
    EXPECT_EQ(inside, Status::Misuse);
    EXPECT_EQ(door.state(), State::Open);
}

TEST_F(ExportedDoor, EventsSentFromInsideTheDelegateWaitTheirTurn) {
    porter.whenOpened = [&] {
        door.send(porter, Event::pull);
        door.send(porter, Event::kick);
        EXPECT_EQ(door.state(), State::Open);
    };
    EXPECT_EQ(door.send(porter, Event::push), Status::Ok);
    EXPECT_TRUE(door.done());
    EXPECT_FALSE(door.nextDeadline());
}

TEST_F(ExportedDoor, FaultsEndTheInputAndEmptyTheQueue) {
    porter.whenOpened = [&] {
        for (int sent = 0; sent < 4; ++sent) {
            door.send(porter, Event::pull);
        }
    };
    EXPECT_EQ(door.send(porter, Event::push), Status::QueueFull);
    EXPECT_EQ(door.advance(porter, 0s), Status::Ok);
    EXPECT_EQ(door.state(), State::Open);

    porter.whenOpened = [&] { door.send(porter, Event::push); };
    EXPECT_EQ(door.send(porter, Event::push), Status::Loop);
    EXPECT_EQ(door.send(porter, Event::pull), Status::Ok);
    EXPECT_EQ(door.state(), State::Closed);
}

TEST_F(ExportedDoor, ItsBytesAreASnapshot) {
    door.send(porter, Event::push);
    std::array<unsigned char, sizeof(Door)> saved{};
    std::memcpy(saved.data(), &door, sizeof door);
    door.force(porter, State::Broken);
    std::memcpy(&door, saved.data(), sizeof door);
    door.send(porter, Event::pull);
    EXPECT_EQ(door.state(), State::Closed);
}

} // namespace
