// Warnings that need no run. Each is certain, unless the host forces a state or overrules the table.
#pragma once

#include "core/analysis/finding.hpp"
#include "core/analysis/reach.hpp"

namespace tickfsm::analysis {

Findings check(const compiler::Program& program);

/// A chart, and what can be known of it without running it.
struct Outlook {
    explicit Outlook(const compiler::Program& itsProgram) : program(itsProgram) {}
    Outlook(const Outlook&) = delete;
    Outlook& operator=(const Outlook&) = delete;

    const compiler::Program& program;
    Prospects prospects{program};
    Reach reach{program, prospects};
};

// The parts of `check`.
void checkStates(const Outlook& outlook, Findings& findings);
void checkTransitions(const Outlook& outlook, Findings& findings);
void checkLoops(const Outlook& outlook, Findings& findings);
void checkUnused(const Outlook& outlook, Findings& findings);

/// Adds the finding for a state that `Reach` rules out.
void addUnreachable(const Outlook& outlook, StateId state, Findings& findings);
std::string whyUnreachable(const Outlook& outlook, StateId state);
/// "is always rejected, by rule 2". Empty if the transition may be taken as drawn, or has no target.
std::string whyNeverTaken(const Outlook& outlook, TransitionId id);

inline Finding* addFor(const compiler::Program& program, TransitionId id, std::string_view code, Findings& findings) {
    const model::Transition& drawn = program.structure->transitions()[id];
    return findings.add(*program.structure, code, *drawn.element, drawn.source);
}

} // namespace tickfsm::analysis
