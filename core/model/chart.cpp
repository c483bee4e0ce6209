#include "core/model/chart.hpp"

#include "core/base/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::model {
namespace {

tl::unexpected<Diagnostic> failureAt(const Chart& chart, const xml::Element& element, std::string message) {
    return failure(std::move(message), xml::locate(chart.document(), {{.element = element.key, .attribute = {}}})[0]);
}

Result<void> checkDepth(const Chart& chart, const xml::Element& parent, std::size_t depth) {
    for (const xml::ElementPtr& child : parent.children) {
        if (!isState(chart.tagOf(*child))) {
            continue;
        }
        if (depth > limits::stateDepth) {
            return failureAt(chart, *child,
                             fmt::format("the nesting is deeper than the limit of {} states", limits::stateDepth));
        }
        if (Result<void> inside = checkDepth(chart, *child, depth + 1); !inside) {
            return inside;
        }
    }
    return {};
}

} // namespace

Result<Chart> Chart::parse(std::string_view bytes) {
    if (bytes.size() > limits::fileMiB << 20U) {
        return failure(fmt::format("the chart is larger than the limit of {} MiB", limits::fileMiB));
    }
    const auto countStates = [states = std::size_t{0}](const xml::Name& name, const xml::Name& root) mutable {
        const bool isOneTooMany = isState(model::tagOf(name, root.space)) && ++states > limits::states;
        return isOneTooMany ? fmt::format("the chart has more than the limit of {} states", limits::states) : "";
    };
    return xml::parse(bytes, countStates).and_then([](xml::Document document) -> Result<Chart> {
        Chart chart(std::move(document));
        if (chart.tagOf(chart.root()) != Tag::Scxml) {
            return failureAt(chart, chart.root(),
                             fmt::format("this is not an SCXML chart: it starts with <{}> and not <scxml>",
                                         chart.root().name->written()));
        }
        return checkDepth(chart, chart.root(), 1).map([&chart] { return chart; });
    });
}

Result<std::string> Chart::bytesThatOpen() const {
    return bytes().and_then([](std::string saved) -> Result<std::string> {
        if (const Result<Chart> opened = parse(saved); !opened) {
            return failure("the file would not open again, so it is not written: " + opened.error().message);
        }
        return saved;
    });
}

Chart Chart::blank() {
    return parse(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                             "<scxml xmlns=\"{}\" xmlns:fsm=\"{}\" xmlns:qt=\"{}\" version=\"1.0\"/>\n",
                             scxmlSpace, fsmSpace, qtSpace))
        .value();
}

Tag Chart::tagOf(const xml::Element& element) const {
    return model::tagOf(*element.name, root().name->space);
}

xml::NameView Chart::nameOf(Tag tag) const {
    return model::nameOf(tag, root().name->space);
}

std::vector<const xml::Element*> Chart::children(const xml::Element& parent, Tag tag) const {
    std::vector<const xml::Element*> found;
    for (const xml::ElementPtr& child : parent.children) {
        if (tagOf(*child) == tag) {
            found.push_back(child.get());
        }
    }
    return found;
}

std::vector<const xml::Element*> Chart::all(std::initializer_list<Tag> tags) const {
    std::vector<const xml::Element*> found;
    const auto visit = [&](const auto& self, const xml::Element& parent) -> void {
        for (const xml::ElementPtr& child : parent.children) {
            const Tag tag = tagOf(*child);
            if (std::ranges::find(tags, tag) != tags.end()) {
                found.push_back(child.get());
            }
            if (tag != Tag::Foreign && tag != Tag::Other && tag != Tag::Data && tag != Tag::Assign) {
                self(self, *child);
            }
        }
    };
    visit(visit, root());
    return found;
}

const xml::Element* Chart::firstChild(const xml::Element& parent, Tag tag) const {
    const auto found = std::ranges::find_if(parent.children, [&](const auto& child) { return tagOf(*child) == tag; });
    return found != parent.children.end() ? (*found).get() : nullptr;
}

const xml::Element* Chart::find(Key key) const {
    const auto search = [key](const auto& self, const xml::Element& element) -> const xml::Element* {
        const xml::Element* found = element.key == key ? &element : nullptr;
        for (auto child = element.children.begin(); found == nullptr && child != element.children.end(); ++child) {
            found = self(self, **child);
        }
        return found;
    };
    return search(search, root());
}

Chart Chart::following(const Chart& earlier) const {
    return Chart(xml::withKeysOf(earlier.document_, document_));
}

Chart Chart::withOrigins(std::shared_ptr<const xml::Origins> origins) const {
    Chart chart = *this;
    chart.document_.origins = std::move(origins);
    return chart;
}

Chart Chart::rewritten(const xml::Draft::Visit& visit) const {
    return Chart(xml::rewrite(document_, visit));
}

Chart Chart::rewritten(const std::unordered_set<Key>& elements, const xml::Draft::Visit& visit) const {
    if (elements.size() <= 1) {
        return elements.empty() ? *this : rewritten(*elements.begin(), visit);
    }
    return rewritten([&](xml::Draft& draft) {
        if (elements.contains(draft->key)) {
            visit(draft);
        }
    });
}

Chart Chart::rewritten(Key element, const xml::Draft::Visit& visit) const {
    return Chart(xml::rewrite(document_, element, visit));
}

} // namespace tickfsm::model
