// Any bytes from a program are refused, or replayed as far as they fit their chart. How they are cut up makes no
// difference.
#include "core/live/messages.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/recordings.hpp"

namespace {

/// The kind and the subject of each message, and then the error if there is one.
std::string decoded(std::string_view bytes, std::size_t pieceLength) {
    tickfsm::live::Decoder decoder;
    std::string told;
    const auto tell = [&told](const tickfsm::live::Message& message) {
        told += std::to_string(message.body.index()) + ':' + std::to_string(message.subject) + ' ';
    };
    for (std::size_t start = 0; start < bytes.size(); start += pieceLength) {
        if (const tickfsm::Result<void> added = decoder.add(bytes.substr(start, pieceLength), tell); !added) {
            return told + added.error().message;
        }
    }
    return told + (decoder.isCutShort() ? "cut short" : "whole");
}

} // namespace

void tryInput(std::string_view input) {
    tickfsm::test::replayRecording(input, 200);
    require(decoded(input, 7) == decoded(input, input.size()));
}
