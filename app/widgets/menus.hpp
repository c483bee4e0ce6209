// Menus that more than one view offers.
#pragma once

#include "app/document/document.hpp"
#include "core/model/nesting.hpp"

#include <functional>

class QMenu;

namespace tickfsm::app {

/// An item for each state that `offer` allows, or a searchable list if there are many.
void addStateChoices(QMenu& menu, const Document& document, const std::function<void(StateId)>& choose,
                     const std::function<bool(StateId)>& offer = {});

/// Accept, Reject, and Redirect to each state that `offer` allows.
void addVerdictChoices(QMenu& menu, const Document& document, const std::function<void(Verdict, StateId)>& decide,
                       const std::function<bool(StateId)>& offer);
/// The same for one cell of the delegate table.
void addVerdictChoices(QMenu& menu, Document& document, model::StatePair pair);

/// For the selected state.
void addKindChoices(QMenu& menu, Document& document);

QString describeKind(model::StateKind kind);
QString describePair(const model::Structure& structure, model::StatePair pair);

} // namespace tickfsm::app
