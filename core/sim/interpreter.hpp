#pragma once

#include "core/compile/program.hpp"
#include "core/sim/record.hpp"

#include <functional>

namespace tickfsm::sim {

/// The host's `switchState(old, leaf)`.
using Host = std::function<Answer(StateId from, StateId leaf)>;

class Interpreter {
public:
    /// Without a snapshot, the first input must be `Start`.
    explicit Interpreter(const compiler::Program& program, Snapshot snapshot = {});

    /// The record lasts until the next input. Its lists are reused, so a long run does not allocate.
    const Record& apply(const Input& input, const Host& host);

    [[nodiscard]] const Snapshot& snapshot() const { return record_.after; }

private:
    void tick(Duration dt);
    void wait(Duration dt);
    void send(EventId event);
    void settle();
    /// Counts a selection. False if the input has ended.
    bool maySelect();
    [[nodiscard]] TransitionId selectEventless() const;
    Verdict take(TransitionId transition, bool onTick);
    void move(StateId target, compiler::Actions between);
    void run(compiler::Actions actions);

    [[nodiscard]] StateId active() const { return record_.after.active; }
    [[nodiscard]] const compiler::State& activeState() const { return program_->states[active()]; }
    [[nodiscard]] bool hasEnded() const { return record_.done || record_.looped; }

    const compiler::Program* program_;
    const Host* host_ = nullptr;
    Record record_;
    std::size_t selections_ = 0;
    /// For each eventless transition, the input in which it was last rejected. It is not enabled again within that.
    std::vector<std::uint64_t> rejectedIn_;
    std::uint64_t inputCount_ = 0;
};

} // namespace tickfsm::sim
