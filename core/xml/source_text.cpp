#include "core/xml/source_text.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/xml/tree.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace tickfsm::xml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Removes the first character from a written value. It is 0 for an entity of the file's own.
std::pair<char32_t, std::string_view> takeWritten(std::string_view& written) {
    static const std::map<std::string_view, char32_t> entities{
        {"&lt;", U'<'}, {"&gt;", U'>'}, {"&amp;", U'&'}, {"&quot;", U'"'}, {"&apos;", U'\''}};
    const std::string_view start = written;
    char32_t character = takeCharacter(written);
    if (character == U'&') {
        const std::string_view reference = start.substr(0, start.find(';') + 1);
        const std::string_view digits = reference.substr(2, reference.size() - 3);
        const auto entity = entities.find(reference);
        const auto number = digits.starts_with('x') ? parseNumber<std::uint32_t>(digits.substr(1), 16)
                                                    : parseNumber<std::uint32_t>(digits);
        character = reference.starts_with("&#") ? number.value_or(0) : 0;
        character = entity != entities.end() ? entity->second : character;
        written = start.substr(reference.size());
    } else if (character < U' ') { // A parser reads a tab or a line end as one space.
        written = start.substr(start.starts_with("\r\n") ? 2 : 1);
        character = U' ';
    }
    return {character, start.substr(0, start.size() - written.size())};
}

std::size_t utf8Length(char32_t character) {
    return 1U + (character > 0x7F ? 1U : 0U) + (character > 0x7FF ? 1U : 0U) + (character > 0xFFFF ? 1U : 0U);
}

std::string_view usualSpelling(std::string_view character, char quote) {
    switch (character.front()) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '"': return quote == '"' ? "&quot;" : character;
    case '\'': return quote == '\'' ? "&apos;" : character;
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    case '\r': return "&#13;";
    default: return character;
    }
}

} // namespace

std::vector<AttributeSpan> attributeSpans(std::string_view startTag) {
    std::vector<AttributeSpan> spans;
    std::size_t begin = startTag.find_first_of(whitespace);
    for (std::size_t equals = startTag.find('=', begin); equals != npos; equals = startTag.find('=', begin)) {
        const std::size_t quote = startTag.find_first_of("'\"", equals);
        const std::size_t valueEnd = startTag.find(startTag[quote], quote + 1);
        spans.push_back({trimmed(startTag.substr(begin, equals - begin)), begin, quote + 1, valueEnd});
        begin = valueEnd + 1;
    }
    return spans;
}

std::optional<AttributeSpan> findAttribute(std::string_view startTag, std::string_view writtenName) {
    const std::vector<AttributeSpan> spans = attributeSpans(startTag);
    const auto found = std::ranges::find(spans, writtenName, &AttributeSpan::name);
    return found != spans.end() ? std::optional{*found} : std::nullopt;
}

std::string escapeValue(std::string_view value, char quote, std::string_view before) {
    std::map<char32_t, std::deque<std::string_view>> spellings;
    while (!before.empty()) {
        const auto [character, spelling] = takeWritten(before);
        spellings[character].push_back(spelling);
    }
    std::string escaped;
    while (!value.empty()) {
        const std::string_view rest = value;
        const char32_t character = takeCharacter(value);
        const bool isControl = character < U' ' && whitespace.find(static_cast<char>(character)) == npos;
        if (isControl || character == 0xFFFE || character == 0xFFFF) {
            throw NotEditable("the text holds a control character, which XML cannot store");
        }
        if (const auto old = spellings.find(character); old != spellings.end() && !old->second.empty()) {
            escaped += old->second.front();
            old->second.pop_front();
        } else {
            escaped += usualSpelling(rest.substr(0, rest.size() - value.size()), quote);
        }
    }
    return escaped;
}

std::size_t writtenLength(std::string_view written, std::size_t count) {
    std::string_view rest = written;
    for (std::size_t passed = 0; passed < count && !rest.empty();) {
        passed += utf8Length(takeWritten(rest).first);
    }
    return written.size() - rest.size();
}

std::size_t firstLineBreak(std::string_view text) {
    std::size_t found = text.find_first_of("\r\n<");
    while (found != npos && text[found] == '<') {
        const std::string_view markup = text.substr(found);
        const std::string_view otherEnd = markup.starts_with("<?") ? "?>" : "]]>";
        found = text.find_first_of("\r\n<", text.find(markup.starts_with("<!--") ? "-->" : otherEnd, found + 2));
    }
    return found;
}

std::string_view lineStart(std::string_view leading) {
    const std::size_t last = leading.find_last_not_of(" \t");
    if (last == npos || (leading[last] != '\n' && leading[last] != '\r')) {
        return {};
    }
    return leading.substr(leading.substr(0, last + 1).ends_with("\r\n") ? last - 1 : last);
}

} // namespace tickfsm::xml
