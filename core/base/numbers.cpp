#include "core/base/numbers.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tickfsm {

Result<Duration> parseDuration(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    constexpr std::array units{Unit{"ms", 1e3}, Unit{"s", 1e6}, Unit{"m", 60e6}, Unit{"min", 60e6}, Unit{"h", 3600e6}};
    constexpr double longestHours = 1e6; // Keeps every microsecond exact in a double.

    text = trimmed(text);
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
    const std::optional<double> amount = parseNumber<double>(digits, std::chars_format::fixed);
    const auto unit = std::ranges::find(units, text.substr(digits.size()), &Unit::first);
    if (!amount || unit == units.end()) {
        return failure(fmt::format("'{}' is not a duration: write it like 250ms, 1.5s, 2min or 1h", text));
    }
    const double microseconds = *amount * unit->second;
    if (microseconds > longestHours * units.back().second) {
        return failure(fmt::format("'{}' is too long: the limit is {:.0f}h", text, longestHours));
    }
    return Duration{std::llround(microseconds)};
}

std::string formatSeconds(Duration duration) {
    constexpr Duration::rep perSecond = Duration::period::den;
    std::string text = fmt::format("{}.{:06}", duration.count() / perSecond, duration.count() % perSecond);
    text.resize(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
    return text + " s";
}

} // namespace tickfsm
