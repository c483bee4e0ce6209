// Explores every behaviour of a chart, as far as the bounds allow.
#pragma once

#include "core/analysis/search.hpp"

namespace tickfsm::analysis {

struct VerifyOptions {
    Bounds bounds{};
    /// Whether the host may write the variables that the chart never assigns.
    bool hostWrites = false;
};

struct Verification {
    Findings findings{};
    Ending ending = Ending::Complete;
    std::uint64_t configurations = 0;
    /// How far it got.
    std::string coverage{};
    /// What only some values were tried of.
    std::vector<std::string> samples{};
    /// What was taken for granted of the host.
    std::vector<std::string> assumptions{};
    /// The variables that matter, which the host was assumed not to write.
    std::vector<std::uint32_t> constants{};
    /// The outermost states that were not reached, where that does not show that they cannot be.
    std::vector<StateId> unreached{};

    /// Whether what it has not found is not there, given the assumptions.
    [[nodiscard]] bool isExhaustive() const { return ending == Ending::Complete && samples.empty(); }
    /// All but the findings, as sentences.
    [[nodiscard]] std::vector<std::string> summary(const compiler::Program& program) const;
};

Verification verify(const compiler::Program& program, const VerifyOptions& options = {}, const Progress& progress = {});

} // namespace tickfsm::analysis
