#include "core/diagrams/chart_builder.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/transitions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;
using model::Tag;
using xml::NewElement;

Tag tagOf(const Node& node) {
    switch (node.kind) {
    case Kind::Parallel: return Tag::Parallel;
    case Kind::Final: return Tag::Final;
    default: return node.isHistory() ? Tag::History : Tag::State;
    }
}

/// Keeps the words that names were made from.
std::string commentOn(const std::vector<std::string>& prose) {
    const std::string text = replaceAll(replaceAll(join(prose, " / "), "--", "- -"), "--", "- -");
    return prose.empty() ? "" : fmt::format("<!-- {} -->", text);
}

class ChartBuilder {
public:
    explicit ChartBuilder(Sketch& sketch)
        : sketch_(&sketch), children_(sketch.children()), outgoing_(sketch.arrowsFrom()), glossary_(sketch) {}

    model::Chart build() {
        NewElement root{.name = blank_.nameOf(Tag::Scxml), .key = blank_.root().key};
        const Position position = sketch_->nodes[top].position;
        root.attributes.emplace_back(xml::NameView{"name"}, sketch_->name);
        fill(root, top);
        const std::vector<NewElement> states = std::exchange(root.children, {});
        addDeclarations(root, position);
        (*origins_)[root.key] = position;
        const auto write = [&](xml::Draft& draft) {
            for (const auto& [name, value] : root.attributes) {
                draft.set(name, value);
            }
            for (const std::vector<NewElement>* elements : {&std::as_const(root.children), &states}) {
                std::ranges::for_each(*elements, [&draft](const NewElement& each) { draft.append(each); });
            }
        };
        return blank_.rewritten(root.key, write).withOrigins(origins_);
    }

private:
    /// Notes where it and its new descendants come from. A chart that could not be opened again is refused.
    void record(const NewElement& element, Position position) {
        if (!origins_->try_emplace(element.key, position).second) {
            return;
        }
        bytes_ += element.inside.size();
        std::ranges::for_each(element.attributes, [this](const auto& each) { bytes_ += each.second.size(); });
        if (origins_->size() >= limits::elements || bytes_ > limits::fileMiB << 20U) {
            refuse(position, fmt::format("the chart would be past the limit of {} elements or {} MiB", limits::elements,
                                         limits::fileMiB));
        }
        std::ranges::for_each(element.children, [&](const NewElement& child) { record(child, position); });
    }

    void add(NewElement& parent, NewElement child, Position position) {
        record(child, position);
        parent.children.push_back(std::move(child));
    }

    [[nodiscard]] NewElement elementOf(Tag tag, Meaning meaning) const {
        NewElement element =
            model::newElement(blank_, {tag, std::move(meaning.attributes), std::move(meaning.actions)});
        element.inside = commentOn(meaning.prose);
        return element;
    }

    [[nodiscard]] bool canFinish(NodeId id) const {
        const std::vector<NodeId>& children = children_[id];
        if (sketch_->nodes[id].kind == Kind::Parallel) {
            return !children.empty() && std::ranges::all_of(children, [this](NodeId region) {
                return sketch_->nodes[region].isHistory() ||
                       (sketch_->nodes[region].kind == Kind::State && canFinish(region));
            });
        }
        return id != top && std::ranges::any_of(
                                children, [this](NodeId child) { return sketch_->nodes[child].kind == Kind::Final; });
    }

    void addBehaviours(NewElement& state, const Node& node) {
        for (const Tag block : {Tag::OnEntry, Tag::OnTick, Tag::OnExit}) {
            Meaning all;
            Position position;
            for (const auto& [itsBlock, text] : node.behaviours) {
                if (itsBlock == block) {
                    position = position.line == 0 ? text.position : position;
                    glossary_.setPosition(text.position);
                    std::ranges::move(guardedActions(text.text), std::back_inserter(all.actions));
                }
            }
            all.prose = glossary_.takeProse();
            if (!all.actions.empty()) {
                add(state, elementOf(block, std::move(all)), position);
            }
        }
    }

    std::vector<model::TypedAction> guardedActions(std::string_view text) {
        const LabelParts parts = splitLabel(text);
        if (!parts.trigger.empty() || parts.guard.empty() || parts.actions.empty()) {
            return glossary_.actions(text);
        }
        return {{Tag::If, {{{"cond"}, glossary_.condition(parts.guard)}}, glossary_.actions(parts.actions)}};
    }

    void addDefault(NewElement& state, NodeId id) {
        const Node& node = sketch_->nodes[id];
        const Arrow& arrow = sketch_->arrows[node.onward];
        glossary_.setPosition(arrow.position);
        const std::string targets = targetsOf(*sketch_, arrow);
        Meaning meaning{
            &arrow, {{{"target"}, targets}}, glossary_.actions(splitLabel(arrow.label).actions), glossary_.takeProse()};
        const bool isPlain = meaning.actions.empty() && (id == top || sketch_->nodes[arrow.to.front()].parent == id);
        if (node.isHistory()) {
            add(state, elementOf(Tag::Transition, std::move(meaning)), arrow.position);
        } else if (isPlain) {
            state.attributes.emplace_back(xml::NameView{"initial"}, targets);
        } else {
            add(state, {blank_.nameOf(Tag::Initial), {}, {elementOf(Tag::Transition, std::move(meaning))}},
                arrow.position);
        }
    }

    void fill(NewElement& state, NodeId id) {
        const Node& node = sketch_->nodes[id];
        addBehaviours(state, node);
        if (node.onward != none) {
            addDefault(state, id);
        }
        // As in UML, a plain arrow out of a parent that can finish waits for that.
        const std::string plainEvent =
            canFinish(id) ? std::string(model::doneEvents) + node.id : std::string(model::tickEvent);
        for (Meaning& meaning : meaningsOf(*sketch_, glossary_, outgoing_[id], plainEvent)) {
            const Position position = meaning.arrow->position;
            add(state, elementOf(Tag::Transition, std::move(meaning)), position);
        }
        for (const NodeId childId : children_[id]) {
            const Node& child = sketch_->nodes[childId];
            NewElement element{blank_.nameOf(tagOf(child)),
                               {{{"id"}, child.id}, {{"type"}, child.kind == Kind::DeepHistory ? "deep" : ""}}};
            fill(element, childId);
            add(state, std::move(element), child.position);
        }
        for (const Text& note : node.notes) {
            add(state, {blank_.nameOf(Tag::Note), {{{"text"}, std::string(trimmed(note.text))}}}, note.position);
        }
    }

    void addDeclarations(NewElement& root, Position position) {
        NewElement variables{blank_.nameOf(Tag::DataModel)};
        for (const auto& [name, kind, type] : glossary_.declarations()) {
            if (kind == model::NameKind::Variable) {
                variables.children.push_back(
                    {blank_.nameOf(Tag::Data), {{{"id"}, name}, {{"expr"}, std::string(type)}}});
            } else {
                add(root,
                    {blank_.nameOf(Tag::Query),
                     {{{"name"}, name}, {{"type"}, std::string(expr::typeName(model::typeOfPlain(type)))}}},
                    position);
            }
        }
        for (const auto& [name, parameters] : glossary_.conventions().parameters) {
            NewElement event{blank_.nameOf(Tag::Event), {{{"name"}, name}}};
            for (const std::string& parameter : parameters) {
                const bool isString = glossary_.conventions().stringFields.contains(parameter);
                event.children.push_back(
                    {blank_.nameOf(Tag::Field), {{{"name"}, parameter}, {{"type"}, isString ? "string" : "double"}}});
            }
            add(root, std::move(event), position);
        }
        if (!variables.children.empty()) {
            add(root, std::move(variables), position);
        }
    }

    Sketch* sketch_;
    std::vector<std::vector<NodeId>> children_;
    std::vector<std::vector<ArrowId>> outgoing_;
    Glossary glossary_;
    model::Chart blank_ = model::Chart::blank();
    std::shared_ptr<xml::Origins> origins_ = std::make_shared<xml::Origins>();
    std::size_t bytes_ = 0;
};

} // namespace

model::Chart buildChart(Sketch& sketch) {
    return ChartBuilder(sketch).build();
}

} // namespace tickfsm::diagrams
