#include "core/diagrams/plantuml_statements.hpp"

#include "core/base/text.hpp"

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// A title or a footer may have its alignment first.
std::string_view withoutAlignment(std::string_view text) {
    Scanner scanner(text);
    return scanner.skipWord("center left right") && isOneOf(Scanner(scanner).takeWord(), "header footer")
               ? scanner.rest()
               : text;
}

bool isStyling(std::string_view text) {
    const bool isDirection = isOneOf(keywordOf(text), "left top") && text.ends_with("direction");
    return isDirection || text.starts_with("!theme") || text.starts_with("!pragma") || text.starts_with("<style>") ||
           isOneOf(keywordOf(text), "skinparam skinparamlocked skin hide show scale title header footer caption "
                                    "mainframe sprite set allowmixing allow_mixing rotate");
}

/// The line that would end the block that this opens, without its spaces. Empty if it opens none.
std::string endingOf(std::string_view text) {
    const std::string keyword = lowered(keywordOf(text));
    if (keyword == "note") {
        // In `#back:red`, the colon is the colour's.
        const std::size_t colour = text.find('#');
        const std::size_t colon = text.find(':');
        const bool hasText = text.find(':', colour < colon ? text.find(' ', colour) : 0) != npos;
        const char* const ending = text.ends_with('{') ? "}" : "endnote";
        return hasText || text.find('"') != npos ? "" : ending;
    }
    if (keyword == "legend") {
        Scanner scanner(text);
        while (scanner.skipWord("legend top bottom left right center")) {
        }
        return scanner.atEnd() ? "endlegend" : "";
    }
    if (isOneOf(text, "title header footer caption")) {
        return "end" + keyword;
    }
    if (text.starts_with("<style>")) {
        return text.ends_with("</style>") ? "" : "</style>";
    }
    Scanner directive(text);
    if (directive.skip("!")) {
        directive.skipWord("unquoted final");
        const std::string word = lowered(directive.takeWord());
        const bool isOneLine = text.find("!return") != npos || text.find(" return ") != npos;
        return isOneOf(word, "procedure function definelong") && !isOneLine ? "!end" + word : "";
    }
    return "";
}

} // namespace

std::string_view keywordOf(std::string_view statement) {
    Scanner scanner(statement);
    const std::string_view word = scanner.takeWord();
    const bool isName = scanner.sees("-") || scanner.sees("<-") || scanner.sees(":") || scanner.sees(".");
    return isName ? "" : word;
}

std::optional<Statement> PlantUmlStatements::next() {
    while (std::optional<Statement> statement = nextLine()) {
        const std::string_view text = withoutAlignment(statement->text);
        if (const std::string ending = endingOf(text); !ending.empty()) {
            takeBlock(*statement, ending);
        } else if (isOneOf(keywordOf(text), "skinparam sprite json")) {
            takeBraces(*statement);
        }
        if (!isStyling(text) || !statement->isClosed) {
            return statement;
        }
    }
    return std::nullopt;
}

std::optional<Statement> PlantUmlStatements::nextLine() {
    while (const std::optional<Line> line = lines_.next()) {
        if (line->text.starts_with('\'')) {
            continue;
        }
        std::string text(line->text);
        for (std::optional<Line> more; text.ends_with('\\') && !text.ends_with("\\\\") && (more = lines_.next());) {
            text.replace(text.size() - 1, 1, more->text);
        }
        if (!removeComments(text)) {
            return Statement{.text = "/'", .position = line->position, .isClosed = false};
        }
        if (!text.empty()) {
            return Statement{std::move(text), line->position};
        }
    }
    return std::nullopt;
}

/// Only a comment that starts a line can go on over others. Elsewhere `/'` may be text.
bool PlantUmlStatements::removeComments(std::string& text) {
    std::string_view rest = text;
    while (rest.starts_with("/'")) {
        rest.remove_prefix(2);
        while (rest.find("'/") == npos) {
            const std::optional<Line> more = lines_.next();
            if (!more) {
                return false;
            }
            rest = more->text;
        }
        rest = trimmed(rest.substr(rest.find("'/") + 2));
    }
    text = std::string(trimmed(rest.substr(0, rest.ends_with("'/") ? rest.rfind("/'") : npos)));
    return true;
}

void PlantUmlStatements::takeBlock(Statement& statement, std::string_view ending) {
    while (const std::optional<Line> line = lines_.next()) {
        if (isOneOf(join(splitWords(line->text), ""), ending)) {
            return;
        }
        if (!line->text.starts_with('\'')) {
            statement.body.append(line->text) += '\n';
        }
    }
    statement.isClosed = false;
}

void PlantUmlStatements::takeBraces(Statement& statement) {
    const auto opened = [](std::string_view text) {
        return std::ranges::count(text, '{') - std::ranges::count(text, '}');
    };
    auto depth = opened(statement.text);
    if (Lines ahead = lines_; depth == 0 && ahead.next().value_or(Line{}).text == "{") {
        lines_ = ahead;
        depth = 1;
    }
    while (depth > 0 && statement.isClosed) {
        const std::optional<Statement> line = nextLine();
        statement.isClosed = line.has_value();
        depth += line ? opened(line->text) : 0;
    }
}

} // namespace tickfsm::diagrams
