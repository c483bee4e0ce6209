#pragma once

#include "core/analysis/configurations.hpp"
#include "core/analysis/finding.hpp"
#include "core/analysis/scouts.hpp"

#include <chrono>

namespace tickfsm::analysis {

struct Bounds {
    std::uint64_t mebibytes = 512;
    std::uint64_t seconds = 30;
};

/// `Enough` is for whoever has stopped it.
enum class Ending : std::uint8_t { Complete, Enough, MemoryBound, TimeBound, Cancelled };

/// "it reached its bound of 30 s". Empty unless a bound or the user has ended it.
std::string whyCutShort(Ending ending, const Bounds& bounds);

/// Goes through a machine's configurations, the nearest first. Those to which no scenario leads come after all others.
/// Scouts play the branches on every core, and the order is the same however many there are.
class Search {
public:
    struct Edge {
        std::uint32_t from = none;
        /// Among the branches from there.
        std::uint64_t place = 0;
    };
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
    };
    struct Visitor {
        Scouts::IsNews isNews;
        /// For each branch that is news or ends a scenario, perhaps twice, and for some others. False ends the search.
        std::function<bool(Edge edge, const Stepper::Branch& branch)> visit;
    };

    Search(const Relevance& relevance, Bounds bounds, Progress progress,
           std::optional<std::uint32_t> seed = std::nullopt);

    Ending run(const Visitor& visitor);
    /// It ends with `Enough` after this much more work.
    void limitWork(std::uint64_t more) { mostWork_ = std::min(mostWork_, work_ + more); }
    /// Counts the work of branches that have been played, and now and then looks at the bounds. Nothing while there is
    /// room.
    std::optional<Ending> spend(std::uint64_t work);
    /// For what remains to be done once the search has ended.
    void allowMoreTime(double shareOfBound);

    /// Number 0 is the machine before its start.
    [[nodiscard]] const Configurations& configurations() const { return found_; }
    /// All before this have had each of their branches played.
    [[nodiscard]] std::uint32_t explored() const { return explored_; }
    [[nodiscard]] bool hasScenario(std::uint32_t configuration) const { return configuration < withScenario_; }
    [[nodiscard]] bool startAsks() const { return startAsks_; }
    [[nodiscard]] std::uint32_t countWithScenario() const { return withScenario_; }
    [[nodiscard]] bool isBeyondScenarios() const { return withScenario_ != none; }
    /// What has kept scenarios from getting everywhere, to follow "it": "comes after a fault or a broken invariant".
    [[nodiscard]] std::string whyBeyondScenarios() const;
    /// Whether one of its own branches may.
    [[nodiscard]] bool mayChangeState(std::uint32_t configuration) const {
        return configuration >= explored_ || mayChangeState_[configuration];
    }
    /// For some of the others, in their order: the farthest configuration that one of its branches leads to.
    [[nodiscard]] const std::deque<Link>& onwardLinks() const { return onwardLinks_; }
    [[nodiscard]] std::vector<std::string> describeSamples() const;
    [[nodiscard]] Stepper& stepper() { return stepper_; }

    // From the start, for where `hasScenario`. Empty if there are more than a scenario should have.
    std::vector<Move> movesTo(std::uint32_t configuration);
    std::vector<Move> movesThrough(Edge edge);

private:
    std::optional<Ending> exploreTheRest(const Visitor& visitor);
    std::optional<Ending> takeReports(const Survey& survey, const Visitor& visitor);
    std::optional<Ending> exploreNext(const Visitor& visitor);
    std::optional<Ending> expand(std::uint32_t from, const Visitor& visitor);

    const Relevance* relevance_;
    std::optional<std::uint32_t> seed_;
    Stepper stepper_;
    std::set<std::string> scoutsSamples_;
    Bounds bounds_;
    Progress progress_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Configurations found_;
    std::uint32_t explored_ = 0;
    std::uint32_t withScenario_ = none;
    // The two things that keep a scenario from getting somewhere.
    bool startAsks_ = false;
    bool failsOnTheWay_ = false;
    /// Those with a branch that has been put off.
    std::vector<std::uint32_t> unfinished_;
    std::vector<bool> mayChangeState_;
    std::deque<Link> onwardLinks_;
    std::uint64_t work_ = 0;
    std::uint64_t mostWork_ = UINT64_MAX;
    std::uint64_t nextLook_ = 0;
    bool isSearching_ = true;
};

} // namespace tickfsm::analysis
