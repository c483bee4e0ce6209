// Expressions as they are written: a subset of JavaScript.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/expr/literal.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::expr {

struct Syntax {
    enum class Kind : std::uint8_t { Literal, Name, Call, Operator };

    Kind kind = Kind::Literal;
    /// An operator, or a name with its dots: `_event.data.damage`, `Math.min`. The conditional is `?`.
    std::string text{};
    /// A number has its sign.
    Literal literal{};
    std::vector<Syntax> operands{};
    std::size_t offset = 0;
    std::size_t height = 1;

    [[nodiscard]] const double* number() const {
        return kind == Kind::Literal ? std::get_if<double>(&literal.value) : nullptr;
    }
    [[nodiscard]] const std::string* string() const {
        return kind == Kind::Literal ? std::get_if<std::string>(&literal.value) : nullptr;
    }
};

/// What is wrong, and at which byte of the expression.
struct Error {
    std::string message;
    std::size_t offset = 0;
    Diagnostic::Kind kind = Diagnostic::Kind::Mistake;
    /// It may well be an expression, but is too long or too deep.
    bool isPastLimit = false;
};

template <class T>
using Parsed = tl::expected<T, Error>;

Parsed<Syntax> parse(std::string_view text);
/// Any number of expressions between commas.
Parsed<std::vector<Syntax>> parseList(std::string_view text);

/// Whether a number is written with neither a point nor an exponent.
bool isWrittenWhole(const Literal& number);

} // namespace tickfsm::expr
