// A character is escaped only where it would mean something, so that `a < b && !c` stays readable.
#include "core/base/text.hpp"
#include "core/diagrams/markup.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

bool isIn(char32_t character, std::u32string_view set) {
    return set.find(character) != std::u32string_view::npos;
}

/// A character and its neighbours. A line break stands for either end of the text.
struct Spot {
    char32_t before;
    char32_t character;
    char32_t after;
    /// From this character on.
    std::string_view rest;

    [[nodiscard]] bool isAtEdge() const { return before == '\n' || after == '\n'; }
    [[nodiscard]] bool isBetweenSpaces() const { return before == ' ' && after == ' '; }
    [[nodiscard]] bool isInWord() const {
        const auto isAlphanumeric = [](char32_t each) {
            return each > 0x7F || isLetter(static_cast<char>(each)) || isDigit(static_cast<char>(each));
        };
        return isAlphanumeric(before) && isAlphanumeric(after);
    }
};

bool mattersToBoth(const Spot& spot) {
    switch (spot.character) {
    case '"':
    case '#':
    case '~':
    case U'\u00A0':
    case '`': return true;
    case '<': return spot.isAtEdge() || !isIn(spot.after, U" =");
    case '>':
    case ' ': return spot.isAtEdge();
    case '&': return !isIn(spot.after, U" &");
    case '%': return spot.after != ' ';
    case '[':
    case '{': return spot.after == spot.character;
    default: return spot.before == '\n' && isIn(spot.character, U"*=|-+._");
    }
}

bool mattersToPlantUml(const Spot& spot) {
    // It takes curly quotes and guillemets for quotes, and /' starts a comment.
    return isIn(spot.character, U"“”«»") || (spot.character == '/' && spot.after == '\'') ||
           (spot.character == '\'' && (spot.after == '/' || spot.before == '\n')) ||
           (isIn(spot.character, U"*/-_.") && spot.after == spot.character);
}

/// Its lexer takes any line for a statement if it has "direction LR" in it, even with a line break between the words.
bool startsDirection(std::string_view text) {
    Scanner scanner(text);
    return scanner.skipWord("direction") && (scanner.atEnd() || isOneOf(scanner.take(2), "tb bt lr rl"));
}

bool mattersToMermaid(const Spot& spot) {
    switch (spot.character) {
    case ':':
    case ';':
    case '$':
    case '\\': return true;
    case '*': return !spot.isBetweenSpaces();
    case '_': return !spot.isInWord();
    case '/': return spot.after == '/';
    case '(': return spot.before == ']';
    case 'd':
    case 'D': return startsDirection(spot.rest.substr(0, 64));
    default: return false;
    }
}

/// Empty if it can stand as it is.
std::string escaped(const Spot& spot, Language language) {
    const auto code = std::uint32_t{spot.character};
    if (code == '\n') {
        return language == Language::Mermaid ? "<br/>" : "\\n";
    }
    if (code == '\\' && language != Language::Mermaid) {
        return "\\\\";
    }
    switch (language) {
    case Language::PlantUml:
        return mattersToBoth(spot) || mattersToPlantUml(spot) ? fmt::format("<U+{:04X}>", code) : "";
    case Language::Mermaid: return mattersToBoth(spot) || mattersToMermaid(spot) ? fmt::format("#{};", code) : "";
    case Language::Dot: break;
    }
    if (code == '&') {
        return mattersToBoth(spot) ? "&amp;" : "";
    }
    return code == '"' ? "\\\"" : "";
}

} // namespace

std::string markupFor(std::string_view text, Language language) {
    std::string lines;
    while (!text.empty()) {
        lines += printable(takeLine(text));
        lines += text.empty() ? "" : "\n";
    }
    std::string markup;
    char32_t before = '\n';
    for (std::string_view rest = lines; !rest.empty();) {
        const std::string_view here = rest;
        const char32_t character = takeCharacter(rest);
        std::string_view later = rest;
        const std::string escape =
            escaped({before, character, later.empty() ? U'\n' : takeCharacter(later), here}, language);
        markup += escape.empty() ? here.substr(0, here.size() - rest.size()) : escape;
        before = character;
    }
    return markup;
}

} // namespace tickfsm::diagrams
