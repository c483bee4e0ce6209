// Edits of the delegate table, by the pair of states that a cell or a gate stands for.
#pragma once

#include "core/model/structure.hpp"

#include <string_view>

namespace tickfsm::model {

struct StatePair {
    StateId from = none;
    StateId to = none;

    bool operator==(const StatePair&) const = default;
};

/// The unconditional rules that name exactly this pair, in order.
std::vector<RuleId> ownRules(const DelegateTable& table, StatePair pair);

/// Changes the table's answer for this pair and no other. `target` is for a redirect.
/// Rules with a condition stay in front.
/// A rule's calls and reason belong to its verdict, so a rule that has some is not changed but set aside, behind the
/// new one. It comes back when its verdict is chosen again.
Chart setVerdict(const Structure& structure, StatePair pair, Verdict verdict, StateId target = none);

/// Removes the pair's own rules, which leaves it to wider rules and the default.
Chart clearRules(const Structure& structure, StatePair pair);

Chart setFallback(const Structure& structure, Verdict verdict);

// Each first gives the pair a rule of its own, a copy of whatever decides it now.
Chart setRuleCalls(const Structure& structure, StatePair pair, const expr::Calls& calls);
Chart setRuleReason(const Structure& structure, StatePair pair, std::string_view reason);

} // namespace tickfsm::model
