#pragma once

#include "core/analysis/configurations.hpp"
#include "core/analysis/stepper.hpp"

#include <functional>

namespace tickfsm::analysis {

/// Plays the branches of some configurations ahead of a search, on any thread, and keeps only where they lead.
class Scout {
public:
    /// Whether the search has to see a branch for itself. It is called on several threads at once.
    using IsNews = std::function<bool(const Stepper::Branch&)>;

    struct Successor {
        std::size_t hash;
        std::uint32_t begin;
        std::uint32_t length;
    };

    struct Report {
        /// Of `successors`.
        compiler::Range successors{};
        std::uint64_t work = 0;
        bool mayChangeState = false;
        /// If so, the rest is incomplete.
        bool hasNews = false;
    };

    Scout(const Relevance& relevance, std::optional<std::uint32_t> seed) : stepper_(relevance, seed) {}

    void run(const Configurations& found, compiler::Range range, const IsNews& isNews);

    /// One for each in the range.
    [[nodiscard]] const std::vector<Report>& reports() const { return reports_; }
    [[nodiscard]] const std::vector<Successor>& successors() const { return successors_; }
    [[nodiscard]] std::string_view configurationOf(const Successor& successor) const {
        return std::string_view(bytes_).substr(successor.begin, successor.length);
    }
    [[nodiscard]] const Stepper& stepper() const { return stepper_; }

private:
    Stepper stepper_;
    std::vector<Report> reports_;
    std::vector<Successor> successors_;
    std::string bytes_;
};

} // namespace tickfsm::analysis
