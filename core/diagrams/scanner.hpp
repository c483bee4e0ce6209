// Going through text by lines, and through a line by words. Both languages ignore the case of their keywords.
#pragma once

#include "core/base/diagnostic.hpp"

#include <algorithm>
#include <optional>

namespace tickfsm::diagrams {

std::string lowered(std::string_view text);
/// A letter of any script, a digit or `_`.
bool isWordByte(char byte);
/// Whether XML can hold it.
constexpr bool isStorable(char32_t character) {
    return character < ' ' ? character == '\t' || character == '\n' || character == '\r'
                           : character < 0xD800 || (character >= 0xE000 && character < 0xFFFE) ||
                                 (character > 0xFFFF && character <= 0x10FFFF);
}
/// Whether `word` is one of the `words`, which are in lower case with a space between them.
bool isOneOf(std::string_view word, std::string_view words);
/// Its start, cut between characters.
std::string_view shortened(std::string_view text, std::size_t mostBytes = 80);
/// The same in quotes, for a message.
std::string excerpt(std::string_view text);

struct Line {
    /// Trimmed.
    std::string_view text;
    Position position;
};

class Lines {
public:
    /// `isQuoted` is for a block inside a Markdown quotation, whose lines start with `>`.
    explicit Lines(std::string_view text, int firstLine = 1, bool isQuoted = false)
        : rest_(text), number_(firstLine), isQuoted_(isQuoted) {}

    /// The next that is not blank.
    std::optional<Line> next();
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// Of the line that `rest` starts with.
    [[nodiscard]] int number() const { return number_; }
    /// Those from here to the start of a later line.
    [[nodiscard]] Lines until(const Lines& later, bool isQuoted = false) const;

private:
    std::string_view rest_;
    int number_;
    bool isQuoted_;
};

/// Each step also passes the spaces after what it takes, and a step that fails takes nothing.
class Scanner {
public:
    explicit Scanner(std::string_view text);

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    [[nodiscard]] bool sees(std::string_view symbol) const { return rest_.starts_with(symbol); }

    std::string_view take(std::size_t length = std::string_view::npos);
    std::string_view takeWhile(const auto& belongs) {
        return take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
    }
    std::string_view takeWord() { return takeWhile(isWordByte); }
    std::optional<std::string_view> takeBetween(std::string_view opening, std::string_view closing);
    bool skip(std::string_view symbol);
    /// Any one of them, listed as for `isOneOf`.
    bool skipWord(std::string_view words);

private:
    std::string_view rest_;
};

} // namespace tickfsm::diagrams
