#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

namespace tickfsm::app {

/// The states as a list that can be searched, with the active one marked.
class OutlinePanel : public QWidget {
public:
    explicit OutlinePanel(Session& session);
};

} // namespace tickfsm::app
