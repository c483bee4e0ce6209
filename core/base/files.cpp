#include "core/base/files.hpp"

#include "core/base/limits.hpp"
#include "core/base/platform.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <system_error>

namespace tickfsm {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

tl::unexpected<Diagnostic> cannot(std::string_view verb, std::error_code error) {
    return failure(fmt::format("cannot {} the file: {}", verb, error.message()));
}

/// Unlike `fs::canonical`, this follows a link to a file that does not exist yet.
fs::path followLinks(fs::path path) {
    constexpr int longestChain = 40;
    std::error_code ignored;
    for (int link = 0; link < longestChain && fs::is_symlink(path, ignored); ++link) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

std::error_code writeNewFile(const fs::path& path, std::string_view bytes, const fs::file_status& original) {
    const File file{platform::openFile(path, "wbx")};
    if (!file) {
        return lastError();
    }
    std::error_code error;
    if (fs::exists(original)) {
        fs::permissions(path, original.permissions(), error);
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    return written && platform::syncToDisk(file.get()) ? error : lastError();
}

} // namespace

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::string> readFile(const fs::path& path) {
    const File file{platform::openFile(path, "rb")};
    return file ? readStream(file.get()) : cannot("read", lastError());
}

Result<std::string> readStream(std::FILE* stream) {
    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stream)) {
        if (bytes.size() + size > limits::fileMiB << 20U) {
            return failure(fmt::format("the file is larger than the limit of {} MiB", limits::fileMiB));
        }
        bytes.append(block.data(), size);
    }
    if (std::ferror(stream) != 0) {
        return cannot("read", lastError());
    }
    return bytes;
}

Result<void> writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status original = fs::status(path, error);
    if (!fs::status_known(original)) {
        return cannot("write", error);
    }
    // Renaming would replace either of these without complaint.
    if (fs::exists(original) && !fs::is_regular_file(original)) {
        return failure("cannot write the file: the name is that of a folder or a device");
    }
    if (fs::exists(original) && !File{platform::openFile(path, "r+b")}) {
        return cannot("write", lastError());
    }

    const fs::path target = followLinks(path);
    const fs::path temporary = target.parent_path() / fmt::format(".tickfsm-{:08x}.tmp", std::random_device{}());
    error = writeNewFile(temporary, bytes, original);
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        return cannot("write", error);
    }
    return {};
}

} // namespace tickfsm
