#include "core/diagrams/import.hpp"

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/blocks.hpp"
#include "core/diagrams/chart_builder.hpp"
#include "core/diagrams/conventions.hpp"
#include "core/diagrams/readers.hpp"
#include "core/diagrams/resolving.hpp"
#include "core/expr/tokens.hpp"
#include "core/xml/encoding.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

std::optional<Source> sourceOf(const std::filesystem::path& file) {
    const std::string extension = toUtf8(file.extension());
    if (isOneOf(extension, ".puml .plantuml .pu .iuml .wsd")) {
        return Source::PlantUml;
    }
    if (isOneOf(extension, ".mmd .mermaid")) {
        return Source::Mermaid;
    }
    return isOneOf(extension, ".md .markdown .mdx") ? std::optional{Source::Markdown} : std::nullopt;
}

std::string textOf(std::string_view bytes) {
    if (bytes.size() > limits::fileMiB << 20U) {
        refuse({}, fmt::format("the text is larger than the limit of {} MiB", limits::fileMiB));
    }
    std::string_view rest = bytes;
    for (std::size_t line = 0; line < limits::diagramLines && !rest.empty(); ++line) {
        takeLine(rest);
    }
    if (!rest.empty()) {
        refuse({}, fmt::format("the text has more than the limit of {} lines", limits::diagramLines));
    }
    // Spelt in lower case, it goes through iconv.
    const Result<std::string> text = xml::decode(withoutByteOrderMark(bytes), "utf-8");
    if (!text) {
        refuse(text.error().position, "this is not UTF-8 text: save the file as UTF-8");
    }
    // What is copied from a web page often has no-break spaces.
    return replaceAll(*text, "\xC2\xA0", " ");
}

/// A line is bounded as an expression is, since it may be one. Gives the number of the line after the last.
int checkLines(Lines lines) {
    while (std::optional<Line> line = lines.next()) {
        if (line->text.size() > limits::expressionBytes) {
            refuse(line->position,
                   fmt::format("the line is longer than the limit of {} bytes", limits::expressionBytes));
        }
        for (; !line->text.empty(); ++line->position.column) {
            if (const char32_t character = takeCharacter(line->text); !isStorable(character)) {
                refuse(line->position,
                       fmt::format("a chart cannot hold the character U+{:04X}: remove it", std::uint32_t{character}));
            }
        }
    }
    return lines.number();
}

[[noreturn]] void refuseOtherKinds(const std::vector<Block>& blocks) {
    if (blocks.empty()) {
        refuse({}, "there is no diagram here: put one in a ```mermaid or ```plantuml block");
    }
    const Block& first = blocks.front();
    const bool isMermaid = first.language == Language::Mermaid;
    if (first.kind.empty()) {
        refuse(first.position, "this is not a Mermaid state diagram: start it with stateDiagram-v2");
    }
    refuse(first.position,
           fmt::format("this is a {} {}, and only state diagrams can be imported: one {}",
                       isMermaid ? "Mermaid" : "PlantUML", first.kind,
                       isMermaid ? "starts with stateDiagram-v2" : "has a line such as [*] --> Idle or state Idle"));
}

std::vector<Block> stateDiagramsIn(std::string_view text, Source source) {
    const Language language = source == Source::Mermaid ? Language::Mermaid : Language::PlantUml;
    const std::vector<Block> all =
        findBlocks(text, source != Source::Markdown ? std::optional{language} : std::nullopt);
    std::vector<Block> blocks;
    std::ranges::copy_if(all, std::back_inserter(blocks),
                         [](const Block& block) { return block.kind == stateDiagram; });
    if (blocks.empty()) {
        refuseOtherKinds(all);
    }
    return blocks;
}

Imported importBlock(const std::vector<Block>& blocks, std::size_t number, bool hasFile) {
    if (number > blocks.size()) {
        refuse({},
               fmt::format("there is no diagram {}: the file has {}", number, countOf(blocks.size(), stateDiagram)));
    }
    const Block& block = blocks[std::max<std::size_t>(number, 1) - 1];
    if (!block.isWhole) {
        refuse(block.position, "the text ends before @enduml: it has been cut short");
    }
    const int endLine = checkLines(block.lines);
    Sketch sketch = block.language == Language::Mermaid ? readMermaid(block.lines) : readPlantUml(block.lines);
    sketch.name = expr::isIdentifier(block.name) ? block.name : "";
    sketch.nodes[top].position = block.position;
    for (std::size_t other = 1; number == 0 && other < blocks.size(); ++other) {
        const std::string advice =
            hasFile ? fmt::format("add #{} to the file's name", other + 1)
                    : fmt::format("paste it by itself, or if it is in a file add #{} to the name", other + 1);
        sketch.warn(blocks[other].position, "only the first state diagram is read: for this one, " + advice);
    }
    separateAlternatives(sketch);
    resolve(sketch);
    const model::Chart chart = buildChart(sketch);
    sketch.warnings.sortByPosition();
    return {chart, std::move(sketch.warnings), {block.lines.number(), endLine}};
}

template <class Work>
Result<std::invoke_result_t<Work>> unlessRefused(const Work& work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        return tl::make_unexpected(refusal.reason);
    }
}

Result<Imported> importText(std::string_view text, Source source, std::size_t number, bool hasFile) {
    return unlessRefused([&] { return importBlock(stateDiagramsIn(textOf(text), source), number, hasFile); });
}

} // namespace

ChartPath::ChartPath(const std::filesystem::path& written) : file(written), source(sourceOf(written)) {
    const std::string extension = toUtf8(written.extension());
    const std::size_t hash = extension.find('#');
    const std::size_t named =
        hash != std::string::npos ? parseNumber<std::size_t>(extension.substr(hash + 1)).value_or(0) : 0;
    if (const auto bare = std::filesystem::path(written).replace_extension(extension.substr(0, named > 0 ? hash : 0));
        named > 0 && sourceOf(bare)) {
        file = bare;
        number = named;
        source = sourceOf(bare);
    }
}

Result<Imported> readChartFile(const std::filesystem::path& path) {
    const ChartPath named(path);
    return readFile(named.file).and_then([&named](const std::string& bytes) {
        return named.source ? importText(bytes, *named.source, named.number, true)
                            : model::Chart::parse(bytes).map([](const model::Chart& chart) { return Imported{chart}; });
    });
}

Result<Imported> importDiagram(std::string_view text, Source source, std::size_t number) {
    return importText(text, source, number, false);
}

Result<std::vector<Result<Imported>>> importEachDiagram(std::string_view bytes, Source source, std::size_t most) {
    return unlessRefused([&] {
        const std::string text = textOf(bytes);
        const std::vector<Block> blocks = stateDiagramsIn(text, source);
        std::vector<Result<Imported>> each;
        if (blocks.size() > most) {
            each.emplace_back(importBlock(blocks, 0, true));
        }
        for (std::size_t number = 1; blocks.size() <= most && number <= blocks.size(); ++number) {
            each.push_back(unlessRefused([&] { return importBlock(blocks, number, true); }));
        }
        return each;
    });
}

std::optional<Source> guessSource(std::string_view text) {
    text = trimmed(withoutByteOrderMark(text));
    const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (text.starts_with('<')) {
        return std::nullopt;
    }
    if (!mermaidKind(Lines(text)).empty()) {
        return Source::Mermaid;
    }
    if (has("```") || has("~~~")) {
        return Source::Markdown;
    }
    return has("@start") || has("[*]") || has("->") ? std::optional{Source::PlantUml} : std::nullopt;
}

} // namespace tickfsm::diagrams
