// "How do I get here?"
#pragma once

#include "core/analysis/search.hpp"

namespace tickfsm::analysis {

struct Way {
    /// The fewest inputs from the start.
    std::optional<Witness> witness{};
    /// One sentence: what it is, or why there is none.
    std::string account{};
};

Way wayToState(const compiler::Program& program, StateId state, const Bounds& bounds = {},
               const Progress& progress = {});
/// To where it is taken. Failing that, to where it is at least proposed.
Way wayToTransition(const compiler::Program& program, TransitionId transition, const Bounds& bounds = {},
                    const Progress& progress = {});

} // namespace tickfsm::analysis
