#pragma once

#include <string_view>

namespace tickfsm::codegen {

/// Whether `name` is a C++ keyword, or a macro of the headers that games and firmware commonly include.
bool isReservedWord(std::string_view name);

} // namespace tickfsm::codegen
