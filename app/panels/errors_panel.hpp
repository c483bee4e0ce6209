#pragma once

#include "app/document/document.hpp"

#include <QWidget>

namespace tickfsm::app {

/// Why the chart cannot run. A click selects the state or the transition.
class ErrorsPanel : public QWidget {
public:
    explicit ErrorsPanel(Document& document);
};

} // namespace tickfsm::app
