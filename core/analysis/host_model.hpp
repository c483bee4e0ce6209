#pragma once

#include "core/analysis/relevance.hpp"
#include "core/sim/record.hpp"
#include "core/sim/snapshot.hpp"

namespace tickfsm::analysis {

/// All that a host is assumed to do. docs/analysis.md says it for users.
class HostModel {
public:
    /// The values that are tried for a query or a field. The first is its default.
    struct Choices {
        std::vector<expr::Value> values;
        /// Whether no other value could make a difference.
        bool areAll = true;
    };

    explicit HostModel(const Relevance& relevance);

    /// Those that can have an effect on this machine. `values` of a send is 1 for each field that the host chooses.
    void listInputs(const sim::Snapshot& snapshot, std::vector<const sim::Input*>& inputs);

    /// Empty unless the host chooses it, and it matters.
    [[nodiscard]] const Choices& ofVariable(std::uint32_t variable) const { return variables_[variable]; }
    [[nodiscard]] const Choices& ofField(std::uint32_t field) const { return fields_[field]; }
    /// Fits the choices of fields to the variables that they are compared with.
    void fitFieldsTo(const sim::Snapshot& snapshot);

private:
    void makeSends();

    const compiler::Program* program_;
    bool keepsEvent_;
    bool usesTime_;
    bool mayBeStirred_ = false;
    std::vector<Choices> variables_;
    std::vector<Choices> fields_;
    /// Those with rivals, and the bounds that each one's choices were made for.
    std::vector<std::pair<std::uint32_t, Relevance::Use>> fitted_;
    sim::Input tick_;
    sim::Input sleep_ = sim::Input::wait({});
    sim::Input nudge_ = sim::Input::wait({});
    /// For each event, and then for one that the chart does not know.
    std::vector<std::optional<sim::Input>> sends_;
    std::vector<std::size_t> awaited_;
};

/// Until a delayed event is due, or a timer or a cooldown of an active state runs out. 0 if there is none.
Duration untilNextTimer(const compiler::Program& program, const sim::Snapshot& snapshot);

} // namespace tickfsm::analysis
