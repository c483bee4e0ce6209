#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

namespace tickfsm::app {

/// What the machine was given and what was decided, newest last. A click selects the transition.
class DecisionsPanel : public QWidget {
public:
    explicit DecisionsPanel(Session& session);
};

} // namespace tickfsm::app
