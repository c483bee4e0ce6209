#include "core/diagrams/plantuml_words.hpp"

#include "core/base/text.hpp"

namespace tickfsm::diagrams {

std::string_view takeName(Scanner& scanner) {
    if (const auto quoted = scanner.takeBetween("\"", "\"")) {
        return *quoted;
    }
    const std::string_view name = Scanner(scanner).takeWhile([](char byte) { return isWordByte(byte) || byte == '.'; });
    return scanner.take(std::min(name.size(), name.find("..")));
}

std::vector<std::string_view> takeStereotypes(Scanner& scanner, bool isInArrow) {
    std::vector<std::string_view> stereotypes;
    for (;;) {
        if (const auto stereotype = scanner.takeBetween("<<", ">>")) {
            stereotypes.push_back(*stereotype);
        } else if (scanner.sees("#") || scanner.sees("$")) {
            const std::string_view style =
                scanner.rest().substr(0, scanner.rest().find_first_of(isInArrow ? " \t:-" : " \t{"));
            scanner.take(style.size() - (style.ends_with(':') ? 1 : 0));
        } else if (!scanner.takeBetween("[[", "]]")) {
            return stereotypes;
        }
    }
}

std::optional<End> takeEnd(Scanner& scanner) {
    const auto isBar = [](char byte) { return byte == '='; };
    const bool startsBar = !scanner.takeWhile(isBar).empty();
    End end{.name = takeName(scanner)};
    if (startsBar && !scanner.takeWhile(isBar).empty()) {
        end.stereotypes.emplace_back("fork");
    }
    if (Scanner after = scanner;
        isOneOf(after.takeBetween("[", "]").value_or(""), end.name.empty() ? "* h h*" : "h h*")) {
        end.sign = *scanner.takeBetween("[", "]");
    }
    std::ranges::copy(takeStereotypes(scanner, true), std::back_inserter(end.stereotypes));
    return end.name.empty() && end.sign.empty() ? std::nullopt : std::optional{end};
}

std::optional<Shaft> takeShaft(Scanner& scanner) {
    std::string_view rest = scanner.rest();
    const auto skip = [&rest](std::string_view symbol, std::size_t length = 1) {
        const bool isThere = rest.starts_with(symbol);
        rest.remove_prefix(isThere ? length : 0);
        return isThere;
    };
    skip("x-");
    skip("o<");
    Shaft shaft{.pointsBack = skip("<")};
    if (!rest.starts_with('-') && !rest.starts_with('.')) {
        return std::nullopt;
    }
    for (bool goesOn = true; goesOn;) {
        Scanner part(rest);
        const std::string_view style = part.takeBetween("[", "]").value_or("*");
        const bool isStyle = !isOneOf(style, "* h h*");
        const bool isDirection = !isStyle && part.skipWord("left right up down l r u d le ri do");
        goesOn = !rest.starts_with(' ') && (isStyle || isDirection) && !part.atEnd() &&
                 (isStyle || part.rest().find_first_of("-.[>") == 0);
        shaft.isHidden = shaft.isHidden || (goesOn && style.find("hidden") != std::string_view::npos);
        rest = goesOn ? part.rest() : rest;
        goesOn = goesOn || skip("-") || skip(".");
    }
    shaft.pointsOn = skip(">");
    // A circle at the head or a cross at the tail, unless that is the state.
    const std::string_view beyond = trimmed(rest.substr(std::min<std::size_t>(rest.size(), 1)));
    if (!beyond.empty() && !beyond.starts_with(':')) {
        skip(shaft.pointsOn ? "o " : "x ");
    }
    scanner = Scanner(rest);
    return shaft;
}

} // namespace tickfsm::diagrams
