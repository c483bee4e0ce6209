#pragma once

#include "core/analysis/search.hpp"

namespace tickfsm::analysis {

/// The configurations from which no input can ever change the active states again. Few edges are kept, and it plays
/// those again that it needs.
class DeadEnds {
public:
    explicit DeadEnds(Search& search) : search_(&search) {}

    /// Once the search has ended. Gives the reason if it could not finish.
    std::optional<Ending> settle();
    [[nodiscard]] bool has(std::uint32_t configuration) const { return fates_[configuration] == Fate::Dead; }

private:
    /// Whatever is not known to be dead is `Alive` in the end: what was sampled, has faulted, or was not explored.
    enum class Fate : std::uint8_t { Unknown, Sought, Alive, Dead };

    /// And those that it was found from.
    void markAlive(std::uint32_t id);
    std::optional<Ending> lookForWayOut(std::uint32_t start);

    Search* search_;
    std::vector<Fate> fates_;
};

} // namespace tickfsm::analysis
