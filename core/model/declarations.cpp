#include "core/model/declarations.hpp"

#include "core/base/text.hpp"
#include "core/expr/label.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickfsm::model {
namespace {

bool isValue(NameKind kind) {
    return kind == NameKind::Variable || kind == NameKind::Query;
}

bool canName(NameKind kind, std::string_view name) {
    if (isValue(kind)) {
        return expr::isIdentifier(name) && printable(name) == name;
    }
    return !name.empty() && std::ranges::all_of(name, expr::belongsInName) && printable(name) == name &&
           !name.ends_with('.');
}

std::vector<Declaration> namesIn(const Chart& chart, const std::vector<const xml::Element*>& elements) {
    std::vector<Declaration> found;
    std::map<std::pair<NameKind, std::string_view>, const xml::Element*> used;
    for (const xml::Element* element : elements) {
        const Tag tag = chart.tagOf(*element);
        const std::string_view name = trimmed(element->value({tag == Tag::Data ? "id" : "name"}));
        if (tag == Tag::Data || tag == Tag::Query) {
            found.push_back({tag == Tag::Data ? NameKind::Variable : NameKind::Query, name, element});
        } else if (tag == Tag::Event || tag == Tag::Call) {
            used[{tag == Tag::Event ? NameKind::Event : NameKind::Call, name}] = tag == Tag::Event ? element : nullptr;
        }
        for (const std::string_view event : descriptorsIn(element->value({"event"}))) {
            if (event != "*" && event != tickEvent && !isDottedPrefix("done.state", event)) {
                used.try_emplace({NameKind::Event, event});
            }
        }
    }
    std::ranges::stable_sort(found, {}, &Declaration::kind);
    for (const auto& [name, element] : used) {
        found.push_back({name.first, name.second, element});
    }
    return found;
}

} // namespace

std::string_view kindName(NameKind kind) {
    constexpr std::array names{"variable", "query", "event", "call"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Declaration> declarationsOf(const Chart& chart) {
    return namesIn(chart,
                   chart.all({Tag::Data, Tag::Query, Tag::Event, Tag::Call, Tag::Transition, Tag::Raise, Tag::Send}));
}

std::vector<Declaration> writtenDeclarationsOf(const Chart& chart) {
    return namesIn(chart, chart.all({Tag::Data, Tag::Query, Tag::Event}));
}

Result<void> checkNewName(const Chart& chart, NameKind kind, std::string_view name, std::string_view old) {
    std::vector<Declaration> others = declarationsOf(chart);
    others.insert(others.end(), {{NameKind::Event, tickEvent}, {NameKind::Event, "done.state"}});
    for (const Declaration& other : others) {
        if (other.name == old || (other.kind != kind && !(isValue(kind) && isValue(other.kind)))) {
            continue;
        }
        if (other.name == name) {
            return failure(fmt::format("the {} '{}' exists already: choose another name", kindName(other.kind), name));
        }
        if (kind == NameKind::Event && !old.empty() &&
            (isDottedPrefix(name, other.name) || isDottedPrefix(other.name, name))) {
            return failure(
                fmt::format("'{}' would be taken for the event '{}': choose another name", name, other.name));
        }
    }
    if (!canName(kind, name)) {
        return failure(fmt::format("'{}' cannot be the name of {} {}: use letters, digits and _", name,
                                   kind == NameKind::Event ? "an" : "a", kindName(kind)));
    }
    return {};
}

Result<Chart> rename(const Chart& chart, NameKind kind, std::string_view old, std::string_view name) {
    constexpr std::array renamers{renameVariable, renameVariable, renameEvent, renameCall};
    return checkNewName(chart, kind, name, old).map([&] {
        return renamers.at(static_cast<std::size_t>(kind))(chart, old, name);
    });
}

Added declare(const Chart& chart, NameKind kind, std::string_view name, std::string_view value) {
    const std::string text(name);
    const auto atTop = [&chart](const xml::NewElement& element) {
        const auto comesBefore = [&chart](const xml::Element& child) {
            const Tag tag = chart.tagOf(child);
            return tag == Tag::EditorInfo || tag == Tag::DataModel || tag == Tag::Query || tag == Tag::Event;
        };
        const auto insert = [&](xml::Draft& root) { root.insert(xml::afterLast(*root, comesBefore, 0), element); };
        return Added{chart.rewritten(chart.root().key, insert), element.key};
    };
    if (kind == NameKind::Event) {
        return atTop({chart.nameOf(Tag::Event), {{{"name"}, text}}});
    }
    if (kind == NameKind::Query) {
        const std::string_view other = value == "''" ? "string" : "double";
        return atTop(
            {chart.nameOf(Tag::Query), {{{"name"}, text}, {{"type"}, std::string(value == "false" ? "bool" : other)}}});
    }
    const xml::Element* model = chart.firstChild(chart.root(), Tag::DataModel);
    const Added holder = model != nullptr ? Added{chart, model->key} : atTop({chart.nameOf(Tag::DataModel)});
    return addChild(holder.chart, holder.key, Tag::Data, {{{"id"}, text}, {{"expr"}, std::string(value)}});
}

std::string fieldsText(const Chart& chart, const xml::Element* event) {
    std::vector<std::string> fields;
    for (const xml::Element* field :
         event != nullptr ? chart.children(*event, Tag::Field) : std::vector<const xml::Element*>{}) {
        const std::string_view type = field->value({"type"});
        fields.push_back(fmt::format("{}{}{}", field->value({"name"}), type.empty() ? "" : ": ", type));
    }
    return join(fields, ", ");
}

Chart setFieldsText(const Chart& chart, std::string_view event, std::string_view text) {
    const std::vector<const xml::Element*> events = chart.children(chart.root(), Tag::Event);
    const auto found =
        std::ranges::find(events, event, [](const auto* each) { return trimmed(each->value({"name"})); });
    const Added declared = found != events.end() ? Added{chart, (*found)->key} : declare(chart, NameKind::Event, event);
    return declared.chart.rewritten(declared.key, [&](xml::Draft& draft) {
        std::string_view rest = trimmed(text);
        for (std::size_t index = 0; index < draft->children.size() || !rest.empty();) {
            if (index == draft->children.size()) {
                draft.append({chart.nameOf(Tag::Field)});
            }
            if (chart.tagOf(*draft->children[index]) != Tag::Field) {
                ++index;
            } else if (rest.empty()) {
                draft.erase(index);
            } else {
                std::string_view field = takePart(rest, ',');
                draft.changeChild(index++, [&](xml::Draft& element) {
                    element.set({"name"}, trimmed(takePart(field, ':')));
                    element.set({"type"}, trimmed(field));
                });
            }
        }
    });
}

} // namespace tickfsm::model
