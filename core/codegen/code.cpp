#include "core/codegen/code.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>

namespace tickfsm::codegen {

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

void Code::addFunction(std::string_view head, const Code& body) {
    bool usesDelegate = false;
    for (std::string_view rest = body.text_; !rest.empty() && !usesDelegate;) {
        const std::string_view line = trimmed(takeLine(rest));
        usesDelegate = !line.starts_with("//") && line.find("(delegate") != std::string_view::npos;
        usesDelegate = usesDelegate || line.starts_with("delegate.");
    }
    add("{} {{\n{}}}", usesDelegate ? std::string(head) : replaceAll(head, "& delegate", "&"), body.text_);
    blankLine();
}

void Code::comment(std::string_view text) {
    add("// {}", commentText(text));
}

void Code::openNamespace(std::string_view name) {
    text_ += name.empty() ? "" : fmt::format("namespace {} {{\n\n", name);
}

void Code::closeNamespace(std::string_view name) {
    text_ += name.empty() ? "" : fmt::format("\n}} // namespace {}\n", name);
}

void Code::addLine(std::string_view line) {
    const bool isComment = line.starts_with("//");
    const bool isLabel =
        line.starts_with("case ") || line.starts_with("default:") || line == "public:" || line == "private:";
    depth_ -= line.starts_with('}') ? 1 : 0;
    if (!line.empty()) {
        text_.append(4 * static_cast<std::size_t>(std::max(depth_ - (isLabel ? 1 : 0), 0)), ' ').append(line);
    }
    text_ += '\n';
    depth_ += line.ends_with('{') && !isComment ? 1 : 0;
}

} // namespace tickfsm::codegen
