// Small operations on UTF-8 text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm {

inline constexpr std::string_view whitespace = " \t\r\n";
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}
constexpr bool isAscii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80U;
}
constexpr bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}
constexpr bool isLower(char byte) {
    return byte >= 'a' && byte <= 'z';
}
constexpr bool isUpper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}
constexpr bool isLetter(char byte) {
    return isLower(byte) || isUpper(byte);
}

/// Removes the first character from `text`, which is not empty, and returns it.
char32_t takeCharacter(std::string_view& text);
/// Removes the first line from `text` and returns it, without its LF, CRLF or CR.
std::string_view takeLine(std::string_view& text);
/// Removes and returns what is before the first `separator`, or all of `text`. The separator goes too.
std::string_view takePart(std::string_view& text, char separator);

std::size_t characterCount(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::vector<std::string_view> splitWords(std::string_view text);
/// Whether `word` is one of the `words`, which have a space between them.
bool isAmong(std::string_view word, std::string_view words);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

template <class Parts>
std::string join(const Parts& parts, std::string_view separator) {
    std::string joined;
    std::string_view before;
    for (const auto& part : parts) {
        joined.append(before).append(part);
        before = separator;
    }
    return joined;
}

/// The text on one line, without the characters that would steer a terminal or reverse the reading order.
std::string printable(std::string_view text);

/// "1 state", "2 states".
std::string countOf(std::size_t count, std::string_view noun);

/// The candidate that `typed` is most likely a misspelling of, or nothing.
std::string_view closestName(std::string_view typed, const std::vector<std::string_view>& candidates);
/// "no state 'Siting': did you mean 'Sitting'?", with `advice` instead if no candidate is close.
std::string noSuch(std::string_view noun, std::string_view typed, const std::vector<std::string_view>& candidates,
                   std::string_view advice);

} // namespace tickfsm
