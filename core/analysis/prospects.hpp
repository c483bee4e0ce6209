#pragma once

#include "core/compile/program.hpp"

#include <functional>

namespace tickfsm::analysis {

/// What can become of each transition and each rule, whatever the variables are and as long as the host lets the
/// table's verdicts stand. Whatever it rules out cannot happen, but not all that it leaves open can.
class Prospects {
public:
    enum class Obstacle : std::uint8_t {
        None,
        NeverEnabled, ///< Its condition or its weight is a constant that says so.
        Sibling,      ///< An earlier transition of its source is always chosen in its place.
        Children,     ///< Each state inside its source takes the event first.
    };

    struct OfTransition {
        Obstacle obstacle = Obstacle::None;
        TransitionId sibling = none;
        bool mayBeAccepted = false;
        bool mayBeRejected = false;
        /// A rule that may reject it. `none` if only the table's default does.
        RuleId rejecter = none;
        std::vector<StateId> redirects{};

        [[nodiscard]] bool mayMove() const { return mayBeAccepted || !redirects.empty(); }
    };

    struct OfRule {
        bool mayDecide = false;
        /// An earlier rule that decides a proposal which this one covers.
        RuleId preceder = none;
    };

    /// `target` is the state that a redirect names.
    using OnVerdict = std::function<void(RuleId rule, Verdict verdict, StateId target)>;

    explicit Prospects(const compiler::Program& program);

    [[nodiscard]] const OfTransition& ofTransition(TransitionId id) const { return transitions_[id]; }
    [[nodiscard]] const OfRule& ofRule(RuleId id) const { return rules_[id]; }

    /// Visits each verdict that the transition may get while this leaf is the old state.
    void forEachVerdict(TransitionId id, StateId leaf, const OnVerdict& visit) const;

    /// The time in its source from which on it is enabled, if nothing else can keep it from being that.
    [[nodiscard]] std::optional<Duration> sureAfter(TransitionId id) const;
    /// Whether one of the state's own transitions is always selected for the event.
    [[nodiscard]] bool takesSurely(StateId state, EventId event) const;
    /// The leaf that entering a state comes to. `none` if that depends on a history.
    [[nodiscard]] StateId leafOf(StateId state) const;
    [[nodiscard]] bool holdsParallel(StateId state) const { return holdsParallel_[program_->slotOf(state)]; }
    [[nodiscard]] bool isInParallel(StateId state) const { return state != none && isInParallel_[state]; }
    /// The innermost region that is or holds it, and is not the first of its parallel state. `none` if there is none.
    [[nodiscard]] StateId laterRegionOf(StateId state) const {
        return state < laterRegion_.size() ? laterRegion_[state] : none;
    }

private:
    /// Leaves that no rule tells apart on one of its sides fare alike, so one can stand for all.
    class Samples {
    public:
        Samples(const compiler::Program& program, StateId model::Rule::* side);
        /// Calls `visit(leaf, state)`, where the leaf stands for others in that state.
        void forEachIn(StateId state, const auto& visit) const;

    private:
        const compiler::Program* program_;
        /// In document order.
        std::vector<StateId> named_;
        /// For each state, a leaf with no named state between the two, or `none`.
        std::vector<StateId> plainLeaf_;
    };

    void weigh(TransitionId id);
    /// Whether, of several active leaves in its source, it can only be proposed from the first.
    [[nodiscard]] bool isSelectedForFirstLeaf(TransitionId id) const;
    void findShadows(StateId source);
    [[nodiscard]] bool childrenTake(StateId state, EventId event) const;
    /// Returns the rule that decides if no earlier one does, or `none`.
    [[nodiscard]] RuleId consult(TransitionId id, StateId from, StateId to, bool isTheOnlyLeaf,
                                 const OnVerdict& visit) const;
    void forEachProposed(TransitionId id, const auto& visit) const;

    const compiler::Program* program_;
    std::vector<bool> holdsParallel_;
    std::vector<bool> isInParallel_;
    std::vector<StateId> laterRegion_;
    Samples olds_;
    Samples news_;
    std::vector<OfTransition> transitions_;
    std::vector<OfRule> rules_;
};

} // namespace tickfsm::analysis
