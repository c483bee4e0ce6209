#include "core/model/delegate_table.hpp"

#include <algorithm>

namespace tickfsm::model {

void DelegateTable::add(const Rule& rule) {
    firstForPair_.try_emplace(pairId(rule.from, rule.to), nextId(rules_));
    rules_.push_back(rule);
}

Ruling DelegateTable::rule(StateId from, StateId proposed) const {
    RuleId first = none;
    for (const StateId ruleFrom : {from, Rule::anyState}) {
        for (const StateId ruleTo : {proposed, Rule::anyState}) {
            if (const auto found = firstForPair_.find(pairId(ruleFrom, ruleTo)); found != firstForPair_.end()) {
                first = std::min(first, found->second);
            }
        }
    }
    const Decision<StateId> asDrawn{from, proposed, proposed, Verdict::Accept};
    const Verdict verdict = first != none ? rules_[first].verdict : fallback_;
    return {.decision = verdict == Verdict::Redirect ? applyAnswer(asDrawn, rules_[first].target)
                                                     : applyAnswer(asDrawn, verdict == Verdict::Accept),
            .rule = first};
}

const Rule* DelegateTable::decidingRule(StateId from, StateId proposed) const {
    const RuleId deciding = rule(from, proposed).rule;
    return deciding != none ? &rules_[deciding] : nullptr;
}

} // namespace tickfsm::model
