#include "core/analysis/prospects.hpp"

#include "core/expr/evaluate.hpp"

#include <algorithm>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using compiler::Transition;
using Reaction = compiler::Reactions::Reaction;

/// Nothing if it depends on the machine. Without a condition it is true.
std::optional<bool> truthOf(const Program& program, expr::ExprId condition) {
    const std::optional<expr::Value> value = condition != none ? expr::constantOf(program.code, condition) : 1;
    return value ? std::optional{expr::isTrue(*value)} : std::nullopt;
}

std::optional<bool> hasWeight(const Program& program, const Transition& transition) {
    const std::optional<expr::Value> value =
        transition.weight != none ? expr::constantOf(program.code, transition.weight) : 1;
    return value ? std::optional{*value > 0} : std::nullopt;
}

/// The history or the leaf that entering it comes to first.
StateId onwardFrom(const Program& program, StateId state) {
    while (!program.states[state].isLeaf() && !program.states[state].isHistory()) {
        state = program.states[state].onward;
    }
    return state;
}

/// A tick along it is no proposal.
bool alwaysRests(const Program& program, TransitionId id) {
    const Transition& transition = program.transitions[id];
    return transition.restsAtTarget && transition.target == transition.source &&
           model::descriptorsIn(program.structure->transitions()[id].events()) == std::vector{model::tickEvent};
}

} // namespace

Prospects::Samples::Samples(const Program& program, StateId model::Rule::* side)
    : program_(&program), plainLeaf_(program.states.size() + 1, none) {
    std::vector<bool> isNamed(program.states.size());
    for (const model::Rule& rule : program.structure->table().rules()) {
        if (rule.*side < isNamed.size()) {
            isNamed[rule.*side] = true;
        }
    }
    for (StateId state = nextId(program.states); state-- > 0;) {
        plainLeaf_[state] = program.states[state].isLeaf() ? state : plainLeaf_[state];
        if (isNamed[state]) {
            named_.push_back(state);
        } else if (plainLeaf_[state] != none) {
            plainLeaf_[program.slotOf(program.states[state].parent)] = plainLeaf_[state];
        }
    }
    std::ranges::reverse(named_);
}

void Prospects::Samples::forEachIn(StateId state, const auto& visit) const {
    const auto visitPlainLeaf = [&](StateId each) {
        if (const StateId leaf = plainLeaf_[program_->slotOf(each)]; leaf != none) {
            visit(leaf, each);
        }
    };
    visitPlainLeaf(state);
    for (auto inner = state != none ? std::ranges::upper_bound(named_, state) : named_.begin();
         inner != named_.end() && program_->isWithin(*inner, state); ++inner) {
        visitPlainLeaf(*inner);
    }
}

void Prospects::forEachProposed(TransitionId id, const auto& visit) const {
    const StateId onward = onwardFrom(*program_, program_->transitions[id].target);
    news_.forEachIn(program_->states[onward].isHistory() ? program_->states[onward].parent : onward,
                    [&](StateId leaf, StateId) { visit(leaf); });
}

Prospects::Prospects(const Program& program)
    : program_(&program), holdsParallel_(program.states.size() + 1), isInParallel_(program.states.size()),
      laterRegion_(program.states.size(), none), olds_(program, &model::Rule::from), news_(program, &model::Rule::to),
      transitions_(program.transitions.size()), rules_(program.rules.size()) {
    const auto isParallel = [&](StateId state) { return program.state(state).kind == compiler::State::Kind::Parallel; };
    for (StateId state = 0; state < program.states.size(); ++state) {
        const StateId parent = program.states[state].parent;
        isInParallel_[state] = isParallel(parent) || isInParallel(parent);
        laterRegion_[state] =
            isParallel(parent) && program.states[parent].onward != state ? state : laterRegionOf(parent);
    }
    for (StateId state = nextId(program.states); state-- > 0;) {
        if (isParallel(state) || holdsParallel_[state]) {
            holdsParallel_[state] = holdsParallel_[program.slotOf(program.states[state].parent)] = true;
        }
    }
    for (TransitionId id = 0; id < transitions_.size(); ++id) {
        weigh(id);
    }
    for (StateId state = 0; state < program.states.size(); ++state) {
        findShadows(state);
    }
    findShadows(none);
}

void Prospects::weigh(TransitionId id) {
    const Transition& transition = program_->transitions[id];
    OfTransition& prospect = transitions_[id];
    if (program_->state(transition.source).isHistory() || program_->state(transition.source).isFinal()) {
        return; // It is a default, or has been left out.
    }
    if (truthOf(*program_, transition.condition) == false || hasWeight(*program_, transition) == false) {
        prospect.obstacle = Obstacle::NeverEnabled;
        return;
    }
    prospect.obstacle = Obstacle::Sibling; // Until `findShadows` comes to it.
    if (transition.target == none || alwaysRests(*program_, id)) {
        return;
    }
    const OnVerdict note = [this, &prospect](RuleId rule, Verdict verdict, StateId target) {
        prospect.mayBeAccepted = prospect.mayBeAccepted || verdict == Verdict::Accept;
        if (verdict == Verdict::Reject) {
            prospect.mayBeRejected = true;
            prospect.rejecter = std::min(prospect.rejecter, rule);
        } else if (verdict == Verdict::Redirect && std::ranges::count(prospect.redirects, target) == 0) {
            prospect.redirects.push_back(target);
        }
        if (rule != none) {
            rules_[rule].mayDecide = true;
        }
    };
    const model::DelegateTable& table = program_->structure->table();
    const bool isFromFirst = isSelectedForFirstLeaf(id);
    olds_.forEachIn(transition.source, [&](StateId from, StateId named) {
        if (const StateId region = laterRegionOf(named);
            isFromFirst && region != none && program_->structure->isInside(region, transition.source)) {
            return;
        }
        forEachProposed(id, [&](StateId to) {
            const RuleId last = consult(id, from, to, from == transition.source, note);
            for (RuleId rule = last; rule != none && (rule = table.nextRule(from, to, rule + 1)) != none;) {
                rules_[rule].preceder = last;
            }
        });
    });
}

/// A later region gets its turn only where an earlier one has selected something else that does not push this aside:
/// a transition that stays where it is, or one that a region outside has pushed aside in turn.
bool Prospects::isSelectedForFirstLeaf(TransitionId id) const {
    const Transition& transition = program_->transitions[id];
    if (program_->rules.empty() || !holdsParallel(transition.source) || isInParallel(transition.source)) {
        return false;
    }
    const compiler::State& source = program_->state(transition.source);
    const auto stays = [&](const Reaction& each) {
        const Transition& inner = program_->transitions[each.transition];
        const auto isThis = [id](const Reaction& own) { return own.transition == id; };
        return (inner.target == none || inner.restsAtTarget) &&
               (transition.isEventless || each.event == none ||
                std::ranges::any_of(source.reactions.on(each.event), isThis));
    };
    const StateId end = transition.source != none ? source.end : nextId(program_->states);
    for (StateId state = transition.source != none ? transition.source + 1 : 0; state < end; ++state) {
        const compiler::Reactions& reactions = program_->states[state].reactions;
        if (std::ranges::any_of(transition.isEventless ? reactions.eventless : reactions.byEvent, stays)) {
            return false;
        }
    }
    return true;
}

RuleId Prospects::consult(TransitionId id, StateId from, StateId to, bool isTheOnlyLeaf, const OnVerdict& visit) const {
    const Transition& transition = program_->transitions[id];
    const model::DelegateTable& table = program_->structure->table();
    const auto tell = [&](RuleId rule) {
        const model::Ruling ruling = table.apply(rule, isTheOnlyLeaf ? from : none, to,
                                                 [this](StateId state) { return program_->structure->leadsTo(state); });
        if (ruling.target != none && (leafOf(ruling.target) == none || leafOf(transition.target) == none)) {
            for (const Verdict verdict : {Verdict::Accept, Verdict::Reject, Verdict::Redirect}) {
                visit(rule, verdict, ruling.target); // A history may make any of them out of a redirect.
            }
            return;
        }
        visit(rule, ruling.decision.verdict, ruling.target);
        // It may lead to another of the old leaves, or conflict with another region's transition.
        if (ruling.decision.verdict == Verdict::Redirect &&
            ((!isTheOnlyLeaf && program_->isWithin(ruling.decision.to, transition.source)) ||
             isInParallel(transition.source) || holdsParallel(transition.source))) {
            visit(rule, Verdict::Reject, none);
        }
    };
    for (RuleId rule = table.nextRule(from, to);; rule = table.nextRule(from, to, rule + 1)) {
        const std::optional<bool> holds = rule != none ? truthOf(*program_, program_->rules[rule].condition) : true;
        if (holds != false) {
            tell(rule);
        }
        if (holds == true) {
            return rule;
        }
    }
}

void Prospects::forEachVerdict(TransitionId id, StateId leaf, const OnVerdict& visit) const {
    forEachProposed(id, [&](StateId to) { std::ignore = consult(id, leaf, to, true, visit); });
}

void Prospects::findShadows(StateId source) {
    const auto examine = [&](std::span<const Reaction> candidates, bool isEventless) {
        TransitionId sure = none;
        Duration sureFrom = Duration::max();
        bool mayDraw = false;
        const bool isTakenBelow = !isEventless && childrenTake(source, candidates.front().event);
        for (const auto [event, id] : candidates) {
            const Transition& transition = program_->transitions[id];
            OfTransition& prospect = transitions_[id];
            const Duration after =
                transition.timer != none ? program_->timers[transition.timer].after.value_or(Duration{}) : Duration{};
            if (after >= sureFrom && (transition.weight == none || !mayDraw)) {
                prospect.sibling = sure;
                continue;
            }
            if (prospect.obstacle != Obstacle::NeverEnabled && prospect.obstacle != Obstacle::None) {
                prospect.obstacle = isTakenBelow ? Obstacle::Children : Obstacle::None;
            }
            mayDraw = mayDraw || transition.weight != none;
            if (const std::optional<Duration> from = sureAfter(id); from && *from < sureFrom) {
                sure = id;
                sureFrom = *from;
            }
        }
    };
    const compiler::Reactions& reactions = program_->state(source).reactions;
    examine(reactions.eventless, true);
    for (std::span rest = reactions.byEvent; !rest.empty();
         rest = rest.subspan(reactions.on(rest.front().event).size())) {
        examine(reactions.on(rest.front().event), false);
    }
}

std::optional<Duration> Prospects::sureAfter(TransitionId id) const {
    const Transition& transition = program_->transitions[id];
    const compiler::Timer timer = transition.timer != none ? program_->timers[transition.timer] : compiler::Timer{};
    // One without an event makes way once it is rejected, and a timeout also once it is taken and its source stays.
    const bool maySpend = timer.after && (transition.target == none || transition.domain == transition.source);
    const bool mayMakeWay = transition.isEventless && (transitions_[id].mayBeRejected || maySpend);
    if (truthOf(*program_, transition.condition) != true || hasWeight(*program_, transition) != true ||
        timer.cooldown || timer.afterValue != none || mayMakeWay) {
        return std::nullopt;
    }
    return timer.after.value_or(Duration{});
}

bool Prospects::takesSurely(StateId state, EventId event) const {
    return std::ranges::any_of(program_->state(state).reactions.on(event),
                               [this](const Reaction& each) { return sureAfter(each.transition) == Duration{}; });
}

bool Prospects::childrenTake(StateId state, EventId event) const {
    const StateId end = state != none ? program_->states[state].end : nextId(program_->states);
    for (StateId child = state != none ? state + 1 : 0; child < end; child = program_->states[child].end) {
        if (!program_->states[child].isHistory() && !takesSurely(child, event) && !childrenTake(child, event)) {
            return false;
        }
    }
    return !program_->state(state).isLeaf();
}

StateId Prospects::leafOf(StateId state) const {
    const StateId onward = onwardFrom(*program_, state);
    return program_->states[onward].isHistory() ? none : onward;
}

} // namespace tickfsm::analysis
