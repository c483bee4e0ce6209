#include "core/diagrams/export.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/diagrams/writers.hpp"

namespace tickfsm::diagrams {

std::optional<Language> languageFor(const std::filesystem::path& output) {
    const std::string extension = toUtf8(output.extension());
    if (isOneOf(extension, ".puml .plantuml")) {
        return Language::PlantUml;
    }
    if (isOneOf(extension, ".mmd")) {
        return Language::Mermaid;
    }
    return isOneOf(extension, ".dot .gv") ? std::optional{Language::Dot} : std::nullopt;
}

std::string exportDiagram(const model::Structure& structure, Language language) {
    const Sketch sketch = sketchOf(structure, language);
    switch (language) {
    case Language::PlantUml: return writePlantUml(sketch);
    case Language::Mermaid: return writeMermaid(sketch);
    case Language::Dot: break;
    }
    return writeDot(sketch);
}

bool isExportedDiagram(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::string text = std::filesystem::is_regular_file(file, ignored) ? readFile(file).value_or("") : "";
    std::string_view rest = text;
    takeLine(rest);
    return trimmed(takeLine(rest)).ends_with(generatedMark);
}

} // namespace tickfsm::diagrams
