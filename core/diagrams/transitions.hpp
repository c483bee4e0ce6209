#pragma once

#include "core/diagrams/glossary.hpp"

#include <span>

namespace tickfsm::diagrams {

/// A transition in the terms of a chart, whose names are known.
struct Meaning {
    const Arrow* arrow = nullptr;
    xml::Attributes attributes{};
    std::vector<model::TypedAction> actions{};
    /// The parts of its label that have been given names.
    std::vector<std::string> prose{};
};

/// Of all the arrows out of one node, in order of priority. One that waits for nothing gets `plainEvent`.
std::vector<Meaning> meaningsOf(Sketch& sketch, Glossary& glossary, std::span<const ArrowId> arrows,
                                const std::string& plainEvent);

std::string targetsOf(const Sketch& sketch, const Arrow& arrow);

} // namespace tickfsm::diagrams
