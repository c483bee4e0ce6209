#include "core/compile/entry.hpp"

#include <algorithm>
#include <limits>

namespace tickfsm::compiler {

std::span<const EntryStep> EntryPlanner::plan(StateId domain, std::span<const StateId> targets,
                                              const Memories& memories) {
    memories_ = &memories;
    most_ = std::numeric_limits<std::size_t>::max();
    return run(domain, targets);
}

std::span<const EntryStep> EntryPlanner::planStatically(StateId domain, std::span<const StateId> targets,
                                                        std::size_t most) {
    memories_ = nullptr;
    most_ = most;
    return run(domain, targets);
}

std::vector<StateId> EntryPlanner::leavesWith(std::span<const StateId> states, const Memories& memories) {
    std::vector<StateId> leaves;
    for (const auto [state, isDefaultActions] : plan(none, states, memories)) {
        if (!isDefaultActions && program_->states[state].isLeaf()) {
            leaves.push_back(state);
        }
    }
    return leaves;
}

std::span<const EntryStep> EntryPlanner::run(StateId domain, std::span<const StateId> targets) {
    gaveUp_ = false;
    targets_.clear();
    steps_.clear();
    descend(domain, push(targets), targets.empty());
    return std::span(steps_).first(gaveUp_ ? 0 : steps_.size());
}

void EntryPlanner::descend(StateId id, Range wanted, bool isEntered) {
    const State& state = program_->state(id);
    if (wanted.empty() && state.kind == State::Kind::Compound) {
        if (!state.defaultActions.empty()) {
            steps_.push_back({id, true});
        }
        wanted = push(state.defaultTargets.of(program_->targets));
    }
    if (!state.histories.empty()) {
        wanted = resolveHistories(id, wanted, isEntered);
    }
    if (state.kind == State::Kind::Compound && !gaveUp_) {
        StateId child = targets_[wanted.begin];
        while (program_->states[child].parent != id) {
            child = program_->states[child].parent;
        }
        enter(child, wanted);
    } else if (state.kind == State::Kind::Parallel) {
        for (StateId region = id + 1; region < state.end && !gaveUp_; region = program_->states[region].end) {
            if (!program_->states[region].isHistory()) {
                enter(region, wanted);
            }
        }
    }
}

void EntryPlanner::enter(StateId id, Range wanted) {
    steps_.push_back({id});
    gaveUp_ = gaveUp_ || steps_.size() > most_;
    const auto firstFrom = [&](StateId state) {
        const std::span<const StateId> all = wanted.of(targets_);
        return wanted.begin + static_cast<std::uint32_t>(std::ranges::lower_bound(all, state) - all.begin());
    };
    descend(id, {firstFrom(id + 1), firstFrom(program_->states[id].end)}, true);
}

/// Puts what each of the state's own histories stands for in its place.
Range EntryPlanner::resolveHistories(StateId id, Range wanted, bool isEntered) {
    const std::uint32_t begin = nextId(targets_);
    for (std::uint32_t index = wanted.begin; index < wanted.end; ++index) {
        const StateId target = targets_[index];
        const State& history = program_->states[target];
        if (!history.isHistory() || history.parent != id) {
            targets_.push_back(target);
        } else if (memories_ == nullptr) {
            gaveUp_ = true;
        } else if (const std::vector<StateId>& recorded = (*memories_)[history.memory]; !recorded.empty()) {
            push(recorded);
        } else {
            // As in SCXML's algorithm, a default's actions follow the entry of the history's parent.
            if (isEntered && !history.defaultActions.empty()) {
                steps_.push_back({target, true});
            }
            push(history.defaultTargets.of(program_->targets));
        }
    }
    std::sort(targets_.begin() + begin, targets_.end());
    return {begin, nextId(targets_)};
}

Range EntryPlanner::push(std::span<const StateId> states) {
    const std::uint32_t begin = nextId(targets_);
    targets_.insert(targets_.end(), states.begin(), states.end());
    return {begin, nextId(targets_)};
}

} // namespace tickfsm::compiler
