#pragma once

#include "app/document/document.hpp"

#include <QWidget>

namespace tickfsm::app {

/// Why the chart cannot run. A click selects the state or the transition.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Document& document);
};

} // namespace tickfsm::app
