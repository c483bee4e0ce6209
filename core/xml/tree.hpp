// An immutable XML tree that remembers its source text: printing the text of each element in order gives the file.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/ids.hpp"
#include "core/xml/chunked_list.hpp"

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tickfsm::xml {

/// The namespace of `xmlns:prefix` attributes, whose local name is the prefix.
inline constexpr std::string_view declarations = "http://www.w3.org/2000/xmlns/";

/// A name to look for or to write. The prefix is used only where the namespace has to be declared.
struct NameView {
    std::string_view local;
    std::string_view space{};
    std::string_view prefix{};
};

struct Name {
    std::string local;
    std::string space;
    std::string prefix;

    bool operator==(const Name&) const = default;
    [[nodiscard]] bool is(const NameView& other) const { return local == other.local && space == other.space; }
    [[nodiscard]] std::string written() const { return prefix.empty() ? local : prefix + ':' + local; }
};

struct Attribute {
    std::shared_ptr<const Name> name;
    std::string value;
};

struct Element;
using ElementPtr = std::shared_ptr<const Element>;

struct Element {
    Key key = Key::None;
    /// Whether it holds characters other than white space.
    bool hasText = false;
    std::shared_ptr<const Name> name;
    std::vector<Attribute> attributes;
    ChunkedList<ElementPtr> children;

    // The source text, as UTF-8. `leading` and `trailing` hold whatever is not an element: space, comments, text.
    std::string leading;  ///< Before the start tag.
    std::string startTag; ///< Empty if the element comes from an entity, whose reference is in `leading`.
    std::string trailing; ///< Between the last child and the end tag.
    std::string endTag;   ///< Empty for `<name/>`.

    [[nodiscard]] const Attribute* find(const NameView& attribute) const;
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view value(const NameView& attribute) const;
};

/// Where each element comes from in a text that is not XML.
using Origins = std::unordered_map<Key, Position>;

struct Document {
    ElementPtr root;
    std::string epilog;
    std::string encoding;
    /// Null unless it was made from such a text.
    std::shared_ptr<const Origins> origins{};
};

/// Thrown by a change that could not be saved: to an element from an entity, or with a character that XML forbids.
struct NotEditable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Key newKey();

/// Is shown each element's name as it is read. A message from it stops the reading there.
using Inspect = std::function<std::string(const Name& name, const Name& root)>;

Result<Document> parse(std::string_view bytes, const Inspect& inspect = {});

/// `document`, in which each element has the key of the one in `earlier` that it most likely is a new version of: the
/// one with its name and `id` anywhere, or for those with no `id`, the one in the same place.
Document withKeysOf(const Document& earlier, Document document);

/// The file's bytes, in its own encoding.
Result<std::string> serialize(const Document& document);

/// An element's start tag, or the value of one of its attributes.
struct Place {
    Key element = Key::None;
    std::string attribute;
    /// Bytes into the value.
    std::size_t offset = 0;
};

/// Where each place is in the serialized document, or in the text that it was made from.
std::vector<Position> locate(const Document& document, const std::vector<Place>& places);

} // namespace tickfsm::xml
