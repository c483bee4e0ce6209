#include "core/diagrams/scanner.hpp"

#include "core/base/text.hpp"

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t npos = std::string_view::npos;

char lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

} // namespace

std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool isWordByte(char byte) {
    return isLetter(byte) || isDigit(byte) || byte == '_' || !isAscii(byte);
}

bool isOneOf(std::string_view word, std::string_view words) {
    while (!words.empty()) {
        if (std::ranges::equal(word, takePart(words, ' '), {}, lower)) {
            return true;
        }
    }
    return false;
}

std::string_view shortened(std::string_view text, std::size_t mostBytes) {
    while (mostBytes > 0 && mostBytes < text.size() && !startsCharacter(text[mostBytes])) {
        --mostBytes;
    }
    return text.substr(0, mostBytes);
}

std::string excerpt(std::string_view text) {
    const std::string_view start = shortened(text, 60);
    return '\'' + std::string(start) + (start.size() < text.size() ? "…'" : "'");
}

std::optional<Line> Lines::next() {
    while (!rest_.empty()) {
        const std::string_view whole = takeLine(rest_);
        const int number = number_++;
        Scanner line(whole);
        line.takeWhile([this](char byte) { return isQuoted_ && (byte == '>' || byte == ' '); });
        if (!line.atEnd()) {
            const auto indent = static_cast<std::size_t>(line.rest().data() - whole.data());
            return Line{line.rest(), {number, static_cast<int>(characterCount(whole.substr(0, indent))) + 1}};
        }
    }
    return std::nullopt;
}

Lines Lines::until(const Lines& later, bool isQuoted) const {
    return Lines(rest_.substr(0, rest_.size() - later.rest_.size()), number_, isQuoted || isQuoted_);
}

Scanner::Scanner(std::string_view text) : rest_(trimmed(text)) {}

std::string_view Scanner::take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(std::min(rest_.find_first_not_of(whitespace, taken.size()), rest_.size()));
    return taken;
}

std::optional<std::string_view> Scanner::takeBetween(std::string_view opening, std::string_view closing) {
    const std::size_t end = sees(opening) ? rest_.find(closing, opening.size()) : npos;
    if (end == npos) {
        return std::nullopt;
    }
    return take(end + closing.size()).substr(opening.size(), end - opening.size());
}

bool Scanner::skip(std::string_view symbol) {
    return sees(symbol) && !take(symbol.size()).empty();
}

bool Scanner::skipWord(std::string_view words) {
    Scanner after = *this;
    const bool isThere = isOneOf(after.takeWord(), words);
    *this = isThere ? after : *this;
    return isThere;
}

} // namespace tickfsm::diagrams
