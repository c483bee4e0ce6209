#include "core/xml/tree.hpp"

#include "core/base/text.hpp"
#include "core/xml/encoding.hpp"
#include "core/xml/source_text.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace tickfsm::xml {
namespace {

/// Passes each piece of source text to `write` in order, and each element to `reach` just before its start tag.
void walkSource(const Element& element, const auto& write, const auto& reach) {
    write(element.leading);
    reach(element);
    write(element.startTag);
    for (const ElementPtr& child : element.children) {
        walkSource(*child, write, reach);
    }
    write(element.trailing);
    write(element.endTag);
}

} // namespace

const Attribute* Element::find(const NameView& attribute) const {
    const auto found =
        std::ranges::find_if(attributes, [&](const Attribute& each) { return each.name->is(attribute); });
    return found != attributes.end() ? &*found : nullptr;
}

std::string_view Element::value(const NameView& attribute) const {
    const Attribute* found = find(attribute);
    return found != nullptr ? std::string_view(found->value) : std::string_view();
}

Key newKey() {
    static std::atomic<std::uint32_t> last{0};
    return Key{++last};
}

Result<std::string> serialize(const Document& document) {
    std::string text;
    walkSource(*document.root, [&](std::string_view piece) { text += piece; }, [](const Element&) {});
    text += document.epilog;
    return encode(std::move(text), document.encoding);
}

std::vector<Position> locate(const Document& document, const std::vector<Place>& places) {
    std::vector<Position> positions(places.size());
    if (const Origins* origins = document.origins.get()) {
        std::ranges::transform(places, positions.begin(), [origins](const Place& place) {
            return origins->contains(place.element) ? origins->at(place.element) : Position{};
        });
        return positions;
    }
    std::unordered_multimap<Key, std::size_t> wanted;
    for (std::size_t index = 0; index < places.size(); ++index) {
        wanted.emplace(places[index].element, index);
    }
    Position position{.line = 1, .column = 1};
    const auto reach = [&](const Element& element) {
        for (auto [entry, end] = wanted.equal_range(element.key); entry != end; ++entry) {
            Position& found = positions[entry->second] = position;
            if (const auto span = findAttribute(element.startTag, places[entry->second].attribute)) {
                const std::string_view tag = element.startTag;
                const std::string_view written = tag.substr(span->valueBegin, span->valueEnd - span->valueBegin);
                found.advance(tag.substr(0, span->valueBegin + writtenLength(written, places[entry->second].offset)));
            }
        }
    };
    walkSource(*document.root, [&](std::string_view piece) { position.advance(withoutByteOrderMark(piece)); }, reach);
    return positions;
}

} // namespace tickfsm::xml
