// Making a changed document that shares everything else with the old one, and differs only in the changed lines.
#pragma once

#include "core/xml/style.hpp"
#include "core/xml/tree.hpp"

#include <functional>

namespace tickfsm::xml {

/// One element during a rewrite. It is copied when first changed.
class Draft {
public:
    using Visit = std::function<void(Draft&)>;

    const Element& operator*() const { return changed_ ? *changed_ : **original_; }
    const Element* operator->() const { return &**this; }

    [[nodiscard]] bool isChanged() const { return changed_ != nullptr; }

    /// An empty value removes the attribute.
    void set(const NameView& attribute, std::string_view value);

    void insert(std::size_t index, const NewElement& child);
    void append(const NewElement& child) { insert((*this)->children.size(), child); }
    /// For an element that has been removed elsewhere. It keeps its key and its text, but for the indentation.
    void insert(std::size_t index, const Element& child);
    void erase(std::size_t index);
    void changeChild(std::size_t index, const Visit& visit);
    /// Within its namespace.
    void rename(std::string_view local);

    /// Removes this element from its parent. Comments beside it stay.
    void remove() { removed_ = true; }

private:
    friend Document rewrite(const Document& document, const Visit& visit);
    friend Document rewrite(const Document& document, Key key, const Visit& visit);

    static Document ofRoot(const Document& document, const Visit& visit);
    Draft(const ElementPtr& original, Style& style) : original_(&original), style_(&style) {}

    void visitAll(const Visit& visit);
    Element& change();
    /// The text before child `index`, or after the last child.
    [[nodiscard]] const std::string& gap(std::size_t index) const;
    void setGap(std::size_t index, std::string text);
    /// Makes room for a child at `index`, and returns the text that goes before it.
    std::string openGap(std::size_t index);

    const ElementPtr* original_;
    Style* style_;
    std::shared_ptr<Element> changed_;
    bool removed_ = false;
};

/// Lets `visit` change every element, children before their parent.
Document rewrite(const Document& document, const Draft::Visit& visit);
/// Lets `visit` change one element.
Document rewrite(const Document& document, Key key, const Draft::Visit& visit);

/// The child's place among its parent's children, or their number if it is not one of them.
std::size_t indexOf(const Element& parent, Key child);

/// The place just after the last child that `isLike`, else `otherwise`.
std::size_t afterLast(const Element& parent, const auto& isLike, std::size_t otherwise) {
    std::size_t index = 0;
    for (const ElementPtr& child : parent.children) {
        ++index;
        otherwise = isLike(*child) ? index : otherwise;
    }
    return otherwise;
}

} // namespace tickfsm::xml
