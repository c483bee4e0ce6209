// Every call that differs between operating systems or compilers.
#pragma once

#include <cstdio>
#include <filesystem>

namespace tickfsm::platform {

/// `std::fopen` for any path. Sets `errno` on failure.
std::FILE* openFile(const std::filesystem::path& path, const char* mode);

/// Waits until what was written has reached the disk. Sets `errno` on failure.
bool syncToDisk(std::FILE* file);

/// Whether standard output is a terminal that understands colour codes.
bool outputTakesColour();

/// Whether standard error is a terminal, on which a line can be written over.
bool errorsGoToTerminal();

/// A hint that this memory is about to be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// Whether a window has somewhere to appear.
bool hasDisplay();
/// Has Qt paint without one, on systems where there may be none.
void doWithoutDisplay();

} // namespace tickfsm::platform
