#pragma once

#include "app/canvas/diagram.hpp"
#include "app/document/document.hpp"

#include <unordered_set>

namespace tickfsm::app {

/// What the compiler has found, which may come some time after the edit.
struct CompilerMarks {
    std::unordered_set<Key> problems{};
    std::unordered_set<Key> shadowed{};

    bool operator==(const CompilerMarks&) const = default;
};

CompilerMarks compilerMarksOf(const Document& document);

/// Stands in for the layout that the file lacks, until the user moves something.
struct ProvisionalLayout {
    model::Placement placement{};
    /// The source and the target that each route was made for.
    std::unordered_map<Key, std::pair<Key, Key>> ends{};
};

/// The nodes are settled, and the fresh edges not yet routed. What is the same as in `earlier` is taken from there, so
/// that an edit costs little in a large chart.
Diagram buildDiagram(std::shared_ptr<const model::Structure> structure, const CompilerMarks& marks,
                     const ProvisionalLayout& provisional, Diagram earlier = {});

} // namespace tickfsm::app
