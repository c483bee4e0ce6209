#include "core/base/diagnostic.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm {

void Position::advance(std::string_view text) {
    char previous = '\0';
    for (const char byte : text) {
        if (byte == '\r' || byte == '\n') {
            line += byte == '\n' && previous == '\r' ? 0 : 1;
            column = 1;
        } else if (startsCharacter(byte)) {
            ++column;
        }
        previous = byte;
    }
}

bool Diagnostics::add(Diagnostic diagnostic) {
    anyUnsupported_ = anyUnsupported_ || diagnostic.kind == Diagnostic::Kind::Unsupported;
    const bool isListed = !full();
    if (isListed) {
        listed_.push_back(std::move(diagnostic));
    }
    ++count_;
    return isListed;
}

void Diagnostics::sortByPosition() {
    std::ranges::stable_sort(listed_, {}, [](const Diagnostic& diagnostic) {
        return std::pair{diagnostic.position.line, diagnostic.position.column};
    });
}

bool Diagnostics::full() const {
    return count_ >= limits::diagnostics;
}

tl::unexpected<Diagnostic> failure(std::string message, Position position) {
    return tl::make_unexpected(Diagnostic{.message = std::move(message), .position = position});
}

std::string describe(std::string_view file, const Diagnostic& diagnostic) {
    const auto [line, column] = diagnostic.position;
    const std::string place = line > 0 ? fmt::format("{}:{}:{}", file, line, column) : std::string(file);
    return printable(fmt::format(
        "{}: {}: {}", place, diagnostic.kind == Diagnostic::Kind::Warning ? "warning" : "error", diagnostic.message));
}

std::string describe(std::string_view file, const Diagnostics& diagnostics) {
    std::vector<std::string> lines;
    lines.reserve(diagnostics.listed().size() + 1);
    for (const Diagnostic& diagnostic : diagnostics.listed()) {
        lines.push_back(describe(file, diagnostic));
    }
    if (const std::size_t unlisted = diagnostics.count() - lines.size(); unlisted > 0) {
        lines.push_back(printable(fmt::format("{}: and {} more", file, unlisted)));
    }
    return join(lines, "\n");
}

} // namespace tickfsm
