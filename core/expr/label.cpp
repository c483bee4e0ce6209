#include "core/expr/label.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::expr {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool belongsInName(char byte) {
    return isLetter(byte) || isDigit(byte) || !isAscii(byte) || std::string_view("_.-:").find(byte) != npos;
}

/// The place of the bracket that closes the one with which `text` starts, or `npos`.
std::size_t closingBracket(std::string_view text, char closing) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\'' || text[at] == '"') {
            at += std::min(stringLength(text.substr(at)), text.size()) - 1;
        } else if (text[at] == text.front()) {
            ++depth;
        } else if (text[at] == closing && --depth == 0) {
            return at;
        }
    }
    return npos;
}

} // namespace

Result<Calls> parseCalls(std::string_view text) {
    Calls calls;
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t;,"), text.size()));
        if (text.empty()) {
            return calls;
        }
        Call& call = calls.emplace_back(Call{.name = {text.begin(), std::ranges::find_if_not(text, belongsInName)}});
        if (call.name.empty()) {
            return failure(fmt::format("expected a call such as playSound('ouch') in place of '{}'", text));
        }
        text = trimmed(text.substr(call.name.size()));
        if (text.starts_with('(')) {
            const std::size_t closing = closingBracket(text, ')');
            if (closing == npos) {
                return failure(fmt::format("the call {}( needs a closing bracket or quote", call.name));
            }
            call.arguments = trimmed(text.substr(1, closing - 1));
            text.remove_prefix(closing + 1);
        }
    }
}

Result<std::string> parseEvents(std::string_view text) {
    const std::string spaced = replaceAll(text, ",", " ");
    const std::vector<std::string_view> names = splitWords(spaced);
    for (const std::string_view name : names) {
        if (!std::ranges::all_of(name, [](char byte) { return belongsInName(byte) || byte == '*'; })) {
            return failure(fmt::format("'{}' is not an event name: calls go after a /", name));
        }
    }
    return join(names, " ");
}

Result<Label> parseLabel(std::string_view text) {
    Label label;
    const std::string spaced = replaceAll(text.substr(0, text.find_first_of("[/")), ",", " ");
    std::string_view trigger = spaced;
    text.remove_prefix(std::min(text.find_first_of("[/"), text.size()));
    if (text.starts_with('[')) {
        const std::size_t closing = closingBracket(text, ']');
        if (closing == npos) {
            return failure("the condition needs a closing ]");
        }
        label.condition = trimmed(text.substr(1, closing - 1));
        text = trimmed(text.substr(closing + 1));
    }
    const std::vector<std::string_view> words = splitWords(trigger);
    if (words.size() > 1 && words[words.size() - 2] == "after" && !isLetter(words.back().front())) {
        if (const Result<Duration> duration = parseDuration(words.back()); !duration) {
            return tl::make_unexpected(duration.error());
        }
        label.after = words.back();
        trigger = trigger.substr(0, trigger.rfind("after"));
    }
    return parseEvents(trigger).and_then([&](const std::string& events) {
        return parseCalls(text.substr(text.starts_with('/') ? 1 : 0)).map([&](const Calls& calls) {
            label.events = events;
            label.calls = calls;
            return label;
        });
    });
}

std::string print(const Call& call) {
    return fmt::format("{}({})", call.name, call.arguments);
}

std::string print(const Calls& calls) {
    std::vector<std::string> printed(calls.size());
    std::ranges::transform(calls, printed.begin(), [](const Call& call) { return print(call); });
    return join(printed, "; ");
}

std::string print(const Label& label) {
    const auto part = [](std::string_view before, const std::string& text, std::string_view after = {}) {
        return text.empty() ? text : fmt::format("{}{}{}", before, text, after);
    };
    return std::string(trimmed(label.events + part(" after ", label.after) + part(" [", label.condition, "]") +
                               part(" / ", print(label.calls))));
}

} // namespace tickfsm::expr
