#include "core/xml/source_text.hpp"

#include "core/base/text.hpp"
#include "core/xml/tree.hpp"

#include <algorithm>

namespace tickfsm::xml {

constexpr std::size_t npos = std::string_view::npos;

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

std::string escapeValue(std::string_view value, char quote) {
    for (std::string_view rest = value; !rest.empty();) {
        const char32_t character = takeCharacter(rest);
        const bool isControl = character < U' ' && whitespace.find(static_cast<char>(character)) == npos;
        if (isControl || character == 0xFFFE || character == 0xFFFF) {
            throw NotEditable("the text holds a control character, which XML cannot store");
        }
    }
    std::string escaped;
    for (const char byte : value) {
        switch (byte) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '"': escaped += quote == byte ? "&quot;" : "\""; break;
        case '\'': escaped += quote == byte ? "&apos;" : "'"; break;
        // A parser would turn these three into spaces.
        case '\t': escaped += "&#9;"; break;
        case '\n': escaped += "&#10;"; break;
        case '\r': escaped += "&#13;"; break;
        default: escaped += byte;
        }
    }
    return escaped;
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
