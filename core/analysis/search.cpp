#include "core/analysis/search.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

constexpr std::uint64_t workBetweenLooks = 2048;
constexpr std::size_t mostMoves = 200'000;

} // namespace

std::string whyCutShort(Ending ending, const Bounds& bounds) {
    switch (ending) {
    case Ending::MemoryBound: return fmt::format("it reached its bound of {} MiB", bounds.mebibytes);
    case Ending::TimeBound: return fmt::format("it reached its bound of {} s", bounds.seconds);
    case Ending::Cancelled: return "it was cancelled";
    default: return {};
    }
}

Search::Search(const Relevance& relevance, Bounds bounds, Progress progress, std::optional<std::uint32_t> seed)
    : stepper_(relevance, seed), bounds_(bounds), progress_(std::move(progress)) {
    found_.add({}, none);
}

Ending Search::run(const Visit& visit) {
    std::optional<Ending> ending;
    const auto exploreTheRest = [&] {
        while (!ending && explored_ < found_.size()) {
            ending = expand(explored_, visit);
            explored_ += ending ? 0U : 1U;
        }
    };
    exploreTheRest();
    withScenario_ = found_.size();
    for (auto from = unfinished_.begin(); !ending && from != unfinished_.end(); ++from) {
        ending = expand(*from, visit);
    }
    exploreTheRest();
    isSearching_ = false;
    return ending.value_or(Ending::Complete);
}

std::optional<Ending> Search::expand(std::uint32_t from, const Visit& visit) {
    const std::string_view before = found_[from];
    stepper_.beginAt(before);
    for (Edge edge{from}; const Stepper::Branch* branch = stepper_.next(); ++edge.place) {
        std::uint32_t to = none;
        if (branch->scenarioCanGoOn() || isBeyondScenarios()) {
            to = branch->configuration == before ? from : found_.add(branch->configuration, from);
        } else if (unfinished_.empty() || unfinished_.back() != from) {
            unfinished_.push_back(from);
        }
        if (!visit(edge, *branch, to)) {
            return Ending::Enough;
        }
        if (const std::optional<Ending> ending = spend(*branch)) {
            return ending;
        }
    }
    return std::nullopt;
}

std::optional<Ending> Search::spend(const Stepper::Branch& branch) {
    work_ += 1 + branch.record.outcomes.size() + (branch.configuration.size() / 64);
    if (work_ < nextLook_) {
        return std::nullopt;
    }
    nextLook_ = work_ + workBetweenLooks;
    const std::size_t bytes = found_.bytes() + (unfinished_.capacity() * sizeof(std::uint32_t));
    const double memory = static_cast<double>(bytes) / 0x1p20 / static_cast<double>(bounds_.mebibytes);
    const double time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() /
                        static_cast<double>(bounds_.seconds);
    if (progress_ && !progress_(std::min(std::max(memory, time), 1.0))) {
        return Ending::Cancelled;
    }
    if (isSearching_ && (memory >= 1 || found_.isFull())) {
        return Ending::MemoryBound;
    }
    return time < 1 ? std::nullopt : std::optional{Ending::TimeBound};
}

void Search::allowMoreTime(double shareOfBound) {
    const std::chrono::duration<double> spent((1 - shareOfBound) * static_cast<double>(bounds_.seconds));
    const auto now = std::chrono::steady_clock::now();
    if (now - start_ > spent) {
        start_ = now - std::chrono::duration_cast<std::chrono::steady_clock::duration>(spent);
    }
}

/// No move is kept during the search. Each is found again among the branches of the configuration before.
std::vector<Move> Search::movesTo(std::uint32_t configuration) {
    std::vector<Move> moves;
    for (; configuration != 0; configuration = found_.parentOf(configuration)) {
        if (moves.size() == mostMoves) {
            return {};
        }
        stepper_.beginAt(found_[found_.parentOf(configuration)]);
        const Stepper::Branch* branch = stepper_.next();
        while (!branch->scenarioCanGoOn() || branch->configuration != found_[configuration]) {
            branch = stepper_.next();
        }
        moves.push_back(branch->move);
    }
    std::ranges::reverse(moves);
    return moves;
}

std::vector<Move> Search::movesThrough(Edge edge) {
    std::vector<Move> moves = movesTo(edge.from);
    if (moves.empty() && edge.from != 0) {
        return {};
    }
    stepper_.beginAt(found_[edge.from]);
    for (; edge.place > 0; --edge.place) {
        stepper_.next();
    }
    moves.push_back(stepper_.next()->move);
    return moves;
}

} // namespace tickfsm::analysis
