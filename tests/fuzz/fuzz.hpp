#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

/// Each fuzzer defines this.
void tryInput(std::string_view input);

inline void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tryInput({reinterpret_cast<const char*>(data), size});
    return 0;
}
