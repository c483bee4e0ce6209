// A chart as PlantUML, Mermaid or DOT.
#pragma once

#include "core/diagrams/language.hpp"
#include "core/model/structure.hpp"

#include <filesystem>
#include <optional>

namespace tickfsm::diagrams {

/// By the extension.
std::optional<Language> languageFor(const std::filesystem::path& output);

/// Any chart has one, whether or not it runs.
std::string exportDiagram(const model::Structure& structure, Language language);

/// Whether the file is an earlier export, which another may replace.
bool isExportedDiagram(const std::filesystem::path& file);

} // namespace tickfsm::diagrams
