// Telling a state diagram from the other kinds, so that those can be refused by name.
#include "core/diagrams/plantuml_statements.hpp"
#include "core/diagrams/readers.hpp"

#include <array>
#include <span>

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Sign {
    std::string_view words;
    std::string_view kind;
};

constexpr std::array plantUmlSigns{
    Sign{"state", stateDiagram},
    Sign{"participant boundary control collections queue activate deactivate autonumber alt loop box",
         "sequence diagram"},
    Sign{"class interface enum abstract annotation namespace", "class diagram"},
    Sign{"start stop if while repeat fork partition", "activity diagram"},
    Sign{"usecase", "use case diagram"},
    Sign{"component", "component diagram"},
    Sign{"node artifact cloud", "deployment diagram"},
    Sign{"object map", "object diagram"},
    Sign{"robust concise clock binary", "timing diagram"},
    Sign{"nwdiag", "network diagram"},
    Sign{"salt", "wireframe"},
};

constexpr std::array mermaidSigns{
    Sign{"statediagram", stateDiagram},
    Sign{"graph flowchart", "flowchart"},
    Sign{"sequencediagram zenuml", "sequence diagram"},
    Sign{"classdiagram", "class diagram"},
    Sign{"erdiagram", "entity relationship diagram"},
    Sign{"journey", "user journey"},
    Sign{"gantt", "Gantt chart"},
    Sign{"pie", "pie chart"},
    Sign{"quadrantchart", "quadrant chart"},
    Sign{"requirementdiagram", "requirement diagram"},
    Sign{"gitgraph", "Git graph"},
    Sign{"c4context c4container c4component c4dynamic c4deployment", "C4 diagram"},
    Sign{"mindmap", "mind map"},
    Sign{"timeline", "timeline"},
    Sign{"sankey", "Sankey diagram"},
    Sign{"xychart", "XY chart"},
    Sign{"block", "block diagram"},
    Sign{"packet", "packet diagram"},
    Sign{"kanban", "Kanban board"},
    Sign{"architecture", "architecture diagram"},
    Sign{"radar", "radar chart"},
    Sign{"treemap", "treemap"},
};

std::string_view kindBy(std::string_view word, std::span<const Sign> signs) {
    const auto found = std::ranges::find_if(signs, [word](const Sign& sign) { return isOneOf(word, sign.words); });
    return found != signs.end() ? found->kind : "";
}

bool has(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [text](std::string_view part) { return text.find(part) != npos; });
}

} // namespace

std::string_view plantUmlKind(Lines lines) {
    // With nothing to decide it, PlantUML takes the first of its kinds that can read every line.
    std::string_view likely = stateDiagram;
    PlantUmlStatements statements(lines);
    while (const std::optional<Statement> statement = statements.next()) {
        const std::string_view text = statement->text;
        const std::string_view unlabelled = text.substr(0, text.find_first_of(":\""));
        if (const std::string_view kind = kindBy(keywordOf(text), plantUmlSigns); !kind.empty()) {
            return kind;
        }
        if (has(unlabelled, {"[*]", "[H]", "[H*]"})) {
            return stateDiagram;
        }
        if (has(unlabelled, {"(*)"}) || (text.starts_with(':') && text.ends_with(';'))) {
            return "activity diagram";
        }
        if (text.starts_with('[') || text.starts_with('(')) {
            likely = text.starts_with('[') ? "component diagram" : "use case diagram";
        } else if (has(unlabelled, {"<|", "|>", "*--", "--*", " o--", "--o ", "--{", "}--"})) {
            likely = "class diagram";
        } else if (likely == stateDiagram && (has(unlabelled, {"->", "<-"}) || isOneOf(keywordOf(text), "actor"))) {
            likely = "sequence diagram";
        }
    }
    return likely;
}

std::optional<Line> takeMermaidHeader(Lines& lines) {
    std::optional<Line> line = lines.next();
    const auto passThrough = [&](const auto& isLast) {
        while (line && !isLast(line->text)) {
            line = lines.next();
        }
        line = lines.next();
    };
    while (line && (line->text == "---" || line->text.starts_with("%%"))) {
        if (line->text == "---") {
            line = lines.next();
            passThrough([](std::string_view text) { return text == "---"; });
        } else {
            passThrough([isDirective = line->text.starts_with("%%{")](std::string_view text) {
                return !isDirective || text.find("}%%") != npos;
            });
        }
    }
    return line;
}

std::string_view mermaidKind(Lines lines) {
    return kindBy(Scanner(takeMermaidHeader(lines).value_or(Line{}).text).takeWord(), mermaidSigns);
}

} // namespace tickfsm::diagrams
