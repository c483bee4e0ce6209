#pragma once

#include "core/codegen/code.hpp"
#include "core/codegen/features.hpp"
#include "core/codegen/names.hpp"

namespace tickfsm::codegen {

/// Writes the private members that are the chart itself: what each state does on a tick, an event, entry and exit.
class BehaviourWriter {
public:
    BehaviourWriter(const compiler::Program& program, const Names& names);

    [[nodiscard]] std::string members();
    /// The statements that start the machine.
    [[nodiscard]] std::string start() const;
    /// The statements that go to the state that `target` names, from whichever is active.
    [[nodiscard]] std::string moveTo(std::string_view target) const;

    // What `members` turned out to need.
    [[nodiscard]] bool asks() const { return asks_; }
    [[nodiscard]] bool refuses() const { return refuses_; }
    /// How many eventless transitions can be rejected.
    [[nodiscard]] std::size_t rejectable() const { return rejectable_; }

private:
    struct Trigger {
        bool isTick = false;
        /// For an eventless transition: the statement that keeps it from being proposed again.
        std::string onReject{};
    };

    void writeOnTick(Code& out);
    void writeOnEvent(Code& out);
    void writeEventless(Code& out);
    void writeCallsByState(Code& out, compiler::Actions compiler::State::* actions) const;

    void writeEventCases(Code& out, const compiler::Reactions& reactions, StateId from);
    /// False if one of them is always taken.
    bool writeEventlessChain(Code& out, const compiler::Reactions& reactions, StateId from);

    /// `from` is `none` for a transition that applies in every state.
    void writeTransition(Code& out, TransitionId transition, StateId from, const Trigger& trigger);
    void writeForEveryState(Code& out, TransitionId transition, const Trigger& trigger);
    void writeProposal(Code& out, TransitionId transition, const model::Ruling& ruling, const Trigger& trigger);
    void writeMove(Code& out, StateId from, compiler::Actions between, StateId to) const;
    void writeCalls(Code& out, compiler::Actions actions) const;

    const compiler::Program* program_;
    const Names* names_;
    Features features_;
    bool asks_ = false;
    bool refuses_ = false;
    std::size_t rejectable_ = 0;
};

} // namespace tickfsm::codegen
