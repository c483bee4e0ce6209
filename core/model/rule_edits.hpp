// Edits of the delegate table: of one rule, or by the pair of states that a cell or a gate stands for.
#pragma once

#include "core/model/edits.hpp"

namespace tickfsm::model {

struct StatePair {
    StateId from = none;
    StateId to = none;

    bool operator==(const StatePair&) const = default;
};

/// Adds the `<fsm:delegate>` if there is none.
Chart changeDelegate(const Chart& chart, const xml::Draft::Visit& visit);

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

/// A rule for the pair, in front of all that cover it, with the opposite of the pair's verdict: an exception, to be
/// given its condition. With `none` it is for any state, and comes last.
Added addFirstRule(const Structure& structure, StatePair pair);
Chart setRuleVerdict(const Structure& structure, Key rule, Verdict verdict, StateId target = none);
/// To where the rule `place` is, which makes way.
Chart moveRule(const Structure& structure, RuleId rule, RuleId place);

} // namespace tickfsm::model
