#include "core/base/text.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view door =
    "@startuml\r\n' Shut at first\r\n[*] --> Shut\r\nShut --> Open : pull hard [weight < 9] / creak()\r\nOpen --> Shut "
    ": Shut\r\n"
    "state Open {\r\n[*] --> Wide\r\nWide --> [*] : blow\r\n}\r\nOpen --> Shut\r\n@enduml\r\n";

class DiagramCommands : public testing::Test {
protected:
    void SetUp() override { work.write("door.puml", door); }

    Workspace work;
};

TEST_F(DiagramCommands, EveryCommandTakesADiagram) {
    work.write("door.scenario", "send pull_hard\nexpect Wide\nsend blow\nexpect Shut\n");
    for (const char* command :
         {"run door.puml --script door.scenario", "test door.puml", "export door.puml -o door.hpp",
          "export door.puml -o door.scxml", "layout door.puml -o door.scxml", "layout door.puml -o door.scxml",
          "test door.scxml", "export door.puml -o door.mmd", "test door.mmd"}) {
        const Workspace::Outcome outcome = work.run(std::string("tickfsm-cli ") + command);
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_EQ(outcome.errors, "") << command;
    }
    EXPECT_THAT(work.read("door.scxml"), HasSubstr("geometry="));
    EXPECT_EQ(work.read("door.puml"), door);
}

TEST_F(DiagramCommands, TheDiagramIsNeverReplaced) {
    std::filesystem::create_symlink("door.puml", work / "link.scxml");
    for (const char* command :
         {"export door.puml -o door.puml", "export 'door.puml#1' -o ./door.puml", "export door.puml -o link.scxml",
          "layout door.puml -o door.puml", "layout door.puml -o link.scxml"}) {
        EXPECT_EQ(work.run(std::string("tickfsm-cli ") + command + " --force").status, 2) << command;
        EXPECT_EQ(work.read("door.puml"), door);
    }
}

TEST_F(DiagramCommands, ExportReplacesOnlyItsOwnFiles) {
    work.write("other.mmd", "stateDiagram\nA --> B");
    for (const std::string name : {"out.puml", "out.mmd", "out.dot"}) {
        work.write(name, "mine");
        const Workspace::Outcome refused = work.run("tickfsm-cli export door.puml -o " + name);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.errors, HasSubstr("did not generate"));
        EXPECT_EQ(work.read(name), "mine");
        EXPECT_EQ(work.run("tickfsm-cli export other.mmd --force -o " + name).status, 0);
        EXPECT_EQ(work.run("tickfsm-cli export door.puml -o " + name).status, 0);
        EXPECT_THAT(work.read(name), HasSubstr("creak()"));
        const auto longAgo = std::filesystem::last_write_time(work / name) - std::chrono::hours(1);
        std::filesystem::last_write_time(work / name, longAgo);
        EXPECT_EQ(work.run("tickfsm-cli export door.puml -o " + name).status, 0);
        EXPECT_TRUE(std::filesystem::last_write_time(work / name) == longAgo);
    }
}

TEST_F(DiagramCommands, RenameChangesTheDiagramsOwnText) {
    EXPECT_EQ(work.run("tickfsm-cli rename door.puml Open Ajar && tickfsm-cli rename door.puml weight mass").status, 0);
    std::string expected = replaceAll(replaceAll(door, "Open", "Ajar"), "weight", "mass");
    EXPECT_EQ(work.read("door.puml"), expected);
    EXPECT_EQ(work.run("tickfsm-cli rename door.puml Shut push --kind event").status, 0);
    expected = replaceAll(expected, ": Shut", ": push");
    EXPECT_EQ(work.read("door.puml"), expected);
    for (const char* names : {"pull_hard pull", "Ajar_End Done", "Wide a-b"}) {
        const Workspace::Outcome refused = work.run(std::string("tickfsm-cli rename door.puml ") + names);
        EXPECT_EQ(refused.status, 2) << names;
        EXPECT_THAT(refused.errors, HasSubstr("left as it is"));
        EXPECT_EQ(work.read("door.puml"), expected);
    }
}

TEST_F(DiagramCommands, ANumberChoosesAmongTheDiagramsOfAFile) {
    work.write("notes.md", "A\n```mermaid\nstateDiagram\nA\n```\n```mermaid\nstateDiagram\nA --> B\n```\nA\n");
    EXPECT_THAT(work.run("tickfsm-cli run notes.md").errors,
                HasSubstr("notes.md:6:1: warning: only the first state diagram is read: for this one, add #2"));
    EXPECT_EQ(work.run("tickfsm-cli rename 'notes.md#2' A C").status, 0);
    EXPECT_EQ(work.read("notes.md"),
              "A\n```mermaid\nstateDiagram\nA\n```\n```mermaid\nstateDiagram\nC --> B\n```\nA\n");
    EXPECT_THAT(work.run("tickfsm-cli run 'notes.md#2' --ticks 1").out, HasSubstr("C → B"));
}

} // namespace
} // namespace tickfsm::test
