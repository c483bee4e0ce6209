#pragma once

#include "core/analysis/search.hpp"

namespace tickfsm::analysis {

/// Whether an input has come to what is sought. `configuration` may have the generator at its end.
using Goal = std::function<bool(const sim::Record& record, std::string_view configuration)>;

struct Sighting {
    /// The first branch of a scenario that comes to the goal.
    std::optional<Search::Edge> edge;
    Ending ending;
};

Sighting lookFor(const Goal& goal, Search& search);

/// Finds a seed with which a plain interpreter makes these moves, and sees that it comes to the goal. Where they need
/// more luck than a seed has, it looks for a longer way with the first few seeds.
std::optional<Witness> witnessOf(const Relevance& relevance, const std::vector<Move>& moves, const Goal& goal,
                                 const Progress& progress);

} // namespace tickfsm::analysis
