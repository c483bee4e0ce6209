#include "core/base/text.hpp"
#include "core/diagrams/plantuml_statements.hpp"
#include "core/diagrams/plantuml_words.hpp"
#include "core/diagrams/readers.hpp"
#include "core/diagrams/sketcher.hpp"

#include <fmt/core.h>

#include <set>

namespace tickfsm::diagrams {
namespace {

using Claim = Sketcher::Claim;
using Kind = Node::Kind;

class PlantUmlReader {
public:
    Sketch read(Lines lines) {
        PlantUmlStatements statements(lines);
        while (const std::optional<Statement> statement = statements.next()) {
            sketcher_.setPosition(statement->position);
            if (!statement->isClosed) {
                refuse(statement->position, fmt::format("{} starts a block that never ends", excerpt(statement->text)));
            }
            if (!readStatement(*statement)) {
                sketcher_.leaveOut(statement->text);
            }
        }
        return sketcher_.finish();
    }

private:
    bool readStatement(const Statement& statement) {
        const std::string_view text = statement.text;
        const std::string keyword = lowered(keywordOf(text));
        const Scanner after(text.substr(keyword.size()));
        if (keyword == "state" && !after.atEnd()) {
            return readState(after);
        }
        if (keyword == "note") {
            readNote(after, statement.body);
        } else if (keyword == "legend") {
            sketcher_.annotate(top, statement.body.empty() ? after.rest() : statement.body);
        } else if (text == "}" || keyword == "endstate" || (keyword == "end" && isOneOf(after.rest(), "state"))) {
            sketcher_.close();
        } else if (text == "{" && last_ != none) {
            sketcher_.open(last_);
        } else if (text.size() > 1 && text.find_first_not_of(text[0] == '|' ? '|' : '-') == std::string_view::npos) {
            sketcher_.divide();
        } else if (text.starts_with("!include") || text.starts_with("!import")) {
            sketcher_.warn(fmt::format("{} is left out: nothing outside the file is read", excerpt(text)));
        } else if (text.starts_with('!')) {
            sketcher_.warn(fmt::format("{} is left out: the preprocessor is not run", excerpt(text)));
        } else if (!keyword.empty() && keyword != "json" && text.ends_with('{')) {
            sketcher_.warn(fmt::format("{} is no state, so only what is in it is kept", excerpt(text)));
            sketcher_.open(sketcher_.scope());
        } else {
            return readArrowOrDescription(Scanner(text));
        }
        return true;
    }

    /// In `Parent.Child`, a dot is a step inwards if it declares that state or follows a known one.
    NodeId stateNamed(std::string_view name, Claim claim) {
        const std::size_t dot = name.rfind('.');
        const bool isPath = dot != std::string_view::npos && dot > 0 && dot + 1 < name.size() &&
                            name.find(' ') == std::string_view::npos && sketcher_.find(name) == none;
        if (!isPath || (claim != Claim::Declared && sketcher_.find(name.substr(0, name.find('.'))) == none)) {
            return sketcher_.mention(name, claim);
        }
        NodeId node = sketcher_.mention(name.substr(0, name.find('.')), Claim::Used);
        for (std::size_t start = name.find('.') + 1; start > 0 && start < name.size();
             start = name.find('.', start) + 1) {
            const std::string_view path = name.substr(0, name.find('.', start));
            const NodeId namesake = sketcher_.find(path.substr(start));
            const bool isTaken = namesake != none && sketcher_.sketch().childToward(node, namesake) != namesake;
            node = sketcher_.mentionIn(node, isTaken || start == path.size() ? path : path.substr(start));
        }
        return node;
    }

    bool readState(Scanner scanner) {
        const bool startsQuoted = scanner.sees("\"");
        std::string_view name = takeName(scanner);
        std::string_view title;
        if (scanner.skipWord("as")) {
            const bool endsQuoted = scanner.sees("\"");
            title = takeName(scanner);
            if (startsQuoted || !endsQuoted) {
                std::swap(name, title);
            }
        }
        if (trimmed(name).empty()) {
            return false;
        }
        // At the top level, only braces take a state out of the parent in which it was first used.
        const bool places = sketcher_.scope() != top || scanner.rest().ends_with('{') || sketcher_.find(name) == none;
        last_ = stateNamed(name, places ? Claim::Declared : Claim::Used);
        if (!title.empty()) {
            sketcher_.entitle(last_, title);
        }
        for (const std::string_view stereotype : takeStereotypes(scanner)) {
            sketcher_.mark(last_, stereotype);
        }
        if (scanner.skip(":")) {
            sketcher_.describe(last_, scanner.take());
        } else if (scanner.skip("{") || scanner.skipWord("begin") || scanner.rest().ends_with('{')) {
            sketcher_.open(last_);
            if (scanner.rest().ends_with('}')) {
                sketcher_.close();
                scanner.skip("}");
            }
        }
        if (!scanner.atEnd() && !scanner.sees("'")) {
            sketcher_.leaveOut(scanner.rest());
        }
        return true;
    }

    void readNote(Scanner scanner, std::string_view body) {
        const std::optional<std::string_view> quoted = scanner.takeBetween("\"", "\"");
        NodeId about = sketcher_.scope();
        if (scanner.skipWord("as")) {
            noteNames_.emplace(takeName(scanner));
        } else {
            scanner.skipWord("left right top bottom");
            const bool isOfState = scanner.skipWord("of on");
            if (sketcher_.find("link") == none && scanner.skipWord("link")) {
                about = sketcher_.sketch().arrows.empty() ? about : sketcher_.sketch().arrows.back().from;
            } else if (isOfState) {
                const std::string_view name = takeName(scanner);
                scanner.takeBetween("[", "]");
                about = name.empty() || noteNames_.contains(name) ? about : stateNamed(name, Claim::None);
            } else if (last_ != none) {
                about = last_;
            }
        }
        takeStereotypes(scanner);
        sketcher_.annotate(about, scanner.skip(":") ? scanner.rest() : quoted.value_or(body));
    }

    NodeId nodeAt(const End& end, Kind star) {
        const NodeId named = end.name.empty() ? none : stateNamed(end.name, Claim::Used);
        if (!end.sign.empty()) {
            const Kind history = end.sign.size() == 1 ? Kind::History : Kind::DeepHistory;
            return sketcher_.pseudo(end.sign == "*" ? star : history, named);
        }
        for (const std::string_view stereotype : end.stereotypes) {
            sketcher_.mark(named, stereotype);
        }
        return last_ = named;
    }

    bool readArrowOrDescription(Scanner scanner) {
        const std::optional<End> left = takeEnd(scanner);
        if (left && left->sign.empty() && scanner.skip(":")) {
            sketcher_.describe(nodeAt(*left, Kind::Start), scanner.rest());
            return true;
        }
        const std::optional<Shaft> shaft = takeShaft(scanner);
        const std::optional<End> right = takeEnd(scanner);
        if (scanner.sees("'")) {
            scanner.take();
        }
        if (!left || !shaft || !right || !(scanner.atEnd() || scanner.skip(":"))) {
            return false;
        }
        if (noteNames_.contains(left->name) || noteNames_.contains(right->name)) {
            return true;
        }
        if (shaft->isHidden) { // It only arranges the states.
            for (const End* end : {&*left, &*right}) {
                last_ = end->sign.empty() ? nodeAt(*end, Kind::Start) : last_;
            }
            return true;
        }
        if (shaft->pointsBack == shaft->pointsOn) {
            return false;
        }
        const NodeId first = nodeAt(*left, shaft->pointsOn ? Kind::Start : Kind::End);
        const NodeId second = nodeAt(*right, shaft->pointsOn ? Kind::End : Kind::Start);
        sketcher_.connect(shaft->pointsOn ? first : second, shaft->pointsOn ? second : first, scanner.rest());
        return true;
    }

    Sketcher sketcher_;
    NodeId last_ = none;
    std::set<std::string, std::less<>> noteNames_;
};

} // namespace

Sketch readPlantUml(Lines lines) {
    return PlantUmlReader().read(lines);
}

} // namespace tickfsm::diagrams
