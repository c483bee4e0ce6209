// Between plain text and the text of a diagram, in which many characters mean something.
#pragma once

#include "core/diagrams/sketch.hpp"

namespace tickfsm::diagrams {

/// What PlantUML or Mermaid would show: with line breaks and entities as characters, and without styles.
std::string plainText(std::string_view markup);

/// On one line, such that the language shows exactly `text`, whether in quotes or after a colon.
std::string markupFor(std::string_view text, Language language);

} // namespace tickfsm::diagrams
