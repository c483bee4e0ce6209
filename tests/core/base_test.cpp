#include "core/base/files.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Durations, RoundToTheNearestMicrosecond) {
    EXPECT_EQ(parseDuration("1.001s"), Duration(1'001'000));
    EXPECT_EQ(parseDuration(" .5s "), Duration(500'000));
    EXPECT_EQ(parseDuration("0.0016ms"), Duration(2));
    EXPECT_EQ(parseDuration("2m"), Duration(120'000'000));
    EXPECT_EQ(parseDuration("2min"), Duration(120'000'000));
    EXPECT_EQ(parseDuration("1h"), Duration(3'600'000'000));
    for (const char* bad : {"", "5", "s", "-1s", "1,5s", "1.2.3s", "1e3s", "nans", "99999999h"}) {
        EXPECT_FALSE(parseDuration(bad)) << bad;
    }
    EXPECT_EQ(formatSeconds(Duration(0)), "0.0 s");
    EXPECT_EQ(formatSeconds(Duration(10'016'000)), "10.016 s");
}

TEST(Text, SuggestsOnlyLikelySlips) {
    const std::vector<std::string_view> names{"Sitting", "Standing", "On"};
    EXPECT_EQ(closestName("Siting", names), "Sitting");
    EXPECT_EQ(closestName("stnading", names), "Standing");
    EXPECT_EQ(closestName("on", names), "On");
    EXPECT_EQ(closestName("Up", names), "");
    EXPECT_EQ(closestName("Running", names), "");
}

TEST(Text, CannotSteerATerminal) {
    EXPECT_EQ(printable("a\x1b[2Jb\nc\xC2\x9B"
                        "d é"),
              "a [2Jb c d é");
}

TEST(Files, WritingKeepsPermissionsAndLinks) {
    const Workspace work;
    work.write("real/a", "old");
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(work / "real/a", permissions);
    fs::create_symlink("real/a", work / "link");

    ASSERT_TRUE(writeFile(work / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(work / "link"));
    EXPECT_EQ(work.read("real/a"), "new");
    EXPECT_EQ(fs::status(work / "real/a").permissions(), permissions);
    EXPECT_EQ(work.run("ls -A real").out, "a\n");
}

TEST(Files, WritingRefusesWhatIsNotAFile) {
    const Workspace work;
    ASSERT_EQ(work.run("mkfifo pipe && ln -s loop loop").status, 0);
    EXPECT_FALSE(writeFile(work / "pipe", "x"));
    EXPECT_TRUE(fs::is_fifo(work / "pipe"));
    EXPECT_FALSE(writeFile(work / "loop", "x"));
    EXPECT_THAT(writeFile(work / "gone/a", "x").error().message, HasSubstr("No such file or directory"));
}

} // namespace
} // namespace tickfsm::test
