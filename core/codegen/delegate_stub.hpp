#pragma once

#include "core/codegen/header.hpp"
#include "core/codegen/names.hpp"

#include <string>
#include <vector>

namespace tickfsm::codegen {

/// The members that the chart calls on its delegate, such as `void playSound(const char*, double)`.
std::vector<std::string> callSignatures(const compiler::Program& program, const Names& names);

/// A delegate that compiles, for the user to fill in. `headerPath` is how it includes the machine.
std::string generateDelegateStub(const compiler::Program& program, const Options& options, std::string_view headerPath);

} // namespace tickfsm::codegen
