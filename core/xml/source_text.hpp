// Finding things in source text that expat has already found well-formed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::xml {

/// Offsets into a start tag.
struct AttributeSpan {
    std::string_view name;
    std::size_t begin; ///< Of the white space before the name.
    std::size_t valueBegin;
    std::size_t valueEnd; ///< Of the closing quote.
};

std::vector<AttributeSpan> attributeSpans(std::string_view startTag);
std::optional<AttributeSpan> findAttribute(std::string_view startTag, std::string_view writtenName);

/// The value as it is written between two `quote`s. Throws `NotEditable` if it cannot be.
/// Characters are spelt as they were in `before`, so that `&gt;` or a line break survives a change around it.
std::string escapeValue(std::string_view value, char quote, std::string_view before = {});

/// How much of a written value stands for the first `count` bytes of the value itself.
std::size_t writtenLength(std::string_view written, std::size_t count);

/// The first line break in text between elements that is not inside a comment or the like, or `npos`.
std::size_t firstLineBreak(std::string_view text);

/// The line break and indentation with which `leading` ends. Empty if its element does not start a line.
std::string_view lineStart(std::string_view leading);

} // namespace tickfsm::xml
