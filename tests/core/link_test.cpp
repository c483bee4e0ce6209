// The program's end of the live link, against an editor that is slow, gone or wrong.
#include "figure_ai.hpp"

#include "core/live/connection.hpp"
#include "tests/support/random_chart.hpp"
#include "tests/support/recordings.hpp"
#include "tests/support/workspace.hpp"

#include <tickfsm/live.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;
using live::platform::Socket;
using live::wire::Kind;
using live::wire::Writer;

struct Figure : FigureAI::AcceptAll {
    static void makeFigureStandUp() {}
    static void makeFigureSitDown() {}
};

/// It is for what the link's thread brings about, so its limit is generous.
bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 60'000 && !holds(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return holds();
}

class LiveLink : public testing::Test {
protected:
    LiveLink() { setenv("XDG_RUNTIME_DIR", (work / "").c_str(), 1); }

    static bool isDroppedAfter(std::string_view bytes) {
        const Socket editor = Socket::connectedTo(live::findPrograms().at(0));
        EXPECT_EQ(editor.write(bytes), bytes.size());
        std::array<char, 4096> received{};
        return eventually([&] { return !editor.read(received.data(), received.size()); });
    }

    /// Whether an editor that connects now is served.
    static bool serves() {
        live::Connection editor(live::findPrograms().at(0));
        return eventually([&] { return editor.poll([](const live::Message&) {}), !editor.machines().empty(); });
    }

    Workspace work;
    Figure figure;
};

TEST_F(LiveLink, OnlyItsUserCanReachIt) {
    {
        const live::Link link("Game");
        ASSERT_TRUE(link.works());
        const fs::path socket = live::findPrograms().at(0);
        EXPECT_TRUE(fs::is_socket(socket));
        EXPECT_EQ(fs::status(socket.parent_path()).permissions(), fs::perms::owner_all);
    }
    EXPECT_TRUE(live::findPrograms().empty());

    const fs::path folder = live::platform::privateFolder();
    fs::permissions(folder, fs::perms::others_exec, fs::perm_options::add);
    const live::Link link("Game");
    EXPECT_FALSE(link.works());
    live::Watched<FigureAI> machine(link, "figure");
    machine.start(figure);
    EXPECT_EQ(machine.updateFSM(figure), FigureAI::Status::Ok);

    fs::remove(folder);
    fs::create_directory_symlink(work / "", folder);
    EXPECT_FALSE(live::Link("Game").works());
}

TEST_F(LiveLink, ABadMessageEndsOnlyItsConnection) {
    const live::Link link("Game");
    live::Watched<FigureAI> machine(link, "figure");
    machine.start(figure);
    const auto command = [](Kind kind, std::string_view body = {}) {
        Writer out;
        out.greeting().begin(kind, 1).raw(body).end();
        return std::string(out.bytes());
    };
    std::string flood = command(Kind::Watch);
    for (int count = 0; count < 300; ++count) {
        flood += command(Kind::Watch).substr(16);
    }
    for (const std::string& bytes :
         {std::string("GET / HTTP/1.1\r\n"), std::string(Writer().raw(live::wire::magic).put(2U).bytes()),
          std::string(Writer().greeting().put(70'000U).bytes()), command(Kind::Chart), command(Kind::Watch, "more"),
          command(Kind::Hold), flood}) {
        EXPECT_TRUE(isDroppedAfter(bytes));
        EXPECT_TRUE(serves());
    }
    EXPECT_EQ(machine.updateFSM(figure), FigureAI::Status::Ok);
    EXPECT_EQ(machine.state(), FigureAI::State::Standing) << "without Control::Allowed, nothing holds it";
}

TEST_F(LiveLink, TheEditorSaysWhatToUpdateAndDropsAProgramThatTalksNonsense) {
    const std::string path = live::platform::privateFolder() + "/1.link";
    const Socket listener = Socket::listeningAt(path);
    const auto problemAfter = [&](const Writer& said) {
        live::Connection editor(path);
        const Socket program = listener.accept();
        EXPECT_TRUE(program.write(said.bytes()));
        eventually([&] { return editor.poll([](const live::Message&) {}), !editor.isOpen(); });
        return editor.problem();
    };
    EXPECT_THAT(problemAfter(Writer().raw(live::wire::magic).put(2U)), testing::EndsWith("update TickFSM"));
    EXPECT_THAT(problemAfter(Writer().raw(live::wire::magic).put(0U)),
                testing::EndsWith("with this TickFSM's live.hpp"));
    EXPECT_EQ(problemAfter(Writer().greeting().put(0xFFFFFFFFU)), "record 1 has an impossible length");
    EXPECT_EQ(problemAfter(Writer().greeting().put(5U, Kind::Program, 0U)), "record 1 is malformed");
}

TEST_F(LiveLink, MachinesOnManyThreadsAreRecordedWithNothingLost) {
    constexpr std::size_t ticks = 100'000; // More than the buffer holds, between them.
    {
        const live::Link link("Game", live::RecordTo{work / "game.tickrec"});
        std::vector<std::jthread> threads;
        while (threads.size() < 4) {
            threads.emplace_back([&link] {
                Figure own;
                live::Watched<FigureAI> machine(link, "figure");
                machine.start(own);
                for (std::size_t tick = 0; tick < ticks; ++tick) {
                    machine.updateFSM(own);
                }
            });
        }
    }
    const Replayed replayed = replayRecording(work.read("game.tickrec"));
    EXPECT_EQ(replayed.flaw, "");
    EXPECT_EQ(replayed.inputs, 4 * (ticks + 1));
    EXPECT_FALSE(live::Link("Game", live::RecordTo{"/dev/full"}).works());
    EXPECT_FALSE(live::Link("Game", live::RecordTo{work / "no/such.tickrec"}).works());
}

TEST_F(LiveLink, TheRecordingOfVersionOneIsReadWholeAndAnyPartOfItWithoutHarm) {
    const std::string whole = contentsOf(inSource("tests/cases/demo_game.tickrec"));
    EXPECT_EQ(replayRecording(whole).flaw, "");
    EXPECT_EQ(replayRecording(whole).inputs, 615U);
    Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        std::string damaged = whole.substr(0, whole.size() - dice.below(whole.size() / 2));
        EXPECT_EQ(replayRecording(damaged).flaw, "");
        damaged[damaged.size() - 1 - dice.below(damaged.size())] = static_cast<char>(dice.below(256));
        EXPECT_LE(replayRecording(damaged, 1'000'000).inputs, 615U);
    }
}

TEST_F(LiveLink, CompiledOutItLeavesNothing) {
    const std::string compile = fmt::format("tickfsm-cli export {0}/guard.scxml -o guard.hpp --crowd && tickfsm-cli "
                                            "export {0}/lively_figure.scxml -o lively_figure.hpp && "
                                            "g++ -std=c++17 -O1 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror "
                                            "-DTICKFSM_LIVE=0 -I. -I{1}/watch/include -I{1}/machine/include "
                                            "{0}/demo_game.cpp && ./a.out --fast --frames 500 && ! nm -C a.out | grep "
                                            "-E 'socket|thread|::Live' && ! grep -c scxml a.out",
                                            inSource("resources/examples").string(), inSource("core").string());
    const Workspace::Outcome outcome = work.run(compile);
    EXPECT_EQ(outcome.status, 0) << outcome.errors << outcome.out;
    EXPECT_EQ(outcome.out, work.run(BUILD_DIR "/resources/examples/demo_game --fast --frames 500").out + "0\n");
}

} // namespace
} // namespace tickfsm::test
