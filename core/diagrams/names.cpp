#include "core/diagrams/names.hpp"

#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

#include <array>

namespace tickfsm::diagrams {

std::string nameFromProse(std::string_view prose) {
    // Without these, `x < 5` and `x > 5` would read the same.
    using Spelling = std::pair<std::string_view, std::string_view>;
    constexpr std::array spellings{
        Spelling{"->", ""},   Spelling{"=>", ""},   Spelling{"<<", ""},   Spelling{">>", ""},    Spelling{"==", "eq"},
        Spelling{"!=", "ne"}, Spelling{"<=", "le"}, Spelling{">=", "ge"}, Spelling{"&&", "and"}, Spelling{"||", "or"},
        Spelling{"<", "lt"},  Spelling{">", "gt"},  Spelling{"&", "and"}, Spelling{"|", "or"}};
    const bool isTag = prose.starts_with('<') && prose.ends_with('>');
    prose = isTag ? prose.substr(1, prose.size() - 2) : prose;
    const std::string text = printable(shortened(prose, 400));
    std::vector<std::string_view> words;
    for (Scanner scanner(text); !scanner.atEnd();) {
        const auto spelling =
            std::ranges::find_if(spellings, [&](const Spelling& each) { return scanner.sees(each.first); });
        if (spelling != spellings.end()) {
            scanner.skip(spelling->first);
            words.push_back(spelling->second);
        } else if (isWordByte(scanner.rest().front())) {
            words.push_back(scanner.takeWord());
        } else {
            const bool negates = scanner.sees("!") && scanner.rest().size() > 1 && scanner.rest()[1] != ' ';
            words.emplace_back(negates ? "not" : "");
            scanner.take(1);
        }
    }
    std::erase(words, "");
    return std::string(shortened(join(words, "_")));
}

std::string UniqueNames::take(const std::string& wanted) {
    std::string name = wanted;
    while (!lastNumbers_.try_emplace(name, 1).second) {
        name = fmt::format("{}_{}", wanted, ++lastNumbers_[wanted]);
    }
    return name;
}

} // namespace tickfsm::diagrams
