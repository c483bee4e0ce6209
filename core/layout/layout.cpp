#include "core/layout/layout.hpp"

#include "core/layout/draft.hpp"

namespace tickfsm::layout {

std::optional<Drawing> layOut(const Graph& graph, const Progress& progress) {
    try {
        Pace pace(progress);
        const Nesting nesting(graph);
        pace.headFor(1, 2 * nesting.legs.size());
        return draftOf(graph, nesting, {}, pace);
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

} // namespace tickfsm::layout
