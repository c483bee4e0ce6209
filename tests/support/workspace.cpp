#include "tests/support/workspace.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <random>
#include <stdexcept>

namespace tickfsm::test {
namespace {

namespace fs = std::filesystem;

std::string quoted(const fs::path& path) {
    return '\'' + replaceAll(toUtf8(path), "'", "'\\''") + '\'';
}

} // namespace

std::string contentsOf(const fs::path& file) {
    Result<std::string> bytes = readFile(file);
    if (!bytes) {
        throw std::runtime_error(describe(toUtf8(file), bytes.error()));
    }
    return std::move(*bytes);
}

fs::path inSource(std::string_view relative) {
    return fs::path(SOURCE_DIR) / relative;
}

Workspace::Workspace()
    : folder_(fs::temp_directory_path() / fmt::format("tickfsm-test-{:08x}", std::random_device{}())) {
    fs::create_directories(folder_ / "work");
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void Workspace::write(std::string_view name, std::string_view bytes) const {
    fs::create_directories((*this / name).parent_path());
    writeFile(*this / name, bytes).map_error([](const Diagnostic& error) { throw std::runtime_error(error.message); });
}

Workspace::Outcome Workspace::run(std::string_view command) const {
    const fs::path build = BUILD_DIR;
    write("../script", fmt::format("PATH={}:{}:$PATH\ncd work\n{}\n", quoted(build / "bin"),
                                   quoted(build / "resources/examples"), command));
    const std::string line =
        fmt::format("cd {} && sh script </dev/null >out 2>errors; echo $? >status", quoted(folder_));
    if (std::system(line.c_str()) != 0) { // NOLINT(bugprone-command-processor): running commands is the job.
        throw std::runtime_error("cannot run a shell");
    }
    return {std::stoi(read("../status")), read("../out"), read("../errors")};
}

} // namespace tickfsm::test
