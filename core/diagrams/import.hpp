// Charts from PlantUML and Mermaid state diagrams, alone or inside Markdown.
#pragma once

#include "core/model/chart.hpp"

#include <filesystem>

namespace tickfsm::diagrams {

enum class Source : std::uint8_t { PlantUml, Mermaid, Markdown };

struct Imported {
    /// From a diagram it always compiles, and `xml::locate` gives the diagram's own lines.
    model::Chart chart;
    /// What was left out, or is not as it was drawn.
    Diagnostics warnings{};
    /// The first line of this one, and the line after its last.
    std::pair<int, int> lines{};
};

/// A file, and which of its state diagrams is meant: `notes.md#2` is the second.
struct ChartPath {
    explicit ChartPath(const std::filesystem::path& written);

    std::filesystem::path file;
    /// From 1. It is 0 if none is named, and the first is then taken with a warning about the others.
    std::size_t number = 0;
    /// By the extension. Nothing for SCXML.
    std::optional<Source> source;
};

/// Any chart: SCXML, or a diagram.
Result<Imported> readChartFile(const std::filesystem::path& path);

/// What the text says of itself counts before `source`.
Result<Imported> importDiagram(std::string_view text, Source source, std::size_t number = 0);

/// Each state diagram of a file. Of more than `most`, only the first, with a warning about the others.
Result<std::vector<Result<Imported>>> importEachDiagram(std::string_view bytes, Source source, std::size_t most);

/// For text that has no file. Nothing if it looks like no diagram.
std::optional<Source> guessSource(std::string_view text);

} // namespace tickfsm::diagrams
