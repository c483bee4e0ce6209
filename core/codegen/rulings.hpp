#pragma once

#include "core/codegen/blueprint.hpp"
#include "core/codegen/code.hpp"

namespace tickfsm::codegen {

/// What the table says to a transition, where that is the same every time.
struct KnownRuling {
    bool accepts = true;
    /// `none` if the default decides.
    RuleId rule = none;
};

/// Nothing if the table has to be consulted at run time.
std::optional<KnownRuling> knownRuling(const compiler::Program& program, const compiler::Transition& transition);

/// The table as functions, if any transition has turned out to need that.
void writeTable(Blueprint& blueprint, Code& out);

} // namespace tickfsm::codegen
