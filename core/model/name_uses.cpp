#include "core/model/name_uses.hpp"

#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"

namespace tickfsm::model {

using expr::Syntax;

std::string_view likelyType(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::Literal && syntax.number() == nullptr) {
        return syntax.string() != nullptr ? plainString : plainBool;
    }
    if (syntax.text == "?") {
        return likelyType(syntax.operands.back());
    }
    if (syntax.text == "_event.name") {
        return plainString;
    }
    return isAmong(syntax.text, "In ! && || < <= > >= == != === !==") ? plainBool : plainNumber;
}

void addUses(const Syntax& syntax, std::string_view type, std::vector<NameUse>& uses) {
    const bool isQuery =
        syntax.kind == Syntax::Kind::Call && syntax.operands.empty() && !isAmong(syntax.text, "elapsed dt In");
    if ((isQuery || syntax.kind == Syntax::Kind::Name) && expr::isIdentifier(syntax.text) &&
        !syntax.text.starts_with('_') && !isAmong(syntax.text, "Math NaN Infinity undefined null")) {
        uses.push_back({syntax.text, isQuery ? NameKind::Query : NameKind::Variable, type});
    }
    for (std::size_t index = 0; index < syntax.operands.size(); ++index) {
        std::string_view wanted = isAmong(syntax.text, "! && ||") ? plainBool : plainNumber;
        if (isAmong(syntax.text, "== != === !==")) {
            wanted = likelyType(syntax.operands[1 - index]);
        } else if (syntax.text == "?") {
            wanted = index == 0 ? plainBool : type;
        }
        if (syntax.text != "In") {
            addUses(syntax.operands[index], wanted, uses);
        }
    }
}

} // namespace tickfsm::model
