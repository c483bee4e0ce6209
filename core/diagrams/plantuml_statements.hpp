#pragma once

#include "core/diagrams/scanner.hpp"

namespace tickfsm::diagrams {

struct Statement {
    std::string text;
    Position position;
    /// The lines of a note or a legend.
    std::string body{};
    /// False if the text ended before the block that this opens.
    bool isClosed = true;
};

/// PlantUML's lines without comments and styling, and with each block or continued line as one statement.
class PlantUmlStatements {
public:
    explicit PlantUmlStatements(Lines lines) : lines_(lines) {}

    std::optional<Statement> next();

private:
    std::optional<Statement> nextLine();
    bool removeComments(std::string& text);
    void takeBlock(Statement& statement, std::string_view ending);
    void takeBraces(Statement& statement);

    Lines lines_;
};

/// The first word. Empty if an arrow or a colon follows it, since it is then the name of a state.
std::string_view keywordOf(std::string_view statement);

} // namespace tickfsm::diagrams
