#include "core/expr/literal.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <cstdint>

namespace tickfsm::expr {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::optional<double> numberValue(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    text.remove_prefix(sign < 0 ? 1 : 0);
    if (text.starts_with("0x") || text.starts_with("0X")) {
        const auto whole = parseNumber<std::uint32_t>(text.substr(2), 16);
        return whole ? std::optional{sign * *whole} : std::nullopt;
    }
    const bool isOctal = text.size() > 1 && text[0] == '0' && isDigit(text[1]);
    if (text.empty() || isOctal || (!isDigit(text[0]) && text[0] != '.')) {
        return std::nullopt;
    }
    const auto number = parseNumber<double>(text);
    return number ? std::optional{sign * *number} : std::nullopt;
}

std::optional<std::string> stringValue(std::string_view quoted) {
    constexpr std::string_view escapes = "ntr";
    constexpr std::string_view meanings = "\n\t\r";
    std::string value;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        if (quoted[at] != '\\') {
            value += quoted[at];
        } else if (const char escaped = quoted[++at]; !isLetter(escaped) && !isDigit(escaped)) {
            value += escaped;
        } else if (const std::size_t escape = escapes.find(escaped); escape != npos) {
            value += meanings[escape];
        } else {
            return std::nullopt;
        }
    }
    return value;
}

bool startsString(std::string_view text) {
    return text.starts_with('\'') || text.starts_with('"');
}

std::optional<Literal> literal(std::string_view text) {
    const auto with = [text](auto value) {
        return value ? std::optional{Literal{.value = *value, .written = std::string(text)}} : std::nullopt;
    };
    if (text == "true" || text == "false") {
        return with(std::optional{text == "true"});
    }
    return startsString(text) && stringLength(text) == text.size() ? with(stringValue(text)) : with(numberValue(text));
}

} // namespace

Result<std::vector<Literal>> parseArguments(std::string_view text) {
    std::vector<Literal> arguments;
    for (text = trimmed(text); !text.empty();) {
        const std::size_t quoted = startsString(text) ? stringLength(text) : 0;
        if (quoted == npos) {
            return failure(fmt::format("the string {} has no closing quote", text));
        }
        const std::size_t comma = std::min(text.find(',', quoted), text.size());
        const std::string_view argument = trimmed(text.substr(0, comma));
        if (argument.empty()) {
            return failure("an argument is missing before a comma");
        }
        const std::optional<Literal> value = literal(argument);
        if (!value) {
            return tl::make_unexpected(Diagnostic{
                .message = fmt::format("expressions do not run yet: give a number, a 'string', true or false in place "
                                       "of '{}'",
                                       argument),
                .kind = Diagnostic::Kind::Unsupported});
        }
        arguments.push_back(*value);
        text = trimmed(text.substr(std::min(comma + 1, text.size())));
    }
    return arguments;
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
