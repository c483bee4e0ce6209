// The variables and queries in an expression, and the types that their use suggests.
#pragma once

#include "core/expr/code.hpp"
#include "core/expr/syntax.hpp"
#include "core/model/declarations.hpp"

namespace tickfsm::model {

// A type is known here by its plainest value.
inline constexpr std::string_view plainBool = "false";
inline constexpr std::string_view plainNumber = "0";
inline constexpr std::string_view plainString = "''";

constexpr expr::Type typeOfPlain(std::string_view value) {
    const expr::Type other = value == plainString ? expr::Type::String : expr::Type::Double;
    return value == plainBool ? expr::Type::Bool : other;
}

struct NameUse {
    std::string name;
    NameKind kind;
    std::string_view type;
};

std::string_view likelyType(const expr::Syntax& syntax);
/// `type` is what the whole expression is wanted as.
void addUses(const expr::Syntax& syntax, std::string_view type, std::vector<NameUse>& uses);

} // namespace tickfsm::model
