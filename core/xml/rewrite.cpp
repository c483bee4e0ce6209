#include "core/xml/rewrite.hpp"

#include "core/base/text.hpp"
#include "core/xml/source_text.hpp"

#include <algorithm>

namespace tickfsm::xml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void requireOwnText(const Element& element) {
    if (element.startTag.empty()) {
        throw NotEditable("this <" + element.name->written() +
                          "> comes from an XML entity: change it in a text editor");
    }
}

ElementPtr withLeading(const Element& element, std::string leading) {
    auto copy = std::make_shared<Element>(element);
    copy->leading = std::move(leading);
    return copy;
}

/// Lines inside it that began with `from` begin with `to`.
ElementPtr reindented(const Element& element, std::string leading, std::string_view from, std::string_view to) {
    auto copy = std::make_shared<Element>(element);
    copy->leading = std::move(leading);
    if (from == to || from.empty() || to.empty() || element.hasText) {
        return copy;
    }
    copy->children = {};
    for (const ElementPtr& child : element.children) {
        copy->children.append(reindented(*child, replaceAll(child->leading, from, to), from, to));
    }
    copy->trailing = replaceAll(element.trailing, from, to);
    return copy;
}

/// The places of the children that lead to the element, from the last step to the first. Children are tried before
/// grandchildren, since a chart has far fewer states than things inside them.
bool findWay(const Element& parent, Key key, std::vector<std::size_t>& way) {
    std::size_t index = indexOf(parent, key);
    if (index == parent.children.size()) {
        const auto holds = [&](const ElementPtr& child) { return findWay(*child, key, way); };
        index = static_cast<std::size_t>(
            std::ranges::distance(parent.children.begin(), std::ranges::find_if(parent.children, holds)));
    }
    if (index == parent.children.size()) {
        return false;
    }
    way.push_back(index);
    return true;
}

} // namespace

void Draft::set(const NameView& attribute, std::string_view value) {
    const Attribute* existing = (*this)->find(attribute);
    if (existing != nullptr ? !value.empty() && existing->value == value : value.empty()) {
        return;
    }
    Element& element = change();
    const auto entry = std::ranges::find_if(element.attributes, [&](auto& each) { return each.name->is(attribute); });
    if (entry != element.attributes.end()) {
        // A default from the DTD has no text.
        const std::optional<AttributeSpan> span = findAttribute(element.startTag, entry->name->written());
        if (span && !value.empty()) {
            const std::string before = element.startTag.substr(span->valueBegin, span->valueEnd - span->valueBegin);
            element.startTag.replace(span->valueBegin, before.size(),
                                     escapeValue(value, element.startTag[span->valueEnd], before));
            entry->value = value;
            return;
        }
        if (span) {
            element.startTag.erase(span->begin, span->valueEnd + 1 - span->begin);
        }
        element.attributes.erase(entry);
    }
    if (!value.empty()) {
        style_->addAttribute(element, attribute, value);
    }
}

void Draft::insert(std::size_t index, const NewElement& child) {
    std::string leading = openGap(index);
    change().children.insert(index, style_->write(child, *(*this)->name, std::move(leading)));
}

void Draft::insert(std::size_t index, const Element& child) {
    const std::string leading = openGap(index);
    change().children.insert(index, reindented(child, leading, lineStart(child.leading), lineStart(leading)));
}

void Draft::changeChild(std::size_t index, const Visit& visit) {
    const ElementPtr child = (*this)->children[index];
    Draft draft(child, *style_);
    visit(draft);
    if (draft.removed_) {
        erase(index);
    } else if (draft.changed_) {
        change().children.set(index, draft.changed_);
    }
}

void Draft::rename(std::string_view local) {
    if ((*this)->name->local != local) {
        Style::rename(change(), local);
    }
}

void Draft::erase(std::size_t index) {
    requireOwnText(*(*this)->children[index]);
    std::string before = gap(index);
    std::string_view after = gap(index + 1);
    if (const std::string_view start = lineStart(before); !start.empty()) {
        after.remove_prefix(std::min(after.find_first_not_of(" \t"), after.size()));
        if (firstLineBreak(after) == 0) { // It had its line to itself.
            before.resize(before.size() - start.size());
        }
    }
    setGap(index + 1, before.append(after));
    Element& element = change();
    element.children.erase(index);
    if (element.children.empty() && trimmed(element.trailing).empty()) {
        style_->close(element);
    }
}

void Draft::visitAll(const Visit& visit) {
    std::size_t index = 0;
    for (const ElementPtr& child : (*original_)->children) {
        Draft draft(child, *style_);
        draft.visitAll(visit);
        if (draft.removed_) {
            erase(index);
            continue;
        }
        if (draft.changed_) {
            draft.changed_->leading = gap(index); // Erasing the child before it may have changed this.
            change().children.set(index, draft.changed_);
        }
        ++index;
    }
    visit(*this);
}

Element& Draft::change() {
    if (!changed_) {
        requireOwnText(**original_);
        changed_ = std::make_shared<Element>(**original_);
    }
    return *changed_;
}

const std::string& Draft::gap(std::size_t index) const {
    const Element& element = **this;
    return index < element.children.size() ? element.children[index]->leading : element.trailing;
}

void Draft::setGap(std::size_t index, std::string text) {
    if (text == gap(index)) {
        return;
    }
    Element& element = change();
    if (index < element.children.size()) {
        element.children.set(index, withLeading(*element.children[index], std::move(text)));
    } else {
        element.trailing = std::move(text);
    }
}

std::string Draft::openGap(std::size_t index) {
    Element& element = change();
    if (element.children.empty()) {
        style_->open(element);
    }
    const std::string text = gap(index);
    const std::size_t lineBreak = firstLineBreak(text);
    if (lineBreak == npos) {
        return {};
    }
    // A comment at the end of the line before belongs to that line.
    std::string leading = text.substr(0, lineBreak);
    setGap(index, text.substr(lineBreak));
    const std::string_view sibling =
        element.children.empty() ? "" : lineStart(gap(std::max<std::size_t>(index, 1) - 1));
    return leading += sibling.empty() ? style_->childLineStart(element) : std::string(sibling);
}

Document Draft::ofRoot(const Document& document, const Visit& visit) {
    Style style(*document.root);
    Draft root(document.root, style);
    visit(root);
    if (style.needsNamespaces()) {
        style.declareNamespaces(root.change());
    }
    Document rewritten = document;
    rewritten.root = root.changed_ ? root.changed_ : document.root;
    return rewritten;
}

Document rewrite(const Document& document, const Draft::Visit& visit) {
    return Draft::ofRoot(document, [&](Draft& root) { root.visitAll(visit); });
}

Document rewrite(const Document& document, Key key, const Draft::Visit& visit) {
    std::vector<std::size_t> way;
    const auto follow = [&](const auto& self, Draft& draft) -> void {
        if (way.empty()) {
            visit(draft);
            return;
        }
        const std::size_t child = way.back();
        way.pop_back();
        draft.changeChild(child, [&](Draft& inner) { self(self, inner); });
    };
    const bool isThere = document.root->key == key || findWay(*document.root, key, way);
    return isThere ? Draft::ofRoot(document, [&](Draft& root) { follow(follow, root); }) : document;
}

std::size_t indexOf(const Element& parent, Key child) {
    const auto found = std::ranges::find(parent.children, child, &Element::key);
    return static_cast<std::size_t>(std::ranges::distance(parent.children.begin(), found));
}

} // namespace tickfsm::xml
