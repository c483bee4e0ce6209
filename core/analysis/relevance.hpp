#pragma once

#include "core/compile/program.hpp"

namespace tickfsm::analysis {

std::vector<bool> assignedVariables(const compiler::Program& program);
/// Whether `_event` may be read after its own transitions are over, such as by a guard that waits for no event.
bool readsEventLater(const compiler::Program& program);

/// What can have a bearing on where a machine goes, or on an invariant. A count that only the host reads has none, and
/// would make the configurations endless.
class Relevance {
public:
    /// Of a variable, a query, a field, or the time in a state.
    struct Use {
        bool matters = false;
        /// Whether all that is done with it is to compare it with its `bounds` and its `rivals`.
        bool isOnlyCompared = true;
        std::vector<expr::Value> bounds{};
        /// For a field: the variables that its event's guards compare it with, before any action can change them.
        std::vector<std::uint32_t> rivals{};
    };

    /// With `hostWrites`, the variables that the chart never assigns are the host's to choose, as queries are.
    Relevance(const compiler::Program& program, bool hostWrites);

    [[nodiscard]] const compiler::Program& program() const { return *program_; }
    [[nodiscard]] bool matters(const expr::Node& node) const {
        return nodes_[static_cast<std::size_t>(&node - program_->code.data())];
    }
    [[nodiscard]] const Use& ofVariable(std::uint32_t variable) const { return variables_[variable]; }
    [[nodiscard]] const Use& ofField(std::uint32_t field) const { return fields_[field]; }
    [[nodiscard]] const Use& ofTimeIn(StateId state) const { return times_[program_->slotOf(state)]; }
    /// For the leaf that a rule is asked about.
    [[nodiscard]] const Use& ofTimeInOldState() const { return times_.back(); }

    [[nodiscard]] bool isAssigned(std::uint32_t variable) const { return isAssigned_[variable]; }
    [[nodiscard]] bool isTheHosts(std::uint32_t variable) const {
        return program_->symbols.variables[variable].isQuery || (hostWrites_ && !isAssigned_[variable]);
    }
    /// The variables that matter, and that nobody changes.
    [[nodiscard]] std::vector<std::uint32_t> constants() const;
    [[nodiscard]] bool keepsEvent() const { return keepsEvent_; }
    [[nodiscard]] bool usesTime() const;

private:
    void mark(expr::ExprId id, std::optional<expr::Value> comparedWith = std::nullopt);
    void markRivalries(expr::ExprId guard);
    void noteMatters(Use& use);
    [[nodiscard]] Use* useOf(const expr::Node& node);

    const compiler::Program* program_;
    bool hostWrites_;
    bool keepsEvent_;
    std::vector<bool> isAssigned_;
    std::vector<bool> nodes_;
    std::vector<Use> variables_;
    std::vector<Use> fields_;
    std::vector<Use> times_;
    /// What is stored in each variable or field that has not been found to matter yet.
    std::multimap<const Use*, expr::ExprId> sources_;
    std::vector<expr::ExprId> pending_;
};

} // namespace tickfsm::analysis
