#pragma once

#include "core/analysis/configurations.hpp"
#include "core/analysis/stepper.hpp"

#include <functional>

namespace tickfsm::analysis {

/// Plays the branches of some configurations ahead of a search, on any thread, and keeps only where they lead.
class Scout {
public:
    /// Whether the search has to see a branch for itself. It is called on other threads, while the search goes on.
    using IsNews = std::function<bool(const Stepper::Branch&)>;

    struct Report {
        /// Of `successors`.
        compiler::Range successors{};
        std::uint64_t work = 0;
        bool mayChangeState = false;
        /// If so, the rest is incomplete.
        bool hasNews = false;
    };

    Scout(const Relevance& relevance, std::optional<std::uint32_t> seed) : stepper_(relevance, seed) {}

    void run(const ByteStrings& starts, const IsNews& isNews);

    /// One for each start.
    [[nodiscard]] const std::vector<Report>& reports() const { return reports_; }
    [[nodiscard]] const ByteStrings& successors() const { return successors_; }
    /// One for each successor.
    [[nodiscard]] const std::vector<std::size_t>& hashes() const { return hashes_; }
    [[nodiscard]] const Stepper& stepper() const { return stepper_; }

private:
    Stepper stepper_;
    std::vector<Report> reports_;
    ByteStrings successors_;
    std::vector<std::size_t> hashes_;
};

} // namespace tickfsm::analysis
