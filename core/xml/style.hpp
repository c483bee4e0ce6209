#pragma once

#include "core/xml/tree.hpp"

#include <string>
#include <utility>
#include <vector>

namespace tickfsm::xml {

using Attributes = std::vector<std::pair<NameView, std::string>>;

/// An element to be added.
struct NewElement {
    NameView name;
    /// Those with an empty value are left out.
    Attributes attributes{};
    std::vector<NewElement> children{};
    Key key = newKey();

    // A copy's comments and text, as source. Unless it `hasText`, they get lines of their own.
    std::string before{};
    std::string inside{};
    bool hasText = false;
};

/// With new keys. Its names are views into `element`, except that those in `fromSpace` are put into `toSpace`.
NewElement copyOf(const Element& element, std::string_view fromSpace = {}, std::string_view toSpace = {});

/// Writes new text the way a document's own is written: its quotes, indentation, line ends and prefixes.
class Style {
public:
    explicit Style(const Element& root);

    /// `leading` is the text that will stand before the element.
    ElementPtr write(const NewElement& element, const Name& parent, std::string leading);
    void addAttribute(Element& element, const NameView& name, std::string_view value);
    /// Gives it another name in the same namespace.
    static void rename(Element& element, std::string_view local);

    /// The line break and indentation for the children of an element that has none yet, or nothing if it shares a line.
    [[nodiscard]] std::string childLineStart(const Element& parent) const;
    /// Turns `<a/>` into `<a></a>`, and back.
    void open(Element& element) const;
    void close(Element& element) const;

    /// Declares on the root each namespace that the new text was the first to use.
    void declareNamespaces(Element& root);
    [[nodiscard]] bool needsNamespaces() const { return !undeclared_.empty(); }

private:
    /// One for all that have it, as in a parsed file. Going through a large tree is otherwise twice as slow.
    std::shared_ptr<const Name> shared(const Name& name);
    Name resolve(const NameView& name);
    [[nodiscard]] std::string_view ownLineStart(const Element& element) const;

    const Element* root_;
    std::string lineBreak_ = "\n";
    std::string indent_ = "  ";
    std::string emptyTagEnd_ = "/>";
    char quote_ = '"';
    std::vector<Name> undeclared_;
    std::vector<std::shared_ptr<const Name>> names_;
};

} // namespace tickfsm::xml
