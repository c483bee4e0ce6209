#pragma once

#include "core/model/vocabulary.hpp"
#include "core/xml/rewrite.hpp"
#include "core/xml/tree.hpp"

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace tickfsm::model {

/// A chart is a value, and that value is its file. Copies are cheap, and edits return a new one.
class Chart {
public:
    /// Takes any SCXML within the limits, whatever mistakes it holds.
    static Result<Chart> parse(std::string_view bytes);
    static Chart blank();

    [[nodiscard]] Result<std::string> bytes() const { return xml::serialize(document_); }
    /// The same, unless an edit has taken it past a limit or given it bytes that are not text. This reads it all again.
    [[nodiscard]] Result<std::string> bytesThatOpen() const;
    [[nodiscard]] const xml::Document& document() const { return document_; }
    [[nodiscard]] const xml::Element& root() const { return *document_.root; }

    [[nodiscard]] Tag tagOf(const xml::Element& element) const;
    [[nodiscard]] xml::NameView nameOf(Tag tag) const;
    [[nodiscard]] std::vector<const xml::Element*> children(const xml::Element& parent, Tag tag) const;
    /// At any depth, in document order, but not inside another tool's element or another machine.
    [[nodiscard]] std::vector<const xml::Element*> all(std::initializer_list<Tag> tags) const;
    [[nodiscard]] const xml::Element* firstChild(const xml::Element& parent, Tag tag) const;

    /// Null if it is not in the chart. This searches all of it.
    [[nodiscard]] const xml::Element* find(Key key) const;

    /// This chart as a new version of `earlier`, so that what both have is known by the same keys.
    [[nodiscard]] Chart following(const Chart& earlier) const;

    /// Its messages will point at those places. With null they point into its own text again.
    [[nodiscard]] Chart withOrigins(std::shared_ptr<const xml::Origins> origins) const;

    [[nodiscard]] Chart rewritten(const xml::Draft::Visit& visit) const;
    [[nodiscard]] Chart rewritten(Key element, const xml::Draft::Visit& visit) const;
    /// In any order.
    [[nodiscard]] Chart rewritten(const std::unordered_set<Key>& elements, const xml::Draft::Visit& visit) const;

    /// Whether no edit lies between the two.
    bool operator==(const Chart& other) const { return document_.root == other.document_.root; }

private:
    explicit Chart(xml::Document document) : document_(std::move(document)) {}

    xml::Document document_;
};

} // namespace tickfsm::model
