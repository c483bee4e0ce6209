#include "core/diagrams/labels.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/expr/label.hpp"
#include "core/expr/syntax.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view takeTag(std::string_view& label, std::string_view opening) {
    const std::size_t start = label.ends_with('}') ? label.rfind(opening) : npos;
    if (start == npos) {
        return {};
    }
    const std::string_view value = label.substr(start + opening.size(), label.size() - start - opening.size() - 1);
    label = trimmed(label.substr(0, start));
    return trimmed(value);
}

/// Of the path that starts here, as in `POST /invoices` or `open /dev/tty`. It is 0 if there is none.
std::size_t pathLength(std::string_view label, std::size_t at) {
    if (label[at] != '/' || at == 0 || label[at - 1] != ' ') {
        return 0;
    }
    const std::string_view path = label.substr(at, label.find_first_of(" [", at) - at);
    const std::string_view before = label.substr(0, at - 1);
    const bool followsMethod = isAmong(before.substr(before.rfind(' ') + 1), "GET HEAD POST PUT PATCH DELETE OPTIONS");
    const bool isPath = path.size() > 1 && path.find('(') == npos && (followsMethod || path.find('/', 1) != npos);
    return isPath && (followsMethod || path.find('=') == npos) ? path.size() : 0;
}

/// The first `[` or `/` outside round brackets and paths. Quotes do not count, since prose has apostrophes.
std::size_t endOfTrigger(std::string_view label) {
    int depth = 0;
    for (std::size_t at = 0; at < label.size(); ++at) {
        depth += label[at] == '(' ? 1 : 0;
        depth -= label[at] == ')' && depth > 0 ? 1 : 0;
        if (const std::size_t path = depth == 0 ? pathLength(label, at) : 0; path > 0) {
            at += path - 1;
        } else if (depth == 0 && (label[at] == '[' || label[at] == '/')) {
            return at;
        }
    }
    return label.size();
}

bool looksLikeCode(std::string_view text) {
    return text.ends_with(')') || text.ends_with("++") || text.find_first_of("=;") != npos;
}

bool isSpaced(std::string_view label, std::size_t slash) {
    return slash == 0 || label[slash - 1] == ' ' || label[slash - 1] == ']' || label.substr(slash + 1).starts_with(' ');
}

/// `coin/unlock` has an action, and `I/O error` has none.
bool startsActions(std::string_view label, std::size_t slash) {
    return isSpaced(label, slash) || label.find(' ') == npos || looksLikeCode(label.substr(slash));
}

/// `a || b` may be two events, and `List<int> x` is no comparison.
bool isTest(const expr::Syntax& syntax) {
    if (syntax.kind != expr::Syntax::Kind::Operator) {
        return false;
    }
    if (isAmong(syntax.text, "&& ||")) {
        return std::ranges::any_of(syntax.operands, isTest);
    }
    return syntax.text == "!" ||
           (isAmong(syntax.text, "< <= > >= == != === !==") && std::ranges::none_of(syntax.operands, isTest));
}

} // namespace

LabelParts splitLabel(std::string_view label) {
    LabelParts parts;
    constexpr std::string_view internal = "{internal}";
    label = trimmed(label);
    parts.isInternal = label.ends_with(internal);
    label = trimmed(label.substr(0, label.size() - (parts.isInternal ? internal.size() : 0)));
    parts.cooldown = takeTag(label, "{cooldown=");
    parts.weight = takeTag(label, "{weight=");

    const std::size_t end = endOfTrigger(label);
    std::string_view rest = label.substr(end);
    std::string_view guard;
    if (rest.starts_with('[')) {
        std::size_t length = expr::findOutsideBrackets(rest.substr(1), "]");
        length = length != npos ? length : rest.substr(1).find(']');
        guard = length != npos ? rest.substr(1, length) : "";
        rest = length != npos ? trimmed(rest.substr(length + 2)) : rest;
    }
    const bool hasActions = rest.starts_with('/') && startsActions(label, label.size() - rest.size());
    if (!hasActions && !rest.empty() && rest != ";") {
        parts.trigger = label;
        return parts;
    }
    parts.trigger = trimmed(label.substr(0, end));
    parts.guard = trimmed(guard);
    parts.actions = hasActions ? trimmed(rest.substr(1)) : "";
    if (parts.guard.empty() && parts.actions.starts_with('[') && parts.actions.find(']') == parts.actions.size() - 1) {
        parts.guard = trimmed(parts.actions.substr(1, parts.actions.size() - 2)); // As in `stop / [isSlow]`.
        parts.actions = {};
    }
    return parts;
}

std::string tagsOf(const LabelParts& parts) {
    const auto tag = [](std::string_view name, std::string_view value) {
        return value.empty() ? std::string() : fmt::format(" {{{}={}}}", name, value);
    };
    return tag("weight", parts.weight) + tag("cooldown", parts.cooldown) + (parts.isInternal ? " {internal}" : "");
}

std::optional<std::string_view> conditionIn(std::string_view trigger) {
    Scanner scanner(trigger);
    scanner.skipWord("if when");
    const expr::Parsed<expr::Syntax> syntax = expr::parse(scanner.rest());
    return syntax && isTest(*syntax) ? std::optional{scanner.rest()} : std::nullopt;
}

std::optional<Behaviour> behaviourIn(const Text& line) {
    using model::Tag;
    Scanner scanner(line.text);
    scanner.skipWord("on");
    const std::string_view word = scanner.takeWord();
    const bool isEntry = isOneOf(word, "entry enter onentry onenter on_entry on_enter");
    const bool isExit = isOneOf(word, "exit onexit on_exit");
    if (!isEntry && !isExit && !isOneOf(word, "do during")) {
        return std::nullopt;
    }
    const Tag other = isExit ? Tag::OnExit : Tag::OnTick;
    const Tag block = isEntry ? Tag::OnEntry : other;
    if (scanner.skip(":") || scanner.skip("/")) {
        return Behaviour{block, {std::string(scanner.rest()), line.position}};
    }
    // The guard stays in front of the actions.
    const LabelParts parts = splitLabel(scanner.rest());
    return parts.trigger.empty() && !parts.actions.empty()
               ? std::optional{Behaviour{block, {std::string(scanner.rest()), line.position}}}
               : std::nullopt;
}

std::string describeBehaviour(const Behaviour& behaviour) {
    const std::string_view other = behaviour.block == model::Tag::OnExit ? "exit" : "do";
    return fmt::format("{} / {}", behaviour.block == model::Tag::OnEntry ? "entry" : other, behaviour.actions.text);
}

std::optional<std::string_view> reactionIn(std::string_view line) {
    if (Scanner scanner(line); scanner.skipWord("internal") && scanner.skip(":")) {
        return scanner.rest();
    }
    const LabelParts parts = splitLabel(line);
    if (!parts.waits() || parts.actions.empty()) {
        return std::nullopt;
    }
    const std::size_t slash = line.rfind('/', static_cast<std::size_t>(parts.actions.data() - line.data()) - 1);
    return isSpaced(line, slash) || looksLikeCode(parts.actions) ? std::optional{line} : std::nullopt;
}

} // namespace tickfsm::diagrams
