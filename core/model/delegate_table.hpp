#pragma once

#include "core/base/ids.hpp"
#include "core/model/vocabulary.hpp"

#include <tickfsm/state_machine.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tickfsm::model {

struct Rule {
    /// In `from` and `to`: the rule leaves it out. `none` there is a name that no state has.
    static constexpr StateId anyState = none - 1;

    const xml::Element* element = nullptr;
    StateId from = anyState;
    StateId to = anyState;
    Verdict verdict = Verdict::Accept;
    StateId target = none;

    [[nodiscard]] std::string_view reason() const { return element->value({"reason"}); }
    [[nodiscard]] bool isConditional() const { return !conditionIn(*element).empty(); }
};

/// What the table says to a proposal, before the host is asked.
struct Ruling {
    /// Between leaves.
    Decision<StateId> decision{};
    /// `none` if the table's default decided.
    RuleId rule = none;
    /// The state that a redirect names. It leads to `decision.to`.
    StateId target = none;
};

class DelegateTable {
public:
    DelegateTable() = default;
    /// `parents` has each state's.
    DelegateTable(std::vector<Rule> rules, Verdict fallback, const std::vector<StateId>& parents);

    [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
    [[nodiscard]] Verdict fallback() const { return fallback_; }

    /// The first rule from `start` on that covers both states, whatever its condition, or `none`.
    /// Its time does not grow with the number of rules.
    [[nodiscard]] RuleId nextRule(StateId from, StateId to, RuleId start = 0) const;
    /// The rule that decides where no condition holds, or `none`.
    [[nodiscard]] RuleId firstUnconditional(StateId from, StateId to) const;
    /// The same. Null if the default decides.
    [[nodiscard]] const Rule* decidingRule(StateId from, StateId to) const;

    /// What a rule, or with `none` the default, makes of a proposal. `leadsTo` gives a state's leaf.
    [[nodiscard]] Ruling apply(RuleId rule, StateId from, StateId proposed, const auto& leadsTo) const {
        const Decision<StateId> asDrawn{from, proposed, proposed, Verdict::Accept};
        const Verdict verdict = rule != none ? rules_[rule].verdict : fallback_;
        if (verdict != Verdict::Redirect || rules_[rule].target == none) {
            return {applyAnswer(asDrawn, verdict == Verdict::Accept), rule};
        }
        return {applyAnswer(asDrawn, leadsTo(rules_[rule].target)), rule, rules_[rule].target};
    }

private:
    /// For one side of the rules: from each state, the ancestors that some rule names there.
    struct Side {
        Side() = default;
        Side(const std::vector<Rule>& rules, StateId Rule::* side, const std::vector<StateId>& parents);

        std::vector<StateId> first;
        std::vector<StateId> next;

        /// Ends with `anyState`, and then `none`.
        [[nodiscard]] StateId after(StateId named) const { return named == Rule::anyState ? none : next[named]; }
    };

    std::vector<Rule> rules_;
    Verdict fallback_ = Verdict::Accept;
    std::unordered_map<std::uint64_t, std::vector<RuleId>> byPair_;
    Side from_;
    Side to_;
};

} // namespace tickfsm::model
