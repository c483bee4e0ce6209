#pragma once

#include "app/document/document.hpp"

#include <QFrame>

namespace tickfsm::app {

/// Says that a chart has come from a diagram, and lists what was not carried over as it is drawn.
class ImportBanner : public QFrame {
public:
    explicit ImportBanner(Document& document);
};

} // namespace tickfsm::app
