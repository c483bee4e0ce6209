// Declaring a name from the place where it is first typed.
#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/declarations.hpp"
#include "core/model/name_uses.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tickfsm::model {
namespace {

using expr::Syntax;

/// `before` is null for a new element.
void addOwnUses(const xml::Element* before, const xml::Element& after, std::vector<NameUse>& uses) {
    const auto assigned =
        after.find({"location"}) != nullptr ? expr::parse(after.value({"expr"})) : Syntax{.text = "+"};
    for (const auto& [name, value] : after.attributes) {
        if (!holdsExpression(*name) || (before != nullptr && before->value({name->local, name->space}) == value)) {
            continue;
        }
        const std::string_view other = name->local == "location" && assigned ? likelyType(*assigned) : plainNumber;
        const std::string_view computed =
            name->local == "eventexpr" || name->local == "sendidexpr" ? plainString : other;
        for (const Syntax& syntax : expr::parseList(value).value_or(std::vector<Syntax>{})) {
            addUses(syntax, name->local == "cond" ? plainBool : computed, uses);
        }
    }
}

void addNewUses(const xml::Element* before, const xml::Element& after, std::vector<NameUse>& uses) {
    addOwnUses(before, after, uses);
    const xml::ChunkedList<xml::ElementPtr> noChildren;
    const xml::ChunkedList<xml::ElementPtr>& olds = before != nullptr ? before->children : noChildren;
    const auto [firstOld, firstNew] = std::ranges::mismatch(olds, after.children);
    std::unordered_set<const xml::Element*> kept;
    std::ranges::transform(firstOld, olds.end(), std::inserter(kept, kept.end()),
                           [](const xml::ElementPtr& old) { return old.get(); });
    for (const xml::ElementPtr& child : std::ranges::subrange(firstNew, after.children.end())) {
        if (!kept.contains(child.get())) {
            const auto old = std::ranges::find(firstOld, olds.end(), child->key, &xml::Element::key);
            addNewUses(old != olds.end() ? (*old).get() : nullptr, *child, uses);
        }
    }
}

} // namespace

Declared declareNewNames(const Chart& before, const Chart& after) {
    std::vector<NameUse> uses;
    addNewUses(&before.root(), after.root(), uses);
    Declared declared{after};
    if (uses.empty()) {
        return declared;
    }
    std::vector<std::string_view> known;
    std::vector<std::string_view> fields;
    for (const xml::Element* element : after.all({Tag::Data, Tag::Query, Tag::Field})) {
        const Tag tag = after.tagOf(*element);
        (tag == Tag::Field ? fields : known).push_back(trimmed(element->value({tag == Tag::Data ? "id" : "name"})));
    }
    std::vector<std::string_view> added;
    for (const auto& [name, kind, type] : uses) {

        if (kind == NameKind::Variable && std::ranges::count(known, name) == 0 &&
            std::ranges::count(fields, name) > 0) {
            declared.chart = renameVariable(declared.chart, name, "_event.data." + name);
            continue;
        }
        // Short names differ from each other by little without being slips.
        const std::string_view near = closestName(name, known);
        const bool isSlip = !near.empty() && name.size() > 3 && !isDigit(name.back());
        if (near != name && !isSlip && std::ranges::count(added, name) == 0) {
            declared.chart = declare(declared.chart, kind, name, type).chart;
            declared.descriptions.push_back(fmt::format("the {} {}", kindName(kind), name));
            added.push_back(name);
        }
    }
    return declared;
}

} // namespace tickfsm::model
