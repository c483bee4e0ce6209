#pragma once

#include "core/model/chart.hpp"

namespace tickfsm::model {

/// Sets the calls of a transition or a rule, or of a state's entry, tick or exit.
/// Other actions between the calls stay where they are.
Chart setCalls(const Chart& chart, const xml::Element& owner, const expr::Calls& calls);
Chart setCalls(const Chart& chart, const xml::Element& state, Tag block, const expr::Calls& calls);

} // namespace tickfsm::model
