// A transition as people type it: `hit after 2s [energy < 10] / flash(); energy = 0`.
#pragma once

#include "core/base/diagnostic.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::expr {

/// Each part is text. Whether a duration or an expression is sound is for the compiler to say.
struct Label {
    /// Event names between spaces. With none, the transition does not wait for an event.
    std::string events{};
    /// A duration, or in brackets an expression for milliseconds.
    std::string after{};
    std::string condition{};
    std::string actions{};
};

Result<Label> parseLabel(std::string_view text);
std::string print(const Label& label);

/// Of an event or a call.
bool belongsInName(char byte);
/// The place of the first of the `stops` that is not within quotes or brackets, or `npos`.
std::size_t findOutsideBrackets(std::string_view text, std::string_view stops);
/// The parts between such separators, trimmed, and without the empty ones.
std::vector<std::string_view> splitOutsideBrackets(std::string_view text, std::string_view separators);

/// What is between the brackets, if they are around all of `text`.
std::optional<std::string_view> withinBrackets(std::string_view text);

} // namespace tickfsm::expr
