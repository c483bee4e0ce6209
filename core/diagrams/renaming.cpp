// Whether a word is a reference is not worked out here. A change is tried, and kept if it imports as it should.
#include "core/diagrams/renaming.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/model/structure.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

/// Of each line. States are before its first colon, and labels after it.
enum class Side : std::uint8_t { States, Labels, Both };

std::string withWordReplaced(std::string_view text, std::string_view old, std::string_view name) {
    std::string replaced;
    std::size_t done = 0;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old, at + old.size())) {
        const std::size_t end = at + old.size();
        const bool startsWord = at == 0 || !isWordByte(text[at - 1]) || text.substr(0, at).ends_with("\\n");
        if (startsWord && (end == text.size() || !isWordByte(text[end]))) {
            replaced.append(text.substr(done, at - done)).append(name);
            done = end;
        }
    }
    return replaced.append(text.substr(done));
}

std::string replacedIn(std::string_view text, std::pair<int, int> lines, Side side, std::string_view old,
                       std::string_view name) {
    std::string replaced;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view before = text;
        takeLine(text);
        const std::string_view line = before.substr(0, before.size() - text.size());
        const std::size_t colon = std::min(line.find(':'), line.size());
        for (const auto& [part, itsSide] :
             {std::pair{line.substr(0, colon), Side::States}, {line.substr(colon), Side::Labels}}) {
            const bool applies =
                number >= lines.first && number < lines.second && (side == itsSide || side == Side::Both);
            replaced += applies ? withWordReplaced(part, old, name) : std::string(part);
        }
    }
    return replaced;
}

/// But for notes, and for the names that an import makes up from those of other states.
class Comparison {
public:
    Comparison(const model::Chart& left, const model::Chart& right) : left_(left), right_(right) {}

    [[nodiscard]] bool matches(std::string_view name) const {
        return left_.stateNamed(name) == right_.stateNamed(name) &&
               matches(left_.chart().root(), right_.chart().root());
    }

private:
    [[nodiscard]] bool matches(const xml::Element& left, const xml::Element& right) const {
        const auto isSame = [this](const xml::Attribute& one, const xml::Attribute& other) {
            const std::vector<StateId> states = left_.statesIn(one.value);
            const bool namesStates = isOneOf(one.name->local, "id initial target") && !states.empty();
            return *one.name == *other.name &&
                   (namesStates ? states == right_.statesIn(other.value) : one.value == other.value);
        };
        return *left.name == *right.name &&
               (left_.chart().tagOf(left) == model::Tag::Note ||
                std::ranges::equal(left.attributes, right.attributes, isSame)) &&
               std::ranges::equal(left.children, right.children,
                                  [this](const auto& one, const auto& other) { return matches(*one, *other); });
    }

    model::Structure left_;
    model::Structure right_;
};

} // namespace

Result<std::string> renameInDiagram(std::string_view text, const ChartPath& path, std::string_view old,
                                    std::string_view name, const model::Chart& wanted) {
    const auto read = [&path](std::string_view bytes) {
        return importDiagram(bytes, path.source.value_or(Source::Markdown), path.number);
    };
    return read(text).and_then([&](const Imported& original) -> Result<std::string> {
        for (const Side side : {Side::States, Side::Labels, Side::Both}) {
            std::string changed = replacedIn(text, original.lines, side, old, name);
            const Result<Imported> imported = read(changed);
            if (imported && imported->warnings.count() == original.warnings.count() &&
                Comparison(wanted, imported->chart).matches(name)) {
                return changed;
            }
        }
        return failure(
            fmt::format("writing '{}' for '{}' would not give the same chart, so the diagram is left as it is: edit "
                        "it by hand, or export it as .scxml and rename there",
                        name, old));
    });
}

} // namespace tickfsm::diagrams
