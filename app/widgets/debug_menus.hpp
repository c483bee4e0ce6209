// The commands that set breakpoints, and that run until something happens or find the way there.
#pragma once

#include "app/debugger/session.hpp"

class QMenu;

namespace tickfsm::app {

/// On entering the selected state, or on the selected transition.
void toggleBreakpoint(Session& session);
/// To the selected state or transition.
void showWayToSelection(Session& session);
/// "How do I get here?", and the fixes for its warnings.
void addAnalysisForSelection(QMenu& menu, Session& session);
void addBreakpointsForSelection(QMenu& menu, Session& session);
void addBreakpointChoices(QMenu& menu, Session& session);
void addGoalChoices(QMenu& menu, Session& session);

} // namespace tickfsm::app
