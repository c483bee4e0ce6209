#include "core/analysis/checks.hpp"

namespace tickfsm::analysis {

Findings check(const compiler::Program& program) {
    const Outlook outlook(program);
    Findings findings;
    checkStates(outlook, findings);
    checkTransitions(outlook, findings);
    checkLoops(outlook, findings);
    checkUnused(outlook, findings);
    findings.sort();
    return findings;
}

} // namespace tickfsm::analysis
