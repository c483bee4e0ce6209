#pragma once

#include "core/model/chart.hpp"

#include <string>
#include <vector>

namespace tickfsm::model {

/// A short text for each action in a block, a transition or a rule: `flash()`, `energy = 0`, `raise alarm`.
std::vector<std::string> describeActions(const Chart& chart, const xml::Element& owner);

} // namespace tickfsm::model
