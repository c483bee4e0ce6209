#include "core/model/rule_edits.hpp"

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

/// In front of `next`, or last if that is null.
Added insertRule(const Structure& structure, StatePair pair, Verdict verdict, StateId target, const Rule* next) {
    const auto nameOf = [&structure](StateId state) { return state != none ? structure.nameOf(state) : ""; };
    const xml::NewElement rule{structure.chart().nameOf(Tag::Rule),
                               {{{"from"}, nameOf(pair.from)},
                                {{"to"}, nameOf(pair.to)},
                                {{"verdict"}, std::string(verdictName(verdict))},
                                {{"target"}, nameOf(target)}}};
    const auto insert = [&](xml::Draft& delegate) {
        delegate.insert(xml::indexOf(*delegate, next != nullptr ? next->element->key : Key::None), rule);
    };
    return {changeDelegate(withIds(structure, {pair.from, pair.to, target}), insert), rule.key};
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
    const Rule* rules = structure.table().rules().data();
    return moveRule(structure, static_cast<RuleId>(&kept - rules), static_cast<RuleId>(&deciding - rules));
}

} // namespace

Chart changeDelegate(const Chart& chart, const xml::Draft::Visit& visit) {
    if (const xml::Element* delegate = chart.firstChild(chart.root(), Tag::Delegate)) {
        return chart.rewritten(delegate->key, visit);
    }
    const xml::NewElement delegate{chart.nameOf(Tag::Delegate)};
    return chart.rewritten(chart.root().key, [&](xml::Draft& root) { root.append(delegate); })
        .rewritten(delegate.key, visit);
}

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
        return insertRule(structure, pair, verdict, target, deciding).chart;
    }
    return setRuleVerdict(structure, deciding->element->key, verdict, target);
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

Added addFirstRule(const Structure& structure, StatePair pair) {
    const bool isPair = pair.from != none && pair.to != none;
    const RuleId first = isPair ? structure.table().nextRule(pair.from, structure.leadsTo(pair.to)) : none;
    const Verdict now = isPair ? structure.rulingOn(pair.from, pair.to).decision.verdict : structure.table().fallback();
    return insertRule(structure, pair, now == Verdict::Accept ? Verdict::Reject : Verdict::Accept, none,
                      first != none ? &structure.table().rules()[first] : nullptr);
}

Chart setRuleVerdict(const Structure& structure, Key rule, Verdict verdict, StateId target) {
    return withIds(structure, {target}).rewritten(rule, [&](xml::Draft& draft) {
        draft.set({"verdict"}, verdictName(verdict));
        draft.set({"target"}, target != none ? structure.nameOf(target) : "");
    });
}

Chart moveRule(const Structure& structure, RuleId rule, RuleId place) {
    const std::vector<Rule>& rules = structure.table().rules();
    return changeDelegate(structure.chart(), [&](xml::Draft& delegate) {
        const std::size_t to = xml::indexOf(*delegate, rules[place].element->key);
        delegate.erase(xml::indexOf(*delegate, rules[rule].element->key));
        delegate.insert(to, *rules[rule].element);
    });
}

} // namespace tickfsm::model
