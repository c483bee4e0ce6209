#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/xml/encoding.hpp"
#include "core/xml/tree.hpp"

#define XML_DTD // Makes expat.h declare its limit on entity expansion.
#include <expat.h>
#include <fmt/core.h>

#include <map>
#include <optional>

namespace tickfsm::xml {
namespace {

constexpr char nameSeparator = '\x01';
constexpr float mostEntityGrowth = 4;

/// Builds the tree from expat's callbacks, handing each element the text that it was read from.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, Inspect inspect) : text_(text), inspect_(std::move(inspect)) {
        XML_Parser parser = parser_.get();
        XML_SetUserData(parser, this);
        XML_SetReturnNSTriplet(parser, XML_TRUE);
        XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, mostEntityGrowth);
        XML_SetStartNamespaceDeclHandler(parser, callback<&TreeBuilder::declare>);
        XML_SetElementHandler(parser, callback<&TreeBuilder::open>, callback<&TreeBuilder::close>);
        XML_SetCharacterDataHandler(parser, callback<&TreeBuilder::noteText>);
        XML_SetSkippedEntityHandler(parser, callback<&TreeBuilder::refuseEntity>);
        XML_SetExternalEntityRefHandler(parser, [](XML_Parser, const char*, const char*, const char*, const char*) {
            return int{XML_STATUS_ERROR};
        });
    }

    Result<Document> build(std::string encoding) {
        const auto size = static_cast<int>(text_.size());
        if (XML_Parse(parser_.get(), std::to_address(text_.begin()), size, XML_TRUE) != XML_STATUS_OK) {
            return refusal_ ? tl::make_unexpected(*refusal_) : failure(explainError(), position());
        }
        return Document{.root = root_, .epilog = take(text_.size()), .encoding = std::move(encoding)};
    }

private:
    template <auto Member, class... Arguments>
    static void callback(void* self, Arguments... arguments) {
        // expat may go on calling for a while after it was told to stop.
        if (auto* builder = static_cast<TreeBuilder*>(self); !builder->refusal_) {
            (builder->*Member)(arguments...);
        }
    }

    void declare(const char* prefix, const char* space) {
        const Name name = prefix != nullptr ? Name{prefix, std::string(declarations), "xmlns"} : Name{"xmlns", {}, {}};
        declared_.push_back({std::make_shared<const Name>(name), space != nullptr ? space : ""});
    }

    void open(const char* name, const char** attributes) {
        if (open_.size() == limits::elementDepth) {
            refuse(fmt::format("the nesting is too deep: the limits are {} states and {} elements", limits::stateDepth,
                               limits::elementDepth));
        } else if (++elementCount_ > limits::elements) {
            refuse(fmt::format("the file has more than the limit of {} elements", limits::elements));
        }
        Element& element = *open_.emplace_back(std::make_shared<Element>());
        element.key = newKey();
        element.name = intern(name);
        if (std::string refusal = inspect_ ? inspect_(*element.name, *open_.front()->name) : ""; !refusal.empty()) {
            refuse(std::move(refusal));
        }
        element.attributes = std::exchange(declared_, {});
        element.attributes.reserve(static_cast<std::size_t>(XML_GetSpecifiedAttributeCount(parser_.get()) / 2));
        for (; *attributes != nullptr; attributes += 2) {
            element.attributes.push_back({intern(attributes[0]), attributes[1]});
        }
        // Inside an entity, expat reports the place of the reference.
        const bool fromEntity = text_[eventBegin()] == '&';
        element.leading = take(fromEntity ? text_.find(';', eventBegin()) + 1 : eventBegin());
        element.startTag = fromEntity ? "" : take(eventEnd());
    }

    void close(const char* /*name*/) {
        std::shared_ptr<Element> element = std::move(open_.back());
        open_.pop_back();
        if (!element->startTag.empty() && !element->startTag.ends_with("/>")) {
            element->trailing = take(eventBegin());
            element->endTag = take(eventEnd());
        }
        if (open_.empty()) {
            root_ = std::move(element);
        } else {
            open_.back()->children.append(std::move(element));
        }
    }

    void noteText(const char* text, int size) {
        open_.back()->hasText |= !trimmed({text, static_cast<std::size_t>(size)}).empty();
    }

    void refuseEntity(const char* name, int isParameter) {
        if (isParameter == 0) {
            refuse(fmt::format("the entity '{}' is not declared in this file, and nothing outside it is read", name));
        }
    }

    void refuse(std::string message) {
        refusal_ = Diagnostic{.message = std::move(message), .position = position()};
        XML_StopParser(parser_.get(), XML_FALSE);
    }

    /// expat spells a name `namespace, local, prefix`, and leaves out what it does not have.
    std::shared_ptr<const Name> intern(std::string_view spelled) {
        if (const auto known = names_.find(spelled); known != names_.end()) {
            return known->second;
        }
        std::string_view rest = spelled;
        Name name;
        name.space = spelled.find(nameSeparator) != std::string_view::npos ? takePart(rest, nameSeparator) : "";
        name.local = takePart(rest, nameSeparator);
        name.prefix = takePart(rest, nameSeparator);
        return names_.emplace(spelled, std::make_shared<const Name>(std::move(name))).first->second;
    }

    [[nodiscard]] std::size_t eventBegin() const {
        return static_cast<std::size_t>(std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0));
    }
    [[nodiscard]] std::size_t eventEnd() const {
        return eventBegin() + static_cast<std::size_t>(XML_GetCurrentByteCount(parser_.get()));
    }

    /// The text up to `end` that no element has been given yet.
    std::string take(std::size_t end) {
        const std::size_t begin = std::exchange(taken_, std::max(end, taken_));
        return std::string(text_.substr(begin, taken_ - begin));
    }

    [[nodiscard]] Position position() const {
        Position here{.line = 1, .column = 1};
        here.advance(withoutByteOrderMark(text_.substr(0, eventBegin())));
        return here;
    }

    [[nodiscard]] std::string explainError() const {
        const std::string unclosed = open_.empty() ? "scxml" : open_.back()->name->written();
        switch (const XML_Error error = XML_GetErrorCode(parser_.get())) {
        case XML_ERROR_NO_ELEMENTS:
        case XML_ERROR_UNCLOSED_TOKEN:
        case XML_ERROR_PARTIAL_CHAR:
            return trimmed(text_).empty() ? "the file is empty: a chart is an <scxml> element"
                                          : fmt::format("the file ends before </{}>: it has been cut short", unclosed);
        case XML_ERROR_TAG_MISMATCH: return fmt::format("expected </{}> here", unclosed);
        case XML_ERROR_UNBOUND_PREFIX: return "this tag uses a prefix that is not declared: add its xmlns to the root";
        case XML_ERROR_EXTERNAL_ENTITY_HANDLING: return "this entity is in another file, and none is read";
        case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            return fmt::format("entities expand past the limit of {} times the file's size", mostEntityGrowth);
        case XML_ERROR_MISPLACED_XML_PI: return "<?xml must be the very start of the file: remove what is before it";
        case XML_ERROR_SYNTAX:
        case XML_ERROR_INVALID_TOKEN:
            if (elementCount_ == 0 && text_.substr(0, eventBegin()).find("scxml") == std::string_view::npos) {
                return "this is not an SCXML chart: expected <scxml> here, and found other text";
            }
            return "XML does not allow this here: check the quotes and the encoding, and write < and & in values as "
                   "&lt; and &amp;";
        default: return fmt::format("the XML is malformed: {}", XML_ErrorString(error));
        }
    }

    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreateNS("UTF-8", nameSeparator),
                                                                         XML_ParserFree};
    std::string_view text_;
    Inspect inspect_;
    std::size_t taken_ = 0;
    std::size_t elementCount_ = 0;
    std::map<std::string, std::shared_ptr<const Name>, std::less<>> names_;
    std::vector<Attribute> declared_;
    std::vector<std::shared_ptr<Element>> open_;
    ElementPtr root_;
    std::optional<Diagnostic> refusal_;
};

} // namespace

Result<Document> parse(std::string_view bytes, const Inspect& inspect) {
    return encodingOf(bytes).and_then([&](const std::string& encoding) {
        return decode(bytes, encoding).and_then([&](const std::string& text) {
            return TreeBuilder(text, inspect).build(encoding);
        });
    });
}

} // namespace tickfsm::xml
