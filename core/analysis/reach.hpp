#pragma once

#include "core/analysis/prospects.hpp"

namespace tickfsm::analysis {

/// Which states can be entered and left, with the caution of `Prospects`.
class Reach {
public:
    Reach(const compiler::Program& program, const Prospects& prospects);

    [[nodiscard]] bool mayBeEntered(StateId state) const { return state == none || isEntered_[state]; }
    /// A transition that comes back to it does not count.
    [[nodiscard]] bool mayBeLeft(StateId leaf) const;
    /// Whether a transition without an event, selected for another region, may exit it.
    [[nodiscard]] bool mayBeInterrupted(StateId leaf) const { return isMarked(interrupted_, leaf); }
    /// Whether there is no state that could be active in its place.
    [[nodiscard]] bool isPermanent(StateId state) const;

private:
    void findEntered();
    void markBystanders(TransitionId id, StateId domain);
    [[nodiscard]] bool isMarked(const std::vector<bool>& marks, StateId leaf) const;
    [[nodiscard]] bool mayLeadOutOf(TransitionId id, StateId leaf) const;

    const compiler::Program* program_;
    const Prospects* prospects_;
    std::vector<bool> isEntered_;
    std::vector<std::uint32_t> childCount_;
    /// The states in which one region's transition may exit the others.
    std::vector<bool> shaken_;
    std::vector<bool> interrupted_;
};

} // namespace tickfsm::analysis
