// Edits that the user types, on the canvas or in the Inspector alike.
#pragma once

#include "app/document/document.hpp"

namespace tickfsm::app {

/// A state's name, or a transition's label.
std::string textOf(const model::Structure& structure, Key element);

/// The edit that gives the state or the transition this text, or what is wrong with the text.
Result<Document::Edit> editForText(const model::Structure& structure, Key element, const std::string& text);

} // namespace tickfsm::app
