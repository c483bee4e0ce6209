#include "core/analysis/search.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis {
namespace {

constexpr std::uint64_t workBetweenLooks = 2048;
/// With fewer configurations, handing them over would take longer than it saves.
constexpr std::uint32_t batchSize = 256;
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
    : relevance_(&relevance), seed_(seed), stepper_(relevance, seed), bounds_(bounds), progress_(std::move(progress)) {
    found_.add({}, Configurations::hashOf({}), none);
}

Ending Search::run(const Visitor& visitor) {
    std::optional<Ending> ending = exploreTheRest(visitor);
    withScenario_ = found_.size();
    for (auto from = unfinished_.begin(); !ending && from != unfinished_.end(); ++from) {
        ending = expand(*from, visitor);
    }
    ending = ending ? ending : exploreTheRest(visitor);
    isSearching_ = false;
    return ending.value_or(Ending::Complete);
}

std::optional<Ending> Search::exploreTheRest(const Visitor& visitor) {
    Scouts scouts(*relevance_, seed_, visitor.isNews);
    std::uint32_t scouted = explored_;
    std::optional<Ending> ending;
    while (!ending && explored_ < found_.size()) {
        for (scouted = std::max(scouted, explored_); scouts.wantMore() && found_.size() - scouted >= batchSize;) {
            ByteStrings batch;
            while (batch.size() < batchSize) {
                batch.add(found_[scouted++]);
            }
            scouts.send(std::move(batch));
        }
        ending = scouts.areOut() ? takeReports(scouts.take(), visitor) : exploreNext(visitor);
    }
    return ending;
}

std::optional<Ending> Search::takeReports(const Survey& survey, const Visitor& visitor) {
    constexpr std::size_t lookAhead = 16;
    const auto& [reports, successors, hashes, samples] = survey;
    scoutsSamples_.insert(samples.begin(), samples.end());
    std::optional<Ending> ending;
    for (auto report = reports.begin(); !ending && report != reports.end(); ++report) {
        if (report->hasNews) {
            ending = exploreNext(visitor);
            continue;
        }
        std::uint32_t farthest = 0;
        for (std::size_t index = report->successors.begin; index < report->successors.end; ++index) {
            found_.expect(hashes[std::min(index + lookAhead, hashes.size() - 1)]);
            farthest = std::max(farthest, found_.add(successors[index], hashes[index], explored_));
        }
        if (!report->mayChangeState && farthest != 0 && found_.parentOf(farthest) != explored_) {
            onwardLinks_.push_back({explored_, farthest});
        }
        mayChangeState_.push_back(report->mayChangeState);
        ++explored_;
        ending = spend(report->work);
    }
    return ending;
}

std::optional<Ending> Search::exploreNext(const Visitor& visitor) {
    mayChangeState_.push_back(false);
    const std::optional<Ending> ending = expand(explored_, visitor);
    explored_ += ending ? 0U : 1U;
    return ending;
}

std::optional<Ending> Search::expand(std::uint32_t from, const Visitor& visitor) {
    stepper_.beginAt(found_[from]);
    Edge edge{from};
    for (const Stepper::Branch* branch = stepper_.next(); branch != nullptr; branch = stepper_.next(), ++edge.place) {
        if (branch->mayChangeState()) {
            mayChangeState_[from] = true;
        }
        startAsks_ = startAsks_ || !branch->scenarioCanPlay;
        failsOnTheWay_ = failsOnTheWay_ || (branch->record.hasFailed() && branch->scenarioCanPlay);
        if (!branch->scenarioCanGoOn() && !isBeyondScenarios()) {
            if (unfinished_.empty() || unfinished_.back() != from) {
                unfinished_.push_back(from);
            }
        } else if (branch->configuration != found_[from]) {
            found_.add(branch->configuration, Configurations::hashOf(branch->configuration), from);
        }
        if (const std::optional<Ending> ending =
                visitor.visit(edge, *branch) ? spend(branch->work()) : Ending::Enough) {
            return ending;
        }
    }
    return std::nullopt;
}

std::string Search::whyBeyondScenarios() const {
    return fmt::format("{}{}{}", failsOnTheWay_ ? "comes after a fault or a broken invariant" : "",
                       failsOnTheWay_ && startAsks_ ? ", or " : "",
                       startAsks_ ? "needs other values than the defaults at the very start" : "");
}

std::vector<std::string> Search::describeSamples() const {
    std::set<std::string> samples = stepper_.describeSamples();
    samples.insert(scoutsSamples_.begin(), scoutsSamples_.end());
    return {samples.begin(), samples.end()};
}

std::optional<Ending> Search::spend(std::uint64_t work) {
    work_ += work;
    if (isSearching_ && work_ >= mostWork_) {
        return Ending::Enough;
    }
    if (work_ < nextLook_) {
        return std::nullopt;
    }
    nextLook_ = work_ + workBetweenLooks;
    const std::size_t bytes =
        found_.bytes() + (unfinished_.capacity() * sizeof(std::uint32_t)) + (onwardLinks_.size() * sizeof(Link));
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
