// Any bytes from a program are refused, or replayed as far as they fit their chart.
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/recordings.hpp"

void tryInput(std::string_view input) {
    const tickfsm::test::Replayed replayed = tickfsm::test::replayRecording(input, 200);
    require(replayed.inputs > 0 || !replayed.flaw.empty());
}
