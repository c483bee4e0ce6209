#pragma once

#include "core/base/ids.hpp"
#include "core/xml/tree.hpp"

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
    [[nodiscard]] bool isConditional() const { return element->find({"cond"}) != nullptr; }
};

/// What the table says to a proposal, before the host is asked.
struct Ruling {
    Decision<StateId> decision{};
    /// `none` if the table's default decided.
    RuleId rule = none;
};

class DelegateTable {
public:
    void add(const Rule& rule);
    void setFallback(Verdict verdict) { fallback_ = verdict; }

    [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
    [[nodiscard]] Verdict fallback() const { return fallback_; }

    /// Takes the same time however many rules there are.
    [[nodiscard]] Ruling rule(StateId from, StateId proposed) const;
    /// Null if the default decides.
    [[nodiscard]] const Rule* decidingRule(StateId from, StateId proposed) const;

private:
    std::vector<Rule> rules_;
    std::unordered_map<std::uint64_t, RuleId> firstForPair_;
    Verdict fallback_ = Verdict::Accept;
};

} // namespace tickfsm::model
