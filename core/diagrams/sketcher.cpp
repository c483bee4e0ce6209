#include "core/diagrams/sketcher.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/markup.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

std::string onOneLine(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

} // namespace

void Sketcher::setPosition(Position position) {
    position_ = position;
    if (Position& whole = sketch_.nodes[top].position; whole.line == 0) {
        whole = position;
    }
}

NodeId Sketcher::find(std::string_view id) const {
    const auto found = known_.find(std::string(id));
    return found != known_.end() ? found->second.first : none;
}

NodeId Sketcher::mention(std::string_view id, Claim claim) {
    return mentionIn(scopes_.back(), id, claim);
}

NodeId Sketcher::mentionIn(NodeId parent, std::string_view id) {
    return mentionIn({parent}, id, Claim::Declared);
}

NodeId Sketcher::mentionIn(const Scope& scope, std::string_view id, Claim claim) {
    const auto [entry, isNew] = known_.try_emplace(std::string(id), none, claim);
    auto& [node, firmest] = entry->second;
    if (isNew) {
        node = sketch_.add(
            Node{.id = entry->first, .parent = scope.node, .section = scope.section, .position = position_});
    } else if (Node& known = sketch_.nodes[node];
               claim > firmest && node != scope.node && !sketch_.isInside(scope.node, node)) {
        known.parent = scope.node;
        known.section = scope.section;
        known.position = position_;
        firmest = claim;
    } else if (claim == Claim::Declared && scope.node != top && scope.node != node && known.parent != scope.node) {
        warn(fmt::format("{} is the state of line {}, and stays where that puts it: give this one another name",
                         excerpt(id), known.position.line));
    }
    return node;
}

NodeId Sketcher::pseudo(Node::Kind kind, NodeId owner) {
    Scope scope = scopes_.back();
    if (owner != none && owner != scope.node) {
        scope = {owner, sketch_.nodes[owner].isDivided ? none : 0};
    }
    const auto [entry, isNew] = pseudos_.try_emplace({scope.node, scope.section, kind});
    if (isNew) {
        entry->second =
            sketch_.add(Node{.kind = kind, .parent = scope.node, .section = scope.section, .position = position_});
    }
    return entry->second;
}

void Sketcher::mark(NodeId node, std::string_view stereotype) {
    if (Node& marked = sketch_.nodes[node]; !marked.id.empty()) {
        marked.kind = kindMarked(stereotype).value_or(marked.kind);
    }
}

void Sketcher::entitle(NodeId node, std::string_view title) {
    const std::string text = plainText(title);
    Node& entitled = sketch_.nodes[node];
    std::string_view rest = text;
    entitled.title = trimmed(takeLine(rest));
    while (!rest.empty()) {
        const Text line{std::string(trimmed(takeLine(rest))), position_};
        if (std::optional<Behaviour> behaviour = behaviourIn(line)) {
            entitled.behaviours.push_back(std::move(*behaviour));
        } else {
            entitled.title += '\n' + line.text;
        }
    }
}

void Sketcher::describe(NodeId node, std::string_view description) {
    const std::string text = plainText(description);
    // A line break starts another behaviour only where one follows it.
    std::vector<std::string> parts;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string line(takeLine(rest));
        if (parts.empty() || behaviourIn({line})) {
            parts.push_back(line);
        } else {
            parts.back() += '\n' + line;
        }
    }
    for (const std::string& part : parts) {
        countText();
        const Text line{onOneLine(part), position_};
        if (std::optional<Behaviour> behaviour = behaviourIn(line)) {
            sketch_.nodes[node].behaviours.push_back(std::move(*behaviour));
        } else if (const std::optional<std::string_view> label = reactionIn(line.text)) {
            sketch_.add(Arrow{node, {}, std::string(*label), position_});
        } else {
            sketch_.nodes[node].notes.push_back({part, position_});
        }
    }
}

void Sketcher::annotate(NodeId node, std::string_view note) {
    countText();
    sketch_.nodes[node].notes.push_back({plainText(note), position_});
}

void Sketcher::connect(NodeId from, NodeId to, std::string_view label) {
    const std::string text(trimmed(onOneLine(plainText(label))));
    const bool stays = from == to && splitLabel(text).isInternal;
    sketch_.add(Arrow{from, std::vector<NodeId>(stays ? 0 : 1, to), text, position_});
}

void Sketcher::open(NodeId node) {
    if (scopes_.size() > limits::stateDepth) {
        refuseNesting(position_);
    }
    scopes_.push_back({node, node == scope() ? scopes_.back().section : 0, position_});
}

void Sketcher::divide() {
    sketch_.nodes[scope()].isDivided = true;
    ++scopes_.back().section;
}

void Sketcher::close() {
    if (scopes_.size() == 1) {
        refuse(position_, "this closes nothing: remove it, or open a state with {");
    }
    scopes_.pop_back();
}

void Sketcher::leaveOut(std::string_view text) {
    warn(sketch_.warnings.full() ? "" : fmt::format("{} is not understood, and is left out", excerpt(text)));
}

Sketch Sketcher::finish() {
    if (scopes_.size() > 1) {
        refuse(scopes_.back().opening, "this { is never closed: add a }");
    }
    return std::move(sketch_);
}

void Sketcher::countText() {
    if (++texts_ > limits::elements) {
        refuse(position_,
               fmt::format("the diagram has more than the limit of {} notes and descriptions", limits::elements));
    }
}

} // namespace tickfsm::diagrams
