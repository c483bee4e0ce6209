#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

namespace tickfsm::app {

/// The timeline, with the choice of variables to plot.
class TimelinePanel : public QWidget {
public:
    explicit TimelinePanel(Session& session);
};

} // namespace tickfsm::app
