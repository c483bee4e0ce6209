#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace tickfsm::diagrams {

/// An identifier that reads like the prose: `exit != 0 (retry)` is `exit_ne_0_retry`. It may be empty.
std::string nameFromProse(std::string_view prose);

class UniqueNames {
public:
    /// `wanted`, with a number after it if it has been taken.
    std::string take(const std::string& wanted);
    [[nodiscard]] bool has(const std::string& name) const { return lastNumbers_.contains(name); }

private:
    std::unordered_map<std::string, std::size_t> lastNumbers_;
};

} // namespace tickfsm::diagrams
