#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tickfsm::test {

/// Throws if it cannot be read.
std::string contentsOf(const std::filesystem::path& file);
std::filesystem::path inSource(std::string_view relative);

/// A temporary folder in which to write files and run commands. The built programs are on the path.
class Workspace {
public:
    struct Outcome {
        int status = 0;
        std::string out;
        std::string errors;
    };

    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return folder_ / "work" / name; }
    void write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::string read(std::string_view name) const { return contentsOf(*this / name); }

    /// Through a POSIX shell.
    [[nodiscard]] Outcome run(std::string_view command) const;

private:
    std::filesystem::path folder_;
};

} // namespace tickfsm::test
