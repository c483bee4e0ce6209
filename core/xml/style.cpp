#include "core/xml/style.hpp"

#include "core/base/text.hpp"
#include "core/xml/source_text.hpp"

#include <algorithm>

namespace tickfsm::xml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Where the tag's name and attributes end.
std::size_t endOfAttributes(std::string_view startTag) {
    return startTag.find_last_not_of(" \t\r\n/>") + 1;
}

std::string_view indentation(std::string_view start) {
    return start.substr(start.find_last_of("\r\n") + 1);
}

const Element* firstEmptyTag(const Element& element) {
    for (const ElementPtr& child : element.children) {
        if (const Element* found = firstEmptyTag(*child)) {
            return found;
        }
    }
    return element.startTag.ends_with("/>") ? &element : nullptr;
}

} // namespace

NewElement copyOf(const Element& element, std::string_view fromSpace, std::string_view toSpace) {
    const auto viewOf = [](const Name& name) { return NameView{name.local, name.space, name.prefix}; };
    const auto kept = [&element](std::string_view gap) { return std::string(element.hasText ? gap : trimmed(gap)); };
    NewElement copy{.name = viewOf(*element.name), .inside = kept(element.trailing), .hasText = element.hasText};
    copy.name.space = copy.name.space == fromSpace ? toSpace : copy.name.space;
    for (const auto& [name, value] : element.attributes) {
        // Namespaces are declared again where the copy is written.
        if (name->space != declarations && name->local != "xmlns") {
            copy.attributes.emplace_back(viewOf(*name), value);
        }
    }
    for (const ElementPtr& child : element.children) {
        copy.children.push_back(copyOf(*child, fromSpace, toSpace));
        copy.children.back().before = kept(child->leading);
    }
    return copy;
}

Style::Style(const Element& root) : root_(&root) {
    const std::string_view inside = root.children.empty() ? root.trailing : root.children[0]->leading;
    const std::string_view start = lineStart(inside).empty() ? lineStart(root.leading) : lineStart(inside);
    if (!start.empty()) {
        lineBreak_ = start.substr(0, start.size() - indentation(start).size());
    }
    if (!root.children.empty() && !lineStart(inside).empty()) {
        const std::string_view indent = indentation(start);
        indent_ = indent.substr(std::min(indentation(lineStart(root.leading)).size(), indent.size()));
    }
    if (const std::size_t quote = root.startTag.find_first_of("'\""); quote != npos) {
        quote_ = root.startTag[quote];
    }
    if (const Element* empty = firstEmptyTag(root); empty != nullptr && empty->startTag.ends_with(" />")) {
        emptyTagEnd_ = " />";
    }
}

ElementPtr Style::write(const NewElement& element, const Name& parent, std::string leading) {
    auto written = std::make_shared<Element>();
    written->key = element.key;
    // A parent with no prefix and another namespace has taken the default namespace from the root.
    const Name& root = *root_->name;
    const bool isLikeRoot = element.name.space == root.space && (!root.prefix.empty() || !parent.prefix.empty());
    const Name& like = element.name.space == parent.space || !isLikeRoot ? parent : root;
    written->name =
        shared(element.name.space == like.space ? Name{std::string(element.name.local), like.space, like.prefix}
                                                : resolve(element.name));
    written->leading = std::move(leading);
    written->startTag = '<' + written->name->written() + emptyTagEnd_;
    for (const auto& [name, value] : element.attributes) {
        if (!value.empty()) {
            addAttribute(*written, name, value);
        }
    }
    if (element.children.empty() && element.inside.empty()) {
        return written;
    }
    open(*written);
    const std::string start = element.hasText ? "" : childLineStart(*written);
    const auto onItsLine = [&start](const std::string& source) { return source.empty() ? source : start + source; };
    for (const NewElement& child : element.children) {
        written->children.append(write(child, *written->name, onItsLine(child.before) + start));
    }
    written->hasText = element.hasText;
    written->trailing = onItsLine(element.inside) + (element.hasText ? "" : written->trailing);
    return written;
}

std::shared_ptr<const Name> Style::shared(const Name& name) {
    const auto found = std::ranges::find_if(names_, [&name](const auto& each) {
        return each->is({name.local, name.space}) && each->prefix == name.prefix;
    });
    return found != names_.end() ? *found : names_.emplace_back(std::make_shared<const Name>(name));
}

void Style::rename(Element& element, std::string_view local) {
    const std::size_t oldLength = element.name->written().size();
    element.name = std::make_shared<const Name>(Name{std::string(local), element.name->space, element.name->prefix});
    element.startTag.replace(1, oldLength, element.name->written());
    if (!element.endTag.empty()) {
        element.endTag.replace(2, oldLength, element.name->written());
    }
}

void Style::addAttribute(Element& element, const NameView& name, std::string_view value) {
    const auto resolved = shared(resolve(name));
    const std::string_view tag = element.startTag;
    std::string_view gap = " ";
    char quote = quote_;
    if (const std::vector<AttributeSpan> spans = attributeSpans(tag); !spans.empty()) {
        const AttributeSpan& last = spans.back();
        const std::string_view start =
            lineStart(tag.substr(last.begin, tag.find_first_not_of(whitespace, last.begin) - last.begin));
        gap = start.empty() ? gap : start;
        quote = tag[last.valueEnd];
    }
    element.startTag.insert(endOfAttributes(tag),
                            std::string(gap) + resolved->written() + '=' + quote + escapeValue(value, quote) + quote);
    element.attributes.push_back({resolved, std::string(value)});
}

std::string Style::childLineStart(const Element& parent) const {
    const std::string_view own = ownLineStart(parent);
    return own.empty() ? std::string() : std::string(own) + indent_;
}

void Style::open(Element& element) const {
    if (element.endTag.empty()) {
        element.startTag.replace(endOfAttributes(element.startTag), npos, ">");
        element.endTag = "</" + element.name->written() + '>';
    }
    if (firstLineBreak(element.trailing) == npos) {
        element.trailing += ownLineStart(element);
    }
}

void Style::close(Element& element) const {
    element.startTag.replace(endOfAttributes(element.startTag), npos, emptyTagEnd_);
    element.trailing.clear();
    element.endTag.clear();
}

void Style::declareNamespaces(Element& root) {
    for (const Name& name : std::exchange(undeclared_, {})) {
        addAttribute(root, {name.prefix, declarations, "xmlns"}, name.space);
    }
}

Name Style::resolve(const NameView& name) {
    Name resolved{std::string(name.local), std::string(name.space), std::string(name.space.empty() ? "" : name.prefix)};
    if (name.space.empty() || name.space == declarations || name.prefix == "xml") {
        return resolved;
    }
    for (const Attribute& attribute : root_->attributes) {
        if (attribute.name->space == declarations && attribute.value == name.space) {
            resolved.prefix = attribute.name->local;
            return resolved;
        }
    }
    if (const auto known = std::ranges::find(undeclared_, resolved.space, &Name::space); known != undeclared_.end()) {
        resolved.prefix = known->prefix;
        return resolved;
    }
    while (resolved.prefix.empty() || root_->find({resolved.prefix, declarations}) != nullptr ||
           std::ranges::count(undeclared_, resolved.prefix, &Name::prefix) > 0) {
        resolved.prefix += '_';
    }
    return undeclared_.emplace_back(resolved);
}

std::string_view Style::ownLineStart(const Element& element) const {
    const std::string_view start = lineStart(element.leading);
    return start.empty() && element.key == root_->key ? lineBreak_ : start;
}

} // namespace tickfsm::xml
