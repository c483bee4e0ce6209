#include "core/expr/tokens.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace tickfsm::expr {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool continuesName(char byte) {
    return isLetter(byte) || isDigit(byte) || byte == '_' || byte == '$' || !isAscii(byte);
}

std::size_t numberLength(std::string_view text) {
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const bool signsExponent =
            !isHex && (text[end] == '+' || text[end] == '-') && (text[end - 1] == 'e' || text[end - 1] == 'E');
        if (!continuesName(text[end]) && text[end] != '.' && !signsExponent) {
            break;
        }
    }
    return end;
}

std::pair<Token::Kind, std::size_t> first(std::string_view text) {
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
        return {Token::Kind::Number, numberLength(text)};
    }
    if (continuesName(text[0])) {
        return {Token::Kind::Name,
                static_cast<std::size_t>(std::ranges::find_if_not(text, continuesName) - text.begin())};
    }
    if (text[0] == '\'' || text[0] == '"') {
        const std::size_t length = stringLength(text);
        return length != npos ? std::pair{Token::Kind::String, length}
                              : std::pair{Token::Kind::UnclosedString, text.size()};
    }
    for (const std::string_view symbol :
         {"===", "!==", ">>>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "++", "--", "**", "=>", "??"}) {
        if (text.starts_with(symbol)) {
            return {Token::Kind::Symbol, symbol.size()};
        }
    }
    return {Token::Kind::Symbol, 1};
}

} // namespace

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    for (std::size_t at = text.find_first_not_of(whitespace); at != npos;) {
        const auto [kind, length] = first(text.substr(at));
        tokens.push_back({kind, text.substr(at, length), at});
        at = text.find_first_not_of(whitespace, at + length);
    }
    tokens.push_back({Token::Kind::End, {}, text.size()});
    return tokens;
}

bool isIdentifier(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, continuesName) && name != "true" &&
           name != "false";
}

std::size_t stringLength(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == text.front()) {
            return at + 1;
        }
    }
    return npos;
}

} // namespace tickfsm::expr
