#include "core/model/delegate_table.hpp"

#include <algorithm>

namespace tickfsm::model {

DelegateTable::Side::Side(const std::vector<Rule>& rules, StateId Rule::* side, const std::vector<StateId>& parents)
    : first(parents.size(), none), next(parents.size()) {
    for (const Rule& rule : rules) {
        if (rule.*side < parents.size()) {
            first[rule.*side] = rule.*side;
        }
    }
    for (StateId state = 0; state < parents.size(); ++state) {
        next[state] = parents[state] != none ? first[parents[state]] : Rule::anyState;
        first[state] = first[state] != none ? first[state] : next[state];
    }
}

DelegateTable::DelegateTable(std::vector<Rule> rules, Verdict fallback, const std::vector<StateId>& parents)
    : rules_(std::move(rules)), fallback_(fallback), from_(rules_, &Rule::from, parents),
      to_(rules_, &Rule::to, parents) {
    for (RuleId rule = 0; rule < rules_.size(); ++rule) {
        byPair_[pairId(rules_[rule].from, rules_[rule].to)].push_back(rule);
    }
}

RuleId DelegateTable::nextRule(StateId from, StateId to, RuleId start) const {
    RuleId next = none;
    for (StateId old = start < rules_.size() ? from_.first[from] : none; old != none; old = from_.after(old)) {
        for (StateId target = to_.first[to]; target != none; target = to_.after(target)) {
            if (const auto found = byPair_.find(pairId(old, target)); found != byPair_.end()) {
                const auto rule = std::ranges::lower_bound(found->second, start);
                next = rule != found->second.end() ? std::min(next, *rule) : next;
            }
        }
    }
    return next;
}

RuleId DelegateTable::firstUnconditional(StateId from, StateId to) const {
    RuleId rule = nextRule(from, to);
    while (rule != none && rules_[rule].isConditional()) {
        rule = nextRule(from, to, rule + 1);
    }
    return rule;
}

const Rule* DelegateTable::decidingRule(StateId from, StateId to) const {
    const RuleId deciding = firstUnconditional(from, to);
    return deciding != none ? &rules_[deciding] : nullptr;
}

} // namespace tickfsm::model
