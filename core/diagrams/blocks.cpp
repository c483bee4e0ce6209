#include "core/diagrams/blocks.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/readers.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t mostBlocks = 10'000;

/// Takes the lines before the first that `isEnd`, and that one too. False if there is none.
std::pair<Lines, bool> takeUntil(Lines& lines, bool isQuoted, const auto& isEnd) {
    const Lines start = lines;
    for (Lines before = lines; const std::optional<Line> line = lines.next(); before = lines) {
        if (isEnd(line->text)) {
            return {start.until(before, isQuoted), true};
        }
    }
    return {start.until(lines, isQuoted), false};
}

void add(std::vector<Block>& blocks, Block block) {
    if (blocks.size() == mostBlocks) {
        refuse(block.position, fmt::format("the file has more than the limit of {} diagrams", mostBlocks));
    }
    blocks.push_back(std::move(block));
}

void addMarked(std::vector<Block>& blocks, Lines lines) {
    while (const std::optional<Line> line = lines.next()) {
        if (Scanner opening(line->text); opening.skip("@start")) {
            const std::string type = lowered(opening.takeWord());
            const auto [body, isWhole] =
                takeUntil(lines, false, [](std::string_view text) { return text.starts_with("@end"); });
            const std::string kind =
                type == "uml" ? std::string(plantUmlKind(body)) : std::string(shortened(type)) + " diagram";
            add(blocks, {Language::PlantUml, body, line->position, kind, opening.rest(), isWhole});
        }
    }
}

void addBare(std::vector<Block>& blocks, Language language, Lines lines, Position position) {
    const std::string_view kind = language == Language::Mermaid ? mermaidKind(lines) : plantUmlKind(lines);
    add(blocks, {language, lines, position, std::string(kind)});
}

/// Without the signs of the quotations and list items that it is in.
Scanner withinContainers(std::string_view line) {
    Scanner scanner(line);
    scanner.takeWhile(
        [](char byte) { return isDigit(byte) || std::string_view(">-*+.) \t").find(byte) != std::string_view::npos; });
    return scanner;
}

void addFenced(std::vector<Block>& blocks, Lines lines) {
    while (const std::optional<Line> line = lines.next()) {
        Scanner opening = withinContainers(line->text);
        const char sign = opening.rest().find_first_of("`~:") == 0 ? opening.rest().front() : '`';
        const std::string_view fence = opening.takeWhile([sign](char byte) { return byte == sign; });
        const bool isInline = sign == '`' && opening.rest().find('`') != std::string_view::npos;
        opening.takeWhile([](char byte) { return byte == '{' || byte == '.'; });
        const bool isMermaid = opening.skipWord("mermaid mmd");
        // Three colons also open admonitions, which may have diagrams in them.
        if (fence.size() < 3 || isInline || (sign == ':' && !isMermaid)) {
            continue;
        }
        const Lines body =
            takeUntil(lines, line->text.starts_with('>'), [&](std::string_view text) {
                const std::string_view closing = withinContainers(text).rest();
                return closing.starts_with(fence) && closing.find_first_not_of(sign) == std::string_view::npos;
            }).first;
        const std::size_t before = blocks.size();
        if (!isMermaid) {
            addMarked(blocks, body);
        }
        if (blocks.size() == before && (isMermaid || opening.skipWord("plantuml puml uml"))) {
            addBare(blocks, isMermaid ? Language::Mermaid : Language::PlantUml, body, line->position);
        }
    }
}

} // namespace

std::vector<Block> findBlocks(std::string_view text, std::optional<Language> expected) {
    const Lines lines(text);
    std::vector<Block> blocks;
    addFenced(blocks, lines);
    if (blocks.empty()) {
        addMarked(blocks, lines);
    }
    const std::string_view kind = mermaidKind(lines);
    if (blocks.empty() && (expected || kind == stateDiagram)) {
        const bool isMermaid = !kind.empty() || expected == Language::Mermaid;
        addBare(blocks, isMermaid ? Language::Mermaid : Language::PlantUml, lines, {1, 1});
    }
    return blocks;
}

} // namespace tickfsm::diagrams
