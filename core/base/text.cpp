#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace tickfsm {
namespace {

bool steersDisplay(char32_t character) {
    const auto within = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    return character < U' ' || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

bool sameLetter(char left, char right) {
    return left == right || (isLetter(left) && (left ^ right) == ('a' ^ 'A'));
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t typingDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> twoBack(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        twoBack.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replace = previous[j - 1] + (sameLetter(from[i - 1], to[j - 1]) ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
            if (i > 1 && j > 1 && sameLetter(from[i - 1], to[j - 2]) && sameLetter(from[i - 2], to[j - 1])) {
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

char32_t takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    char32_t character = lead & (0x7FU >> std::countl_one(lead));
    text.remove_prefix(1);
    for (; !text.empty() && !startsCharacter(text.front()); text.remove_prefix(1)) {
        character = character << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
    }
    return character;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char byte) { return byte == '\r' || byte == '\n'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string_view takePart(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

std::size_t characterCount(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::vector<std::string_view> splitWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(whitespace)));
    }
    return words;
}

bool isAmong(std::string_view word, std::string_view words) {
    while (!words.empty()) {
        if (takePart(words, ' ') == word) {
            return true;
        }
    }
    return false;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
        replaced.append(text.substr(0, found)).append(to);
        text.remove_prefix(found + from.size());
    }
    return replaced.append(text);
}

std::string printable(std::string_view text) {
    std::string safe;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t harmless = text.size() - rest.size();
        if (steersDisplay(takeCharacter(rest))) {
            safe.append(text.substr(0, harmless)) += ' ';
            text = rest;
        }
    }
    safe.append(text);
    return safe;
}

std::string countOf(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view closestName(std::string_view typed, const std::vector<std::string_view>& candidates) {
    constexpr std::size_t longestTyped = 100;
    if (typed.size() > longestTyped) {
        return {};
    }
    std::string_view closest;
    std::size_t bound = std::min<std::size_t>(typed.size() / 3, 2) + 1;
    for (const std::string_view candidate : candidates) {
        if (std::max(typed.size(), candidate.size()) - std::min(typed.size(), candidate.size()) >= bound) {
            continue;
        }
        if (const std::size_t distance = typingDistance(typed, candidate); distance < bound) {
            bound = distance;
            closest = candidate;
        }
    }
    return closest;
}

std::string noSuch(std::string_view noun, std::string_view typed, const std::vector<std::string_view>& candidates,
                   std::string_view advice) {
    const std::string_view closest = closestName(typed, candidates);
    return closest.empty() ? fmt::format("no {} '{}': {}", noun, typed, advice)
                           : fmt::format("no {} '{}': did you mean '{}'?", noun, typed, closest);
}

} // namespace tickfsm
