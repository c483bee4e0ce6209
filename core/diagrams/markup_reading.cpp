#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/markup.hpp"
#include "core/diagrams/scanner.hpp"

#include <array>

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t npos = std::string_view::npos;
/// No tag or stretch of emphasis is looked for past this, which keeps the time linear.
constexpr std::size_t farthest = 200;

/// So many bytes of markup stand for this text.
struct Piece {
    std::size_t length = 0;
    std::string text{};
};

/// One that XML cannot hold becomes a space.
std::string encoded(std::uint32_t code) {
    if (!isStorable(code) || code == '\r') {
        return " ";
    }
    std::string bytes;
    std::uint32_t room = 0x7F;
    for (; code > room; code >>= 6U) {
        bytes.insert(bytes.begin(), static_cast<char>(0x80U | (code & 0x3FU)));
        room = 0x3FU >> bytes.size();
    }
    return static_cast<char>(bytes.empty() ? code : (~room << 1U | code) & 0xFFU) + bytes;
}

/// `&lt;`, `&#60;` or `&#x3C;`, and Mermaid's `#lt;` or `#60;`.
Piece entityAt(std::string_view text) {
    using Named = std::pair<std::string_view, char>;
    constexpr std::array names{Named{"lt", '<'},   Named{"gt", '>'},    Named{"amp", '&'},   Named{"quot", '"'},
                               Named{"nbsp", ' '}, Named{"apos", '\''}, Named{"colon", ':'}, Named{"semi", ';'}};
    const std::size_t start = text.starts_with("&#") ? 2 : 1;
    const std::size_t end = text.substr(0, 12).find(';');
    const std::string_view name = end != npos ? text.substr(start, end - start) : "";
    if (const auto named = std::ranges::find(names, name, &Named::first); named != names.end()) {
        return {end + 1, {named->second}};
    }
    const auto code =
        name.starts_with('x') ? parseNumber<std::uint32_t>(name.substr(1), 16) : parseNumber<std::uint32_t>(name);
    return code && text[start - 1] == '#' ? Piece{end + 1, encoded(*code)} : Piece{};
}

Piece tagAt(std::string_view text) {
    const std::size_t end = text.substr(0, farthest).find('>');
    std::string_view inside = end != npos ? text.substr(1, end - 1) : "";
    if (const auto code = inside.starts_with("U+") ? parseNumber<std::uint32_t>(inside.substr(2), 16) : std::nullopt) {
        return {end + 1, encoded(*code)};
    }
    inside.remove_prefix(inside.starts_with('/') ? 1 : 0);
    const std::string_view name = inside.substr(0, inside.find_first_of(" :/"));
    if (isOneOf(name, "br")) {
        return {end + 1, "\n"};
    }
    // `i<s && t>0` has no tag in it.
    const bool isStyle = isOneOf(inside, "b i u s w p em strong sub sup code small center") ||
                         isOneOf(name, "font color size back span div");
    return {isStyle ? end + 1 : 0};
}

Piece escapeAt(std::string_view text) {
    const char next = text.size() > 1 ? text[1] : '\0';
    if (text[0] == '~') {
        return std::string_view("*_-/\"[<#~").find(next) != npos ? Piece{2, {next}} : Piece{};
    }
    switch (next) {
    case 'n':
    case 'l':
    case 'r': return {2, "\n"};
    case 't': return {2, " "};
    case '\\': return {2, "\\"};
    default: return {};
    }
}

Piece emphasisAt(std::string_view text) {
    const std::string_view mark = text.substr(0, text[0] == '`' ? 1 : 2);
    const std::size_t end = mark.back() == mark.front() ? text.substr(0, farthest).find(mark, mark.size()) : npos;
    const std::string_view inside = end != npos ? text.substr(mark.size(), end - mark.size()) : "";
    return !inside.empty() && inside == trimmed(inside) ? Piece{end + mark.size(), plainText(inside)} : Piece{};
}

Piece pieceAt(std::string_view text, bool startsWord) {
    switch (text[0]) {
    case '&':
    case '#': return entityAt(text);
    case '<': return tagAt(text);
    case '~':
    case '\\': return escapeAt(text);
    case '\t': return {1, " "};
    case '*':
    case '/':
    case '_':
    case '"':
    case '`': return startsWord ? emphasisAt(text) : Piece{};
    default: return {};
    }
}

} // namespace

std::string plainText(std::string_view markup) {
    std::string text;
    for (markup = trimmed(markup); !markup.empty();) {
        const Piece piece = pieceAt(markup, text.empty() || text.back() == ' ' || text.back() == '\n');
        text += piece.length > 0 ? std::string_view(piece.text) : markup.substr(0, 1);
        markup.remove_prefix(std::max<std::size_t>(piece.length, 1));
    }
    return text;
}

} // namespace tickfsm::diagrams
