// Events and calls as people type them: `hit after 2s [energy < 10] / flash(); playSound('ouch')`.
#pragma once

#include "core/base/diagnostic.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::expr {

struct Call {
    std::string name;
    std::string arguments{};

    bool operator==(const Call&) const = default;
};
using Calls = std::vector<Call>;

struct Label {
    /// Event names between spaces. With none, the transition does not wait for an event.
    std::string events;
    Calls calls;
    std::string after{};
    std::string condition{};
};

/// Calls are separated by `;`, `,` or space, and empty brackets may be left out.
Result<Calls> parseCalls(std::string_view text);
Result<std::string> parseEvents(std::string_view text);
Result<Label> parseLabel(std::string_view text);

std::string print(const Call& call);
std::string print(const Calls& calls);
std::string print(const Label& label);

} // namespace tickfsm::expr
