#pragma once

#include "core/codegen/names.hpp"

#include <string>
#include <vector>

namespace tickfsm::codegen {

/// A call or a query, as the delegate declares it.
struct DelegateMember {
    std::string result;
    std::string name;
    std::vector<std::string_view> parameters{};
    /// A query's place among the variables.
    std::uint32_t query = none;

    [[nodiscard]] std::string signature() const;
};

std::vector<DelegateMember> delegateMembers(const compiler::Program& program, const Names& names);

/// A delegate that compiles, for the user to fill in. `headerPath` is how it includes the machine.
std::string generateDelegateStub(const compiler::Program& program, const Options& options, std::string_view headerPath);

} // namespace tickfsm::codegen
