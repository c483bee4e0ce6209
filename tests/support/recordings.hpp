#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tickfsm::test {

struct Replayed {
    std::size_t inputs = 0;
    /// The first thing that is malformed, does not fit, or goes otherwise in the interpreter. Empty if nothing is.
    std::string flaw{};
};

/// Plays the inputs of each exported machine in a recording, as the window does. Waits are cut to `longestWait`.
Replayed replayRecording(std::string_view bytes, std::int64_t longestWait = INT64_MAX);

} // namespace tickfsm::test
