#include "core/codegen/places.hpp"

namespace tickfsm::codegen {

using Kind = compiler::State::Kind;

Places::Places(const compiler::Program& program) : states_(program.states.size() + 1) {
    measure(program);
    allot(program);
}

/// From the leaves up: regions add up, and a compound state needs as much as its largest child.
void Places::measure(const compiler::Program& program) {
    for (StateId id = nextId(program.states); id-- > 0;) {
        const compiler::State& state = program.states[id];
        if (state.isHistory()) {
            continue;
        }
        const Of& own = at(id);
        Of& parent = at(state.parent);
        if (program.state(state.parent).kind == Kind::Parallel && parent.clocks > 0) {
            parent.isFork = true;
            parent.width += own.width;
            parent.clocks += own.clocks + 1;
        } else {
            parent.width = std::max(parent.width, own.width);
            parent.clocks = std::max(parent.clocks, own.clocks + 1);
        }
    }
}

void Places::allot(const compiler::Program& program) {
    // For each state, what its next child gets.
    std::vector<Of> next(states_.size());
    for (StateId id = 0; id < program.states.size(); ++id) {
        const compiler::State& state = program.states[id];
        const Of& parent = at(state.parent);
        Of& offered = next[std::min<std::size_t>(state.parent, root())];
        Of& own = at(id);
        own.fork = parent.isFork ? state.parent : parent.fork;
        if (state.isHistory()) {
            own.place = parent.place;
            own.memory = recalledCount_;
            const bool isWide = state.kind == Kind::DeepHistory || program.state(state.parent).kind == Kind::Parallel;
            recalledCount_ += isWide ? parent.width : 1;
            continue;
        }
        own.place = offered.place;
        own.clock = offered.clock;
        next[id] = {.place = own.place, .clock = own.clock + 1};
        offered.place += parent.isFork ? own.width : 0;
        offered.clock += parent.isFork ? own.clocks + 1 : 0;
    }
}

} // namespace tickfsm::codegen
