#include "core/codegen/code.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/expr/tokens.hpp"

#include <algorithm>
#include <bit>

namespace tickfsm::codegen {
namespace {

/// One statement stays on its label's line.
std::string caseText(std::string_view labels, std::string_view statements) {
    statements = trimmed(statements);
    const bool isShort = statements.find('\n') == std::string_view::npos;
    const bool returns = statements.substr(statements.rfind('\n') + 1).starts_with("return ");
    const char gap = isShort ? ' ' : '\n';
    return fmt::format("{}{}{}{}{}", labels, gap, statements, returns || statements.empty() ? "" : std::string{gap},
                       returns ? "" : "break;");
}

} // namespace

void Code::add(std::string_view text) {
    for (text = trimmed(text); !text.empty();) {
        addLine(trimmed(takeLine(text)));
    }
}

void Code::addIf(bool wanted, std::string_view text) {
    if (wanted) {
        add(text);
    }
}

void Code::addFunction(std::string_view head, const std::vector<std::string_view>& parameters, const Code& body) {
    std::vector<std::string_view> written;
    for (const std::string_view parameter : parameters) {
        const std::size_t gap = parameter.rfind(' ');
        written.push_back(body.mentions(parameter.substr(gap + 1)) ? parameter : parameter.substr(0, gap));
    }
    add("{}({}) {{\n{}}}", head, join(written, ", "), body.text_);
    blankLine();
}

void Code::comment(std::string_view text) {
    add("// {}", commentText(text));
}

bool Code::mentions(std::string_view name) const {
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view line = trimmed(takeLine(rest));
        if (line.starts_with("//") || line.find(name) == std::string_view::npos) {
            continue;
        }
        for (const expr::Token& token : expr::tokenize(line)) {
            const std::string_view before = line.substr(0, token.offset);
            if (token.text == name && !before.ends_with('.') && !before.ends_with("::")) {
                return true;
            }
        }
    }
    return false;
}

void Code::addLine(std::string_view line) {
    const bool isComment = line.starts_with("//");
    const bool isLabel = line.starts_with("case ") || line.starts_with("default:");
    depth_ -= line.starts_with('}') ? 1 : 0;
    if (!line.empty()) {
        text_.append(4 * static_cast<std::size_t>(std::max(depth_ - (isLabel ? 1 : 0), 0)), ' ').append(line);
    }
    text_ += '\n';
    depth_ += line.ends_with('{') && !isComment ? 1 : 0;
}

void Cases::add(std::string_view label, std::string_view statements) {
    if (statements.empty()) {
        return;
    }
    if (groups_.empty() || groups_.back().statements != statements) {
        groups_.push_back({{}, std::string(statements)});
    }
    groups_.back().labels += fmt::format("\ncase {}:", label);
}

Code Cases::switchOn(std::string_view subject, std::string_view otherwise) const {
    return switchOver(groups_, subject, otherwise);
}

Code Cases::switchOver(std::span<const Group> groups, std::string_view subject, std::string_view otherwise) {
    Code out;
    if (groups.empty()) {
        out.add(otherwise);
        return out;
    }
    out.add("switch ({}) {{", subject);
    for (const auto& [labels, statements] : groups) {
        out.add(caseText(labels, statements));
    }
    out.add("{}\n}}", caseText("default:", otherwise));
    return out;
}

void Cases::addAsFunction(Code& out, std::string_view name, std::string_view parameter,
                          std::string_view otherwise) const {
    constexpr std::size_t longest = 200;
    const std::string_view subject = parameter.substr(parameter.rfind(' ') + 1);
    std::string head = fmt::format("void {}", name);
    std::span<const Group> rest = groups_;
    for (int number = 2; rest.size() > longest; ++number, rest = rest.subspan(longest)) {
        const std::string next = fmt::format("{}{}", name, number);
        out.addFunction(head, {parameter},
                        switchOver(rest.first(longest), subject, fmt::format("return {}({});", next, subject)));
        head = "TICKFSM_STEP void " + next;
    }
    out.addFunction(head, {parameter}, switchOver(rest, subject, otherwise));
}

std::size_t unsignedBytesFor(std::size_t largest) {
    return std::bit_ceil((static_cast<std::size_t>(std::bit_width(largest)) + 7) / 8);
}

std::string unsignedTypeFor(std::size_t largest) {
    return fmt::format("std::uint{}_t", 8 * unsignedBytesFor(largest));
}

} // namespace tickfsm::codegen
