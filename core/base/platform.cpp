#include "core/base/platform.hpp"

#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tickfsm::platform {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

std::FILE* openFile(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), std::filesystem::path(mode).c_str());
#else
    return std::fopen(path.c_str(), mode);
#endif
}

bool syncToDisk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

bool outputTakesColour() {
#ifdef _WIN32
    const bool capable = _isatty(_fileno(stdout)) != 0 && !environment("WT_SESSION").empty();
#else
    const bool capable = isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
#endif
    return capable && environment("NO_COLOR").empty();
}

bool errorsGoToTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

void doWithoutDisplay() {
#if !defined(_WIN32) && !defined(__APPLE__)
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
#endif
}

bool hasDisplay() {
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty() ||
           !environment("QT_QPA_PLATFORM").empty();
#endif
}

} // namespace tickfsm::platform
