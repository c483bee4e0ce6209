#pragma once

#include "core/diagrams/import.hpp"

namespace tickfsm::diagrams {

/// The text with `name` for the word `old`, such that its diagram imports as `wanted`. It fails if no such change does.
Result<std::string> renameInDiagram(std::string_view text, const ChartPath& path, std::string_view old,
                                    std::string_view name, const model::Chart& wanted);

} // namespace tickfsm::diagrams
