// Runs the manual. A block whose fence says `title=NAME` is written to that file. In a `console` block, each line that
// starts with `$ ` is run, and must print the lines that follow it.
#include "core/base/text.hpp"
#include "tests/support/workspace.hpp"

#include <gtest/gtest.h>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;

std::size_t runConsole(const Workspace& work, std::string_view block) {
    std::size_t commands = 0;
    for (; block.starts_with("$ "); ++commands) {
        const std::string command(takeLine(block).substr(2));
        std::string expected;
        while (!block.empty() && !block.starts_with("$ ")) {
            expected.append(takeLine(block)) += '\n';
        }
        EXPECT_EQ(work.run("{ " + command + "; } 2>&1").out, expected) << command;
    }
    return commands;
}

std::size_t runPage(const fs::path& page) {
    const Workspace work;
    fs::create_directory_symlink(BUILD_DIR, work / "build");
    fs::create_directory_symlink(inSource("resources"), work / "resources");
    fs::create_directory_symlink(inSource("core"), work / "core");
    const std::string text = contentsOf(page);
    if (text.find("tickfsm.git") != std::string::npos) {
        const std::string committing =
            "git init -q -b main --bare tickfsm.git && export GIT_DIR=$PWD/tickfsm.git && cd '" SOURCE_DIR "' && "
            "git --work-tree=. add -A && git --work-tree=. -c user.name=Test -c user.email= commit -qm Sources";
        EXPECT_EQ(work.run(committing).errors, "");
    }
    std::size_t commands = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view fence = takeLine(rest);
        if (!fence.starts_with("```")) {
            continue;
        }
        const std::string_view block = rest.substr(0, rest.find("```"));
        rest.remove_prefix(block.size());
        takeLine(rest);
        if (const std::size_t title = fence.find("title="); title != std::string_view::npos) {
            work.write(fence.substr(title + 6), block);
        } else if (fence == "```console") {
            commands += runConsole(work, block);
        }
    }
    return commands;
}

TEST(Manual, ItsExamplesPrintWhatItShows) {
    std::size_t commands = runPage(inSource("README.md"));
    for (const fs::directory_entry& page : fs::directory_iterator(inSource("docs"))) {
        commands += page.path().extension() == ".md" ? runPage(page.path()) : 0;
    }
    EXPECT_GT(commands, 45U);
}

} // namespace
} // namespace tickfsm::test
