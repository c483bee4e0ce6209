#pragma once

#include "core/analysis/byte_strings.hpp"
#include "core/analysis/stepper.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>

namespace tickfsm::analysis {

/// Where the branches of a batch of configurations lead.
struct Survey {
    struct Report {
        /// Of `successors`.
        compiler::Range successors{};
        std::uint64_t work = 0;
        bool mayChangeState = false;
        /// If so, the rest is incomplete.
        bool hasNews = false;
    };

    /// One for each configuration.
    std::vector<Report> reports;
    ByteStrings successors{};
    /// One for each successor.
    std::vector<std::size_t> hashes{};
    std::set<std::string> samples{};
};

/// Play batches of configurations ahead of a search, on every core.
class Scouts {
public:
    /// Whether the search has to see a branch for itself. It is called on other threads, while the search goes on.
    using IsNews = std::function<bool(const Stepper::Branch&)>;

    Scouts(const Relevance& relevance, std::optional<std::uint32_t> seed, IsNews isNews)
        : relevance_(&relevance), seed_(seed), isNews_(std::move(isNews)) {}

    /// Whether another batch would help to keep every core busy.
    [[nodiscard]] bool wantMore() const { return out_.size() < 8 * cores_; }
    [[nodiscard]] bool areOut() const { return !out_.empty(); }
    void send(ByteStrings batch);
    /// That of the earliest batch.
    Survey take();

private:
    using Task = std::packaged_task<Survey(Stepper&)>;

    void scout(const std::stop_token& stop);

    const Relevance* relevance_;
    std::optional<std::uint32_t> seed_;
    IsNews isNews_;
    std::size_t cores_ = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    std::deque<std::future<Survey>> out_;
    std::mutex mutex_;
    std::condition_variable_any sent_;
    std::deque<Task> waiting_;
    /// Last, so that they end before all that they use.
    std::vector<std::jthread> threads_;
};

} // namespace tickfsm::analysis
