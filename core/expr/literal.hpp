#pragma once

#include <string>
#include <variant>

namespace tickfsm::expr {

struct Literal {
    std::variant<bool, double, std::string> value;
    std::string written;
};

} // namespace tickfsm::expr
