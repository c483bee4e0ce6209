#pragma once

#include "app/debugger/session.hpp"

#include <QStackedWidget>

namespace tickfsm::app {

/// Everything about the selected state or transition, or about the chart when nothing is selected.
class Inspector : public QStackedWidget {
public:
    explicit Inspector(Session& session);
};

} // namespace tickfsm::app
