#pragma once

#include "core/analysis/relevance.hpp"
#include "core/sim/snapshot.hpp"

namespace tickfsm::analysis {

/// Visits each active state once, and last the root.
void forEachActive(const compiler::Program& program, std::span<const StateId> leaves, const auto& visit) {
    StateId before = none;
    for (const StateId leaf : leaves) {
        for (StateId state = leaf; state != none && (before == none || state > before);
             state = program.states[state].parent) {
            visit(state);
        }
        before = leaf;
    }
    visit(none);
}

/// A *configuration* is all of a snapshot that has a bearing on its future, in few bytes. Its times count from now, so
/// a machine that goes round comes back to the same one. None is the start of another.
class Packing {
public:
    /// The generator, if it is kept, comes last.
    Packing(const Relevance& relevance, bool keepsGenerator);

    void pack(const sim::Snapshot& snapshot, std::string& configuration) const;
    /// What has no bearing is left as it is.
    void unpack(std::string_view configuration, sim::Snapshot& snapshot);

private:
    /// Writes a snapshot to a `Writer`, or fills one from a `Reader`.
    void transfer(auto& stream, auto& snapshot) const;
    void transferTimesIn(StateId state, auto& stream, auto& snapshot) const;

    const compiler::Program* program_;
    bool keepsEvent_;
    bool keepsGenerator_;
    bool hasParallels_;
    bool usesTime_;
    /// Room for those of a delayed event that is being unpacked.
    std::vector<expr::Value> fieldValues_;
    std::vector<std::uint32_t> variables_;
    std::vector<std::uint32_t> fields_;
    std::vector<std::uint32_t> cooldowns_;
    /// For each state, the time in it from which on more makes no difference.
    std::vector<Duration> longestTimeIn_;
};

} // namespace tickfsm::analysis
