#include "core/codegen/sheet.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>

namespace tickfsm::codegen {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view patternNamed(std::string_view name) {
    static const std::map<std::string_view, std::string_view> patterns{
#include "patterns.inc"
    };
    return patterns.at(name);
}

/// Dropped lines leave empty ones behind: in pairs, and at either end of a block.
void append(std::string& out, std::string_view indent, std::string_view line) {
    const std::string_view code = trimmed(line);
    if (code.empty()) {
        out += out.ends_with("\n\n") || out.ends_with(":\n") || (out.ends_with(" {\n")) ? "" : "\n";
        return;
    }
    if (code.starts_with('}') && !code.starts_with("} // namespace") && out.ends_with("\n\n")) {
        out.pop_back();
    }
    out.append(code.starts_with('#') ? "" : indent).append(line) += '\n';
}

} // namespace

void Sheet::use(std::string_view feature, bool isUsed) {
    if (isUsed && !uses(feature)) {
        features_.emplace(feature);
    }
}

void Sheet::set(std::string_view name, std::string value) {
    values_[std::string(name)] = std::move(value);
}

std::string Sheet::fill(std::string_view pattern) {
    std::string out;
    include(pattern, "", out);
    out.resize(out.find_last_not_of('\n') + 2);
    return out;
}

bool Sheet::holds(std::string_view condition) const {
    bool any = false;
    bool all = true;
    for (const std::string_view word : splitWords(condition)) {
        if (word == "||") {
            any = any || std::exchange(all, true);
        } else if (word != "&&") {
            all = all && (word.starts_with('!') ? !uses(word.substr(1)) : uses(word));
        }
    }
    return any || all;
}

void Sheet::include(std::string_view pattern, std::string_view indent, std::string& out) {
    std::vector<bool> open;
    for (std::string_view rest = patternNamed(pattern); !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const std::string_view code = trimmed(line);
        if (code.starts_with("@if ")) {
            open.push_back(holds(code.substr(4)));
        } else if (code == "@else") {
            open.back().flip();
        } else if (code == "@end") {
            open.pop_back();
        } else if (const std::size_t suffix = line.find(" @if ");
                   std::ranges::count(open, false) == 0 && (suffix == npos || holds(line.substr(suffix + 5)))) {
            addLine(line.substr(0, suffix), indent, out);
        }
    }
}

void Sheet::addLine(std::string_view line, std::string_view indent, std::string& out) {
    const std::size_t start = std::min(line.find_first_not_of(" /"), line.size());
    const std::string margin = std::string(indent).append(line.substr(0, start));
    const std::string_view code = line.substr(start);
    if (code.starts_with("@use ")) {
        std::ranges::for_each(splitWords(code.substr(5)), [this](std::string_view feature) { use(feature); });
    } else if (code.starts_with("@include ")) {
        include(code.substr(9), margin, out);
    } else if (code.starts_with("${") && code.find_first_of("?}") == code.size() - 1) {
        for (std::string_view rest = values_.at(std::string(code.substr(2, code.size() - 3))); !rest.empty();) {
            append(out, margin, takeLine(rest));
        }
    } else {
        append(out, indent, substitute(line));
    }
}

std::string Sheet::substitute(std::string_view line) const {
    std::string filled;
    for (std::size_t start = line.find("${"); start != npos; start = line.find("${")) {
        std::size_t end = line.find('}', start);
        while (line[end - 1] == '\\') {
            end = line.find('}', end + 1);
        }
        const std::string_view inside = line.substr(start + 2, end - start - 2);
        filled += line.substr(0, start);
        if (const std::size_t mark = inside.find('?'); mark == npos) {
            filled += values_.at(std::string(inside));
        } else if (holds(inside.substr(0, mark))) {
            filled += replaceAll(inside.substr(mark + 1), "\\}", "}");
        }
        line.remove_prefix(end + 1);
    }
    return filled.append(line);
}

} // namespace tickfsm::codegen
