#include "core/model/rule_edits.hpp"

#include "core/model/call_edits.hpp"
#include "core/model/edits.hpp"

#include <algorithm>

namespace tickfsm::model {
namespace {

bool isOwn(const Rule& rule, StatePair pair) {
    return rule.from == pair.from && rule.to == pair.to && !rule.isConditional();
}

bool isBare(const Rule& rule) {
    return rule.element->children.empty() && rule.reason().empty();
}

const Rule* decidingRule(const Structure& structure, StatePair pair) {
    return structure.table().decidingRule(pair.from, pair.to);
}

Chart changeDelegate(const Chart& chart, const xml::Draft::Visit& visit) {
    if (const xml::Element* delegate = chart.firstChild(chart.root(), Tag::Delegate)) {
        return chart.rewritten(delegate->key, visit);
    }
    const xml::NewElement delegate{chart.nameOf(Tag::Delegate)};
    return chart.rewritten(chart.root().key, [&](xml::Draft& root) { root.append(delegate); })
        .rewritten(delegate.key, visit);
}

/// Puts the new rule where it decides its pair, and as late as that allows.
Added addRule(const Structure& structure, StatePair pair, Verdict verdict, StateId target) {
    const xml::NewElement rule{structure.chart().nameOf(Tag::Rule),
                               {{{"from"}, structure.nameOf(pair.from)},
                                {{"to"}, structure.nameOf(pair.to)},
                                {{"verdict"}, std::string(verdictName(verdict))},
                                {{"target"}, target != none ? structure.nameOf(target) : ""}}};
    const Rule* deciding = decidingRule(structure, pair);
    const Key next = deciding != nullptr ? deciding->element->key : Key::None;
    return {changeDelegate(withIds(structure, {pair.from, pair.to, target}),
                           [&](xml::Draft& delegate) { delegate.insert(xml::indexOf(*delegate, next), rule); }),
            rule.key};
}

/// Makes `kept`, one of the pair's own rules, decide it again.
Chart bringBack(const Structure& structure, StatePair pair, const Rule& kept) {
    const Rule& deciding = *decidingRule(structure, pair);
    if (&deciding == &kept) {
        return structure.chart();
    }
    const Key first = deciding.element->key;
    if (isOwn(deciding, pair) && isBare(deciding)) {
        const Structure without(structure.chart().rewritten(first, &xml::Draft::remove));
        const auto keyOf = [](const Rule& rule) { return rule.element->key; };
        return bringBack(without, pair, *std::ranges::find(without.table().rules(), keyOf(kept), keyOf));
    }
    return changeDelegate(structure.chart(), [&](xml::Draft& delegate) {
        delegate.erase(xml::indexOf(*delegate, kept.element->key));
        delegate.insert(xml::indexOf(*delegate, first), *kept.element);
    });
}

Chart changeOwnRule(const Structure& structure, StatePair pair, const auto& change) {
    const Rule* deciding = decidingRule(structure, pair);
    if (deciding != nullptr && isOwn(*deciding, pair)) {
        return change(structure.chart(), *deciding->element);
    }
    const Ruling now = structure.rulingOn(pair.from, pair.to);
    const Verdict verdict = now.decision.verdict;
    const Added added = addRule(structure, pair, verdict, verdict == Verdict::Redirect ? now.target : none);
    Chart copied = added.chart;
    if (deciding != nullptr) {
        copied = copied.rewritten(added.key, [&](xml::Draft& rule) {
            rule.set({"reason"}, deciding->reason());
            for (const xml::ElementPtr& action : deciding->element->children) {
                rule.append(xml::copyOf(*action));
            }
        });
    }
    const Structure result(copied);
    return change(copied, *decidingRule(result, pair)->element);
}

} // namespace

std::vector<RuleId> ownRules(const DelegateTable& table, StatePair pair) {
    std::vector<RuleId> own;
    for (RuleId rule = 0; rule < table.rules().size(); ++rule) {
        if (isOwn(table.rules()[rule], pair)) {
            own.push_back(rule);
        }
    }
    return own;
}

Chart setVerdict(const Structure& structure, StatePair pair, Verdict verdict, StateId target) {
    const DelegateTable& table = structure.table();
    const Ruling now = structure.rulingOn(pair.from, pair.to);
    if (now.decision.verdict == verdict && (verdict != Verdict::Redirect || now.target == target)) {
        return structure.chart();
    }
    for (const RuleId own : ownRules(table, pair)) {
        const Rule& rule = table.rules()[own];
        if (rule.verdict == verdict && (verdict != Verdict::Redirect || rule.target == target)) {
            return bringBack(structure, pair, rule);
        }
    }
    const Rule* deciding = decidingRule(structure, pair);
    if (deciding == nullptr || !isOwn(*deciding, pair) || !isBare(*deciding)) {
        return addRule(structure, pair, verdict, target).chart;
    }
    return withIds(structure, {target}).rewritten(deciding->element->key, [&](xml::Draft& rule) {
        rule.set({"verdict"}, verdictName(verdict));
        rule.set({"target"}, target != none ? structure.nameOf(target) : "");
    });
}

Chart clearRules(const Structure& structure, StatePair pair) {
    std::vector<Key> own;
    for (const RuleId rule : ownRules(structure.table(), pair)) {
        own.push_back(structure.table().rules()[rule].element->key);
    }
    return remove(structure, own);
}

Chart setFallback(const Structure& structure, Verdict verdict) {
    if (structure.table().fallback() == verdict) {
        return structure.chart();
    }
    return changeDelegate(structure.chart(),
                          [&](xml::Draft& delegate) { delegate.set({"default"}, verdictName(verdict)); });
}

Chart setRuleCalls(const Structure& structure, StatePair pair, const expr::Calls& calls) {
    return changeOwnRule(structure, pair,
                         [&](const Chart& chart, const xml::Element& rule) { return setCalls(chart, rule, calls); });
}

Chart setRuleReason(const Structure& structure, StatePair pair, std::string_view reason) {
    return changeOwnRule(structure, pair, [&](const Chart& chart, const xml::Element& rule) {
        return setAttribute(chart, rule.key, {"reason"}, reason);
    });
}

} // namespace tickfsm::model
