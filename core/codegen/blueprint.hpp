#pragma once

#include "core/codegen/names.hpp"
#include "core/codegen/roles.hpp"
#include "core/codegen/sheet.hpp"

#include <functional>

namespace tickfsm::codegen {

/// What the writers of one header share. They leave their text, and word of what it uses, on the sheet.
struct Blueprint {
    Blueprint(const compiler::Program& compiled, const Options& options);

    /// `Transition::Idle_Patrol`, or empty if it needs no name.
    [[nodiscard]] std::string transition(TransitionId id) const {
        return transitionNames[id].empty() ? "" : "Transition::" + transitionNames[id];
    }
    [[nodiscard]] std::string leafAt(std::size_t place) const {
        return sheet.uses("parallel") ? "self.leaves[" + std::to_string(place) + ']' : "self.leaf";
    }
    /// In a crowd, the agent goes before the arguments.
    [[nodiscard]] std::string delegateCall(std::string_view member, std::vector<std::string> arguments = {}) const;

    const compiler::Program& program;
    Names names;
    Places places;
    Roles roles;
    std::vector<std::string> transitionNames;
    /// The states that an action asks about with `In()`. In the middle of a step, only a flag of their own can say.
    std::set<StateId> flagged;
    Sheet sheet;
};

using VisitNode = std::function<void(const expr::Node&)>;

/// Of every expression in the actions.
void forEachNode(const compiler::Program& program, compiler::Actions actions, const VisitNode& visit);

} // namespace tickfsm::codegen
