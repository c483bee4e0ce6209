#pragma once

#include "core/base/diagnostic.hpp"

#include <charconv>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace tickfsm {

/// The number that all of `text` spells, in any locale. `format` is a base or a `std::chars_format`.
template <class Number, class... Format>
std::optional<Number> parseNumber(std::string_view text, Format... format) {
    Number number{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, format...);
    return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

using Duration = std::chrono::microseconds;

/// `250ms`, `.5s`, `2m`, `2min` or `1h`, rounded to the nearest microsecond.
Result<Duration> parseDuration(std::string_view text);
/// "2.3 s", exactly.
std::string formatSeconds(Duration duration);

} // namespace tickfsm
