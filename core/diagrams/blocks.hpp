// Finding the diagrams in a text: between Markdown's fences, between `@start` and `@end`, or as all of it.
#pragma once

#include "core/diagrams/scanner.hpp"
#include "core/diagrams/sketch.hpp"

namespace tickfsm::diagrams {

struct Block {
    Language language;
    Lines lines;
    Position position;
    /// Such as "sequence diagram". Empty if it is of no known kind.
    std::string kind;
    /// What follows `@startuml`.
    std::string_view name{};
    /// False if `@enduml` is missing.
    bool isWhole = true;
};

/// A text with no sign of any diagram is taken as one in the language `expected`, if there is such.
std::vector<Block> findBlocks(std::string_view text, std::optional<Language> expected);

} // namespace tickfsm::diagrams
