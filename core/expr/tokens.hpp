#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickfsm::expr {

struct Token {
    enum class Kind : std::uint8_t { Name, Number, String, UnclosedString, Symbol, End };

    Kind kind;
    /// A view into the text. A string has its quotes.
    std::string_view text;
    std::size_t offset;
};

/// Splits any text, JavaScript or not. The last token is `End`.
std::vector<Token> tokenize(std::string_view text);

/// Whether an expression can use it as a variable's name.
bool isIdentifier(std::string_view name);

/// The length of the quoted string with which `text` starts, or `npos` if it is not closed.
std::size_t stringLength(std::string_view text);

} // namespace tickfsm::expr
