// Users' text as C++. Whatever it holds, it stays a name, a string or a comment.
#pragma once

#include "core/expr/literal.hpp"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::codegen {

/// Whether `name` can stand in C++ as it is: an identifier that is no keyword, common macro or reserved name.
bool isUsableIdentifier(std::string_view name);

/// A different identifier for each name. One that is usable and not in `taken` keeps its spelling.
std::vector<std::string> identifiersFor(const std::vector<std::string>& names, std::set<std::string> taken = {});

std::string stringLiteral(std::string_view text);
/// For use after `//`.
std::string commentText(std::string_view text);

std::string argumentText(const expr::Literal& literal);
/// The C++ type of `argumentText`.
std::string_view argumentType(const expr::Literal& literal);

} // namespace tickfsm::codegen
