#include "core/codegen/cpp_text.hpp"

#include "core/base/text.hpp"
#include "core/codegen/reserved_words.hpp"
#include "core/expr/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>

namespace tickfsm::codegen {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool isAlphanumeric(char byte) {
    return isLetter(byte) || isDigit(byte);
}

/// Letters and digits, with single underscores between them. `a-b` is `a_b`, and `é` is `u00E9`.
std::string respell(std::string_view name) {
    std::string spaced;
    while (!name.empty()) {
        const char first = name.front();
        const char32_t character = takeCharacter(name);
        if (isAscii(first)) {
            spaced += isAlphanumeric(first) ? first : ' ';
        } else {
            spaced += fmt::format("u{:04X}", std::uint32_t{character});
        }
    }
    const std::string respelt = join(splitWords(spaced), "_");
    return respelt.empty() || isDigit(respelt.front()) ? 'n' + respelt : respelt;
}

bool fitsInt(const expr::Literal& number) {
    return std::abs(std::get<double>(number.value)) <= std::numeric_limits<std::int32_t>::max();
}

} // namespace

bool isUsableIdentifier(std::string_view name) {
    const auto belongs = [](char byte) { return isAlphanumeric(byte) || byte == '_'; };
    if (name.empty() || isDigit(name.front()) || !std::ranges::all_of(name, belongs)) {
        return false;
    }
    const bool isTheCompilers =
        name.find("__") != npos || (name.size() > 1 && name[0] == '_' && name[1] >= 'A' && name[1] <= 'Z');
    return !isTheCompilers && !isReservedWord(name);
}

std::vector<std::string> identifiersFor(const std::vector<std::string>& names, std::set<std::string> taken) {
    std::vector<std::string> identifiers(names.size());
    const auto claim = [&](std::size_t index, const std::string& identifier) {
        if (identifiers[index].empty() && isUsableIdentifier(identifier) && taken.insert(identifier).second) {
            identifiers[index] = identifier;
        }
    };
    std::map<std::string, int> lastNumbers;
    // Names that can keep their spelling choose first, so that no adapted name displaces one.
    for (std::size_t index = 0; index < names.size(); ++index) {
        claim(index, names[index]);
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string stem = identifiers[index].empty() ? respell(names[index]) : "";
        claim(index, stem);
        claim(index, stem + '_');
        while (identifiers[index].empty()) {
            claim(index, fmt::format("{}_{}", stem, ++lastNumbers.try_emplace(stem, 1).first->second));
        }
    }
    return identifiers;
}

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?')) { // ?? starts a trigraph.
            literal += {'\\', byte};
        } else if (byte >= ' ' && byte <= '~') {
            literal += byte;
        } else { // Compilers differ on the encoding of source files, but not on octal bytes.
            literal += byte == '\n' ? "\\n" : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return literal + '"';
}

std::string commentText(std::string_view text) {
    const std::string line(trimmed(printable(text)));
    // Either ending would make the next line part of the comment.
    return line.ends_with('\\') || line.ends_with("?\?/") ? line + '.' : line;
}

std::string argumentText(const expr::Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal.value)) {
        return stringLiteral(*text);
    }
    const auto* number = std::get_if<double>(&literal.value);
    const bool isTooLarge = number != nullptr && isWrittenWhole(literal) && !fitsInt(literal);
    return isTooLarge ? fmt::format("{:.1f}", *number) : literal.written;
}

std::string_view argumentType(const expr::Literal& literal) {
    if (std::holds_alternative<double>(literal.value)) {
        return isWrittenWhole(literal) && fitsInt(literal) ? "int" : "double";
    }
    return std::holds_alternative<bool>(literal.value) ? "bool" : "const char*";
}

} // namespace tickfsm::codegen
