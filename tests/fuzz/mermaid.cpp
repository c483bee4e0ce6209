#include "tests/fuzz/diagram.hpp"

void tryInput(std::string_view input) {
    tryDiagram(input, tickfsm::diagrams::Source::Mermaid);
}
