#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

namespace tickfsm::app {

/// The delegate table, its default, and its rules.
class DelegatePanel : public QWidget {
public:
    explicit DelegatePanel(Session& session);
};

} // namespace tickfsm::app
