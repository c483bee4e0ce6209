#pragma once

#include "app/canvas/diagram.hpp"
#include "app/document/document.hpp"
#include "core/model/geometry.hpp"

namespace tickfsm::app {

/// `arranged` holds the places given to states that the file does not place, so that they stay put from one edit to
/// the next. New ones are added to it.
Diagram buildDiagram(const Document& document, model::Centres& arranged);

} // namespace tickfsm::app
