#pragma once

#include "app/canvas/diagram.hpp"
#include "app/canvas/placement.hpp"
#include "app/document/document.hpp"

namespace tickfsm::app {

Diagram buildDiagram(const Document& document, Arranged& arranged);

} // namespace tickfsm::app
