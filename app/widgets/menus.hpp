// Menus that more than one view offers.
#pragma once

#include "app/document/document.hpp"

#include <functional>

class QMenu;

namespace tickfsm::app {

/// An item for each state that `offer` allows, or a searchable list if there are many.
void addStateChoices(QMenu& menu, const Document& document, const std::function<void(StateId)>& choose,
                     const std::function<bool(StateId)>& offer = {});

/// Accept, Reject and Redirect, for one cell of the delegate table.
void addVerdictChoices(QMenu& menu, Document& document, model::StatePair pair);

QString describePair(const model::Structure& structure, model::StatePair pair);

} // namespace tickfsm::app
