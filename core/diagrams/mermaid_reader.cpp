// Mermaid's statements need no line break between them, and its keywords are never names.
#include "core/base/text.hpp"
#include "core/diagrams/readers.hpp"
#include "core/diagrams/sketcher.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

using Claim = Sketcher::Claim;
using Kind = Node::Kind;

constexpr std::size_t npos = std::string_view::npos;

std::string_view takeId(Scanner& scanner) {
    const std::string_view text = scanner.rest();
    std::size_t end = 0;
    for (; end < text.size(); ++end) {
        const std::string_view two = text.substr(end, 2);
        if (std::string_view(" \t:;{}\"").find(text[end]) != npos || two == "--" || two == "->" || two == "%%" ||
            two == "<<" || two == "[[" || (end == 0 && text[0] == '-')) {
            break;
        }
    }
    return scanner.take(end);
}

std::string_view takeText(Scanner& scanner) {
    const std::string_view text = scanner.take();
    return text.substr(0, text.find("%%"));
}

/// `Idle`, `Idle:::style` or `[*]`.
struct Mention {
    std::string_view id;
    std::string_view style;
};

Mention takeMention(Scanner& scanner) {
    const std::string_view id = takeId(scanner);
    return {id, !id.empty() && scanner.skip(":::") ? takeId(scanner) : ""};
}

class MermaidReader {
public:
    explicit MermaidReader(Lines lines) : lines_(lines) {}

    Sketch read() {
        std::optional<Line> line = takeMermaidHeader(lines_);
        Scanner header(line->text);
        header.takeWord();
        header.skip("-v2");
        for (line->text = header.rest(); line; line = lines_.next()) {
            position_ = line->position;
            sketcher_.setPosition(position_);
            for (Scanner scanner(line->text); !scanner.atEnd();) {
                if (const std::string_view statement = scanner.rest(); !readStatement(scanner)) {
                    sketcher_.leaveOut(statement);
                    break;
                }
            }
        }
        return sketcher_.finish();
    }

private:
    /// The lines up to the first that has `ending`, and what is before it there.
    std::string takeThrough(std::string_view first, std::string_view ending) {
        std::string body;
        for (std::optional<Line> line = Line{first, position_}; line; line = lines_.next()) {
            const std::string lower = replaceAll(lowered(line->text), "\t", " ");
            // A note can speak of an end note.
            const std::size_t end = isLetter(ending[0]) && !lower.starts_with(ending) && !lower.ends_with(ending)
                                        ? npos
                                        : lower.find(ending);
            body.append(line->text.substr(0, end)) += '\n';
            if (end != npos) {
                return body;
            }
        }
        refuse(position_, fmt::format("this block never ends: add {}", ending));
    }

    bool readStatement(Scanner& scanner) {
        if (scanner.sees("%%{")) {
            takeThrough(scanner.take(), "}%%");
        } else if (scanner.sees("%%") || scanner.sees("#")) {
            scanner.take();
        } else if (scanner.skip("}")) {
            sketcher_.close();
        } else if (last_ != none && scanner.skip("{")) {
            sketcher_.open(last_);
        } else if (!scanner.sees("-->") && scanner.sees("--")) {
            scanner.takeWhile([](char byte) { return byte == '-'; });
            sketcher_.divide();
        } else if (!scanner.skip(";")) {
            return readKeyword(scanner) || readArrowOrState(scanner);
        }
        return true;
    }

    bool readKeyword(Scanner& scanner) {
        Scanner after = scanner;
        const std::string keyword = lowered(takeId(after));
        const bool isName = after.atEnd() || after.sees("-->") || (after.sees(":") && !keyword.starts_with("acc"));
        if (isName) {
            return false;
        }
        if (keyword == "state" || keyword == "note") {
            if (!(keyword == "state" ? readState(after) : readNote(after))) {
                sketcher_.leaveOut(scanner.rest());
                after.take();
            }
        } else if (keyword == "class") {
            readClass(after.take());
        } else if (keyword == "accdescr" && after.sees("{")) {
            takeThrough(after.take(), "}");
        } else if (keyword == "direction") {
            after.takeWord();
        } else if (isOneOf(keyword, "classdef style click scale hide title acctitle accdescr")) {
            after.take();
        } else {
            return false;
        }
        scanner = after;
        return true;
    }

    /// A state belongs to the first parent that mentions it, whatever the top level has said.
    NodeId nodeAt(const Mention& mention, Kind star, Claim claim = Claim::Used) {
        if (mention.id == "[*]") {
            return sketcher_.pseudo(star);
        }
        if (mention.id == "[H]" || mention.id == "[H*]") {
            return sketcher_.pseudo(mention.id == "[H]" ? Kind::History : Kind::DeepHistory);
        }
        const NodeId node = sketcher_.mention(mention.id, sketcher_.scope() == top ? Claim::None : claim);
        applyClass(node, mention.style);
        return node;
    }

    void applyClass(NodeId node, std::string_view name) {
        if (node != none && name.starts_with(aliasPrefix)) {
            sketcher_.mark(node, replaceAll(name.substr(aliasPrefix.size()), "_deep", "*"));
        }
    }

    void readClass(std::string_view text) {
        const std::string spaced = replaceAll(text, ",", " ");
        const std::vector<std::string_view> words = splitWords(spaced);
        for (std::size_t index = 0; index + 1 < words.size(); ++index) {
            applyClass(sketcher_.find(words[index]), words.back());
        }
    }

    bool readState(Scanner& scanner) {
        std::optional<std::string_view> title = scanner.takeBetween("\"", "\"");
        const Mention mention = !title || scanner.skipWord("as") ? takeMention(scanner) : Mention{*title, {}};
        if (trimmed(mention.id).empty() || mention.id.starts_with('[')) {
            return false;
        }
        if (!title && scanner.skipWord("as")) {
            title = scanner.takeBetween("\"", "\"");
        }
        last_ = nodeAt(mention, Kind::Start, Claim::Declared);
        if (title) {
            sketcher_.entitle(last_, *title);
        }
        const std::optional<std::string_view> stereotype = scanner.takeBetween("<<", ">>");
        sketcher_.mark(last_, stereotype ? *stereotype : scanner.takeBetween("[[", "]]").value_or(""));
        if (scanner.skip(":")) {
            sketcher_.describe(last_, takeText(scanner));
        }
        return true;
    }

    bool readNote(Scanner& scanner) {
        if (const std::optional<std::string_view> floating = scanner.takeBetween("\"", "\"")) {
            sketcher_.annotate(sketcher_.scope(), *floating);
            scanner.take();
            return true;
        }
        const bool isPlaced = scanner.skipWord("left right top bottom") && scanner.skipWord("of");
        const std::string_view id = isPlaced ? takeId(scanner) : "";
        if (id.empty()) {
            return false;
        }
        const NodeId about = id.starts_with('[') ? sketcher_.scope() : nodeAt({id, {}}, Kind::Start, Claim::None);
        sketcher_.annotate(about, scanner.skip(":") ? std::string(takeText(scanner))
                                                    : takeThrough(scanner.take(), "end note"));
        return true;
    }

    bool readArrowOrState(Scanner& scanner) {
        const Mention left = takeMention(scanner);
        const bool isArrow = scanner.skip("-->");
        const Mention right = isArrow ? takeMention(scanner) : left;
        if (left.id.empty() || right.id.empty() || scanner.sees("->") || (isArrow && scanner.sees("-->"))) {
            return false;
        }
        const std::string_view text = scanner.skip(":") ? takeText(scanner) : "";
        if (isArrow) {
            const NodeId from = nodeAt(left, Kind::Start);
            sketcher_.connect(from, nodeAt(right, Kind::End), text);
        } else if (!left.id.starts_with('[')) {
            last_ = nodeAt(left, Kind::Start, text.empty() ? Claim::Declared : Claim::Used);
            sketcher_.describe(last_, text);
        }
        return isArrow || !left.id.starts_with('[');
    }

    Lines lines_;
    Position position_;
    Sketcher sketcher_;
    NodeId last_ = none;
};

} // namespace

Sketch readMermaid(Lines lines) {
    return MermaidReader(lines).read();
}

} // namespace tickfsm::diagrams
