// The commands that set breakpoints, and that run until something happens.
#pragma once

#include "app/debugger/session.hpp"

class QMenu;

namespace tickfsm::app {

/// On entering the selected state, or on the selected transition.
void toggleBreakpoint(Session& session);
void addBreakpointsForSelection(QMenu& menu, Session& session);
void addBreakpointChoices(QMenu& menu, Session& session);
void addGoalChoices(QMenu& menu, Session& session);

} // namespace tickfsm::app
