#include "core/expr/label.hpp"

#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::expr {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Removes `after 2s` or `after (500 + jitter)` from the end of `trigger`, and gives what follows the word.
std::string_view takeTimeout(std::string_view& trigger) {
    constexpr std::string_view word = "after";
    for (const std::string_view each : splitWords(trigger)) {
        const auto at = static_cast<std::size_t>(each.data() - trigger.data());
        const std::string_view rest = trimmed(trigger.substr(std::min(at + word.size(), trigger.size())));
        if ((each == word || each.starts_with("after(")) && !rest.empty() && !isLetter(rest.front())) {
            trigger = trigger.substr(0, at);
            return rest;
        }
    }
    return {};
}

Result<std::string> parseEvents(std::string_view text) {
    const std::string spaced = replaceAll(text, ",", " ");
    const std::vector<std::string_view> names = splitWords(spaced);
    for (const std::string_view name : names) {
        if (!std::ranges::all_of(name, [](char byte) { return belongsInName(byte) || byte == '*'; })) {
            return failure(
                fmt::format("'{}' is not an event name: a condition goes in [ ], and actions after a /", name));
        }
    }
    return join(names, " ");
}

} // namespace

Result<Label> parseLabel(std::string_view text) {
    std::string_view trigger = text.substr(0, findOutsideBrackets(text, "[/"));
    text.remove_prefix(trigger.size());
    Label label{.after = std::string(takeTimeout(trigger))};
    if (label.after.starts_with('(') && !withinBrackets(label.after)) {
        return failure("the timeout needs a closing bracket");
    }
    if (text.starts_with('[')) {
        const std::size_t length = findOutsideBrackets(text.substr(1), "]");
        if (length == npos) {
            return failure("the condition needs a closing ], and so does each bracket and quote in it");
        }
        label.condition = trimmed(text.substr(1, length));
        text = trimmed(text.substr(length + 2));
    }
    label.actions = trimmed(text.substr(text.starts_with('/') ? 1 : 0));
    return parseEvents(trigger).map([&](const std::string& events) {
        label.events = events;
        return label;
    });
}

std::string print(const Label& label) {
    const auto part = [](std::string_view before, const std::string& text, std::string_view after = {}) {
        return text.empty() ? text : fmt::format("{}{}{}", before, text, after);
    };
    return std::string(trimmed(label.events + part(" after ", label.after) + part(" [", label.condition, "]") +
                               part(" / ", label.actions)));
}

bool belongsInName(char byte) {
    return isLetter(byte) || isDigit(byte) || !isAscii(byte) || std::string_view("_.-:$").find(byte) != npos;
}

std::size_t findOutsideBrackets(std::string_view text, std::string_view stops) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && stops.find(text[at]) != npos) {
            return at;
        }
        if (text[at] == '\'' || text[at] == '"') {
            at += std::min(stringLength(text.substr(at)), text.size()) - 1;
        } else if (std::string_view("([{").find(text[at]) != npos) {
            ++depth;
        } else if (std::string_view(")]}").find(text[at]) != npos) {
            depth = std::max(depth - 1, 0);
        }
    }
    return npos;
}

std::vector<std::string_view> splitOutsideBrackets(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, findOutsideBrackets(text, separators));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        if (!trimmed(part).empty()) {
            parts.push_back(trimmed(part));
        }
    }
    return parts;
}

std::optional<std::string_view> withinBrackets(std::string_view text) {
    const bool isWhole =
        text.size() > 1 && text[0] == '(' && findOutsideBrackets(text.substr(1), ")") == text.size() - 2;
    return isWhole ? std::optional{trimmed(text.substr(1, text.size() - 2))} : std::nullopt;
}

} // namespace tickfsm::expr
