// From the lines of one diagram to a sketch. They throw a `Refusal` where they cannot go on.
#pragma once

#include "core/diagrams/scanner.hpp"
#include "core/diagrams/sketch.hpp"

namespace tickfsm::diagrams {

inline constexpr std::string_view stateDiagram = "state diagram";

/// Such as "sequence diagram", as PlantUML would take these lines from between `@startuml` and `@enduml`.
std::string_view plantUmlKind(Lines lines);
Sketch readPlantUml(Lines lines);

/// The line that says which kind it is, after any front matter, directives and comments.
std::optional<Line> takeMermaidHeader(Lines& lines);
/// Empty if they do not start as any Mermaid diagram does.
std::string_view mermaidKind(Lines lines);
Sketch readMermaid(Lines lines);

} // namespace tickfsm::diagrams
