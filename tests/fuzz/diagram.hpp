// Any text is refused, or gives a chart that opens, compiles and can be exported.
#pragma once

#include "core/compile/compile.hpp"
#include "core/diagrams/export.hpp"
#include "core/diagrams/import.hpp"
#include "tests/fuzz/fuzz.hpp"

inline void tryDiagram(std::string_view text, tickfsm::diagrams::Source source) {
    using namespace tickfsm;
    const Result<diagrams::Imported> imported = diagrams::importDiagram(text, source);
    if (!imported) {
        return;
    }
    const Result<model::Chart> saved = imported->chart.bytes().and_then(model::Chart::parse);
    require(saved.has_value());
    const auto structure = std::make_shared<const model::Structure>(*saved);
    require(compiler::compile(structure).has_value());
    require(!diagrams::exportDiagram(*structure, diagrams::Language::Dot).empty());
    const auto language =
        source == diagrams::Source::Mermaid ? diagrams::Language::Mermaid : diagrams::Language::PlantUml;
    const Result<diagrams::Imported> back =
        diagrams::importDiagram(diagrams::exportDiagram(*structure, language), source);
    require(back && model::Structure(back->chart).states().size() == structure->states().size());
}
