// The W3C's and SCION's cases, as `cases.tsv` lists them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tickfsm::test {

struct ConformanceCase {
    std::filesystem::path chart;
    bool mayBeRefused = false;
    /// Which of a SCION case's expectations matches the W3C's algorithm.
    std::string expectation;

    /// A SCION case says which leaves are active after each event. A W3C case ends in `pass`.
    [[nodiscard]] std::string scenario() const;
};

std::vector<ConformanceCase> conformanceCases(const std::filesystem::path& folder);

} // namespace tickfsm::test
