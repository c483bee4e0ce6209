#pragma once

#include "core/compile/program.hpp"

#include <span>
#include <vector>

namespace tickfsm::compiler {

/// Works out which states a transition enters, in order. The compiler uses it for what is static, and the interpreter
/// for the rest. It keeps its lists, so it soon stops allocating.
class EntryPlanner {
public:
    /// What each history has recorded, in document order.
    using Memories = std::vector<std::vector<StateId>>;

    explicit EntryPlanner(const Program& program) : program_(&program) {}

    /// `targets` are in document order. With none, the domain's defaults are entered.
    std::span<const EntryStep> plan(StateId domain, std::span<const StateId> targets, const Memories& memories);
    /// Nothing if the plan depends on a history or has more than `most` steps.
    std::span<const EntryStep> planStatically(StateId domain, std::span<const StateId> targets, std::size_t most);

    /// The leaves of a legal configuration that has these states: they are entered on paper, and defaults fill any
    /// gaps.
    std::vector<StateId> leavesWith(std::span<const StateId> states, const Memories& memories);

private:
    std::span<const EntryStep> run(StateId domain, std::span<const StateId> targets);
    /// `wanted` is a range of `targets_`, all inside the state.
    void descend(StateId id, Range wanted, bool isEntered);
    void enter(StateId id, Range wanted);
    Range resolveHistories(StateId id, Range wanted, bool isEntered);
    Range push(std::span<const StateId> states);

    const Program* program_;
    const Memories* memories_ = nullptr;
    std::size_t most_ = 0;
    bool gaveUp_ = false;
    std::vector<StateId> targets_;
    std::vector<EntryStep> steps_;
};

} // namespace tickfsm::compiler
