#pragma once

#include "core/base/diagnostic.hpp"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tickfsm::expr {

struct Literal {
    std::variant<bool, double, std::string> value;
    std::string written;
};

/// A call's `args`: literals between commas. Any other expression is refused as unsupported.
Result<std::vector<Literal>> parseArguments(std::string_view text);

/// The length of the quoted string with which `text` starts, or `npos` if it is not closed.
std::size_t stringLength(std::string_view text);

} // namespace tickfsm::expr
