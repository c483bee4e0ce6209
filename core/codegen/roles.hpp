#pragma once

#include "core/codegen/places.hpp"

#include <array>

namespace tickfsm::codegen {

/// What a selection is made for.
enum class Trigger : std::uint8_t { Tick, Event, Eventless };
inline constexpr std::array triggers{Trigger::Tick, Trigger::Event, Trigger::Eventless};

/// A transition that a trigger can select.
struct Candidate {
    TransitionId transition = none;
    /// The events that it takes. Empty if that is any.
    std::vector<EventId> events{};
    /// Whether another region can select something along with it.
    bool hasRivals = false;
    /// If they are few: the states of which one must be active for that. Else empty.
    std::vector<StateId> rivals{};
    /// Where it is settled beforehand what comes of two regions taking one event, it has no rivals but these: the
    /// transitions of the second region. One of the first is taken along with them, and one from above gives way.
    std::vector<TransitionId> partners{};
};

/// How each transition is selected, and what an exported machine keeps for it.
class Roles {
public:
    Roles(const compiler::Program& program, const Places& places);

    /// In document order. `none` is the root.
    [[nodiscard]] const std::vector<Candidate>& candidatesOf(StateId state, Trigger trigger) const {
        return candidates_[program_->slotOf(state)].at(static_cast<std::size_t>(trigger));
    }
    /// For one that is taken in another way.
    void dropEventCandidate(TransitionId id);
    /// Whether the time in its source says too little, so that it has a timer of its own.
    [[nodiscard]] bool keepsTimer(TransitionId id) const;
    /// Whether it is a timeout that must remember having been taken, since that does not exit its source.
    [[nodiscard]] bool happensOnce(TransitionId id) const;
    /// Whether it can be taken in one step with others.
    [[nodiscard]] bool isShared(TransitionId id) const { return isShared_[id]; }
    /// Those that need a name at run time. Those with timers come first.
    [[nodiscard]] const std::vector<TransitionId>& named() const { return named_; }

private:
    void collect(StateId state);
    void findRivals(const Places& places);
    void findPartners(const Places& places);
    void pairUp(const std::vector<Candidate*>& candidates, const Places& places);
    void chooseNamed();

    const compiler::Program* program_;
    std::vector<std::array<std::vector<Candidate>, triggers.size()>> candidates_;
    std::vector<bool> isShared_;
    std::vector<TransitionId> named_;
};

} // namespace tickfsm::codegen
