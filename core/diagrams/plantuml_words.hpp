// The parts of PlantUML's statements.
#pragma once

#include "core/diagrams/scanner.hpp"

namespace tickfsm::diagrams {

/// One end of an arrow: `Idle`, `[*]`, `[H]`, `Parent[H*]` or `===bar===`.
struct End {
    std::string_view name{};
    std::string_view sign{};
    std::vector<std::string_view> stereotypes{};
};

struct Shaft {
    bool pointsBack = false;
    bool pointsOn = false;
    bool isHidden = false;
};

/// Bare or in quotes.
std::string_view takeName(Scanner& scanner);
/// It passes the colours, links and tags among them.
std::vector<std::string_view> takeStereotypes(Scanner& scanner, bool isInArrow = false);
std::optional<End> takeEnd(Scanner& scanner);
/// Such as `-->`, `-up->`, `x-[#red,dashed]->o` or `<--`.
std::optional<Shaft> takeShaft(Scanner& scanner);

} // namespace tickfsm::diagrams
