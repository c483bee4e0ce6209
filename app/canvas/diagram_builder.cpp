#include "app/canvas/diagram_builder.hpp"

#include "app/canvas/placement.hpp"
#include "app/document/qt_text.hpp"

#include <QFontMetricsF>

#include <algorithm>
#include <array>
#include <cmath>

namespace tickfsm::app {
namespace {

using model::Tag;

/// A diagram up to this size is made whole each time, so that it looks the same however it came about.
constexpr std::size_t mostMadeWhole = 120;

/// Labels repeat, so it remembers them.
class TextWidths {
public:
    double operator()(layout::Font font, const std::string& text) {
        const auto [known, isNew] = widths_.at(static_cast<std::size_t>(font)).try_emplace(text);
        if (isNew) {
            known->second = std::ceil(QFontMetricsF(metrics::font(font)).horizontalAdvance(fromUtf8(text)));
        }
        return known->second;
    }

private:
    std::array<std::unordered_map<std::string, double>, 4> widths_;
};

Node::Kind kindOf(Tag tag) {
    switch (tag) {
    case Tag::Final: return Node::Kind::Final;
    case Tag::Parallel: return Node::Kind::Parallel;
    case Tag::History: return Node::Kind::History;
    case Tag::Note: return Node::Kind::Note;
    case Tag::Scxml: return Node::Kind::AnyState;
    default: return Node::Kind::Plain;
    }
}

class Builder {
public:
    Builder(Diagram& diagram, Diagram& earlier, const CompilerMarks& marks, const ProvisionalLayout& provisional)
        : diagram_(&diagram), earlier_(&earlier), structure_(diagram.structure.get()), marks_(&marks),
          provisional_(&provisional), captions_(*structure_, std::ref(widths_)),
          reuses_(earlier.nodes.size() + earlier.edges.size() > mostMadeWhole) {}

    void build() {
        const std::vector<model::Transition>& transitions = structure_->transitions();
        // A transition to an unknown state is a line in its source, until some other edit gives a state that name.
        isRewritten_.resize(diagram_->boxes->count());
        std::vector<TransitionId> before(transitions.size());
        for (TransitionId id = 0; id < transitions.size(); ++id) {
            before[id] = earlierTransition(id);
            if (before[id] != none &&
                (earlier_->structure->transitions()[before[id]].target == none) != (transitions[id].target == none)) {
                isRewritten_[diagram_->boxes->sourceOf(transitions[id])] = true;
            }
        }
        diagram_->nodes.reserve(isRewritten_.size());
        for (BoxId box = 0; box < isRewritten_.size(); ++box) {
            addNode(box);
        }
        markInitials();
        diagram_->edges.reserve(transitions.size());
        diagram_->edgeOf.assign(transitions.size(), none);
        for (TransitionId id = 0; id < transitions.size(); ++id) {
            addEdge(id, before[id] != none ? earlier_->edgeOf[before[id]] : none);
        }
        markProblems();
    }

private:
    /// Most things keep their place in the list from one version to the next, which saves looking them up.
    [[nodiscard]] TransitionId earlierTransition(TransitionId id) const {
        const xml::Element* element = structure_->transitions()[id].element;
        if (!reuses_) {
            return none;
        }
        const std::vector<model::Transition>& old = earlier_->structure->transitions();
        return id < old.size() && old[id].element == element ? id : earlier_->structure->transitionOf(element->key);
    }

    void addNode(BoxId box) {
        const xml::Element& element = diagram_->boxes->elementOf(box);
        const bool isState = diagram_->boxes->isState(box);
        const BoxId before =
            earlier_->structure ? earlier_->boxes->boxOf(isState ? structure_->keyOf(box) : element.key) : none;
        const bool isSame = reuses_ && before != none && &earlier_->boxes->elementOf(before) == &element &&
                            !earlier_->nodes[before].isMoved && !isRewritten_[box] &&
                            (!isState || structure_->nameOf(box) == earlier_->structure->nameOf(before));
        isRewritten_[box] = !isSame;
        Node& node = diagram_->nodes.emplace_back(isSame ? std::move(earlier_->nodes[before]) : newNode(box, element));
        node.earlier = before != none ? earlier_->nodes[before].atRest : QRectF();
        node.rect = before != none ? earlier_->nodes[before].rect : QRectF();
        node.isInitial = node.hasProblem = node.isLifted = false;
        node.children.clear();
        node.parent = diagram_->boxes->parentOf(box);
        node.hiddenIn = none;
        if (node.parent != none) {
            Node& parent = diagram_->nodes[node.parent];
            parent.children.push_back(box);
            node.hiddenIn = parent.isShown() && parent.isCollapsed ? node.parent : parent.hiddenIn;
        }
    }

    Node newNode(BoxId box, const xml::Element& element) {
        const model::Chart& chart = structure_->chart();
        Node node{.key = element.key,
                  .kind = kindOf(chart.tagOf(element)),
                  .holdsStates = diagram_->boxes->isState(box) && structure_->states()[box].end > box + 1,
                  .isCollapsed = diagram_->boxes->isCollapsed(box),
                  .caption = captions_.ofBox(box)};
        if (const std::string_view colour = model::lookOf(chart, element, model::colourLook); !colour.empty()) {
            node.colour = QColor::fromString(fromUtf8(colour));
        }
        std::optional<model::Geometry> geometry = model::geometryOf(chart, element);
        node.isInFile = geometry.has_value();
        if (const auto& boxes = provisional_->placement.boxes; !geometry && boxes.contains(node.key)) {
            geometry = boxes.at(node.key);
        }
        node.hasPlace = geometry.has_value();
        node.offset = toQt(geometry.value_or(model::Geometry{}).origin);
        node.box = toQt(geometry.value_or(model::Geometry{}).box);
        return node;
    }

    void markInitials() {
        for (StateId parent = none; parent == none || parent < structure_->states().size();) {
            if (parent == none ||
                (diagram_->nodes[parent].holdsStates && diagram_->nodes[parent].kind == Node::Kind::Plain)) {
                for (const StateId initial : structure_->defaultTargets(parent)) {
                    diagram_->nodes[initial].isInitial = true;
                }
            }
            ++parent; // From `none` it wraps to the first.
        }
    }

    void addEdge(TransitionId id, std::uint32_t before) {
        const model::Transition& transition = structure_->transitions()[id];
        if (transition.target == none) {
            return;
        }
        const BoxId source = diagram_->boxes->sourceOf(transition);
        const BoxId from = diagram_->shownFor(source);
        const BoxId to = diagram_->shownFor(transition.target);
        if (from == to && (from != source || to != transition.target)) {
            return; // It is all inside a collapsed state.
        }
        const model::Rule* shown = layout::shownRule(*structure_, transition);
        const xml::Element* rule = shown != nullptr ? shown->element : nullptr;
        const bool isShadowed = !marks_->shadowed.empty() && marks_->shadowed.contains(transition.element->key);
        Edge* old = before != none && !isRewritten_[source] ? &earlier_->edges[before] : nullptr;
        const bool isSame = old != nullptr && old->rule == rule && old->isShadowed == isShadowed && !old->isMoved &&
                            isSameEnd(old->from, from) && isSameEnd(old->to, to);
        diagram_->edgeOf[id] = nextId(diagram_->edges);
        Edge& edge = diagram_->edges.emplace_back(isSame ? std::move(*old) : newEdge(id, from, to, isShadowed));
        edge.from = from;
        edge.to = to;
        edge.rule = rule;
        edge.hasProblem = false;
        const bool hadDetour = std::exchange(edge.detour, none) != none;
        edge.gate = Mark::Stay;
        if (layout::hasGate(*structure_, transition)) {
            edge.gate = tableMark(*structure_, transition.source, transition.target);
            const bool mayRedirect = edge.gate == Mark::Redirect || edge.gate == Mark::Depends;
            const StateId detour = mayRedirect ? layout::detourOf(*structure_, transition) : none;
            edge.detour = detour != none ? diagram_->shownFor(detour) : none;
        }
        edge.isFresh = edge.isFresh || hadDetour || edge.detour != none;
    }

    [[nodiscard]] bool isSameEnd(BoxId before, BoxId now) const {
        const Node& old = earlier_->nodes[before];
        return old.key == diagram_->nodes[now].key && old.isCollapsed == diagram_->nodes[now].isCollapsed;
    }

    Edge newEdge(TransitionId id, BoxId from, BoxId to, bool isShadowed) {
        const model::Transition& transition = structure_->transitions()[id];
        Edge edge{.key = transition.element->key,
                  .isShadowed = isShadowed,
                  .route = model::routeOf(structure_->chart(), *transition.element),
                  .caption = captions_.ofEdge(id)};
        if (isShadowed) {
            edge.caption.lines.insert(edge.caption.lines.end(), {"never fires: an earlier", "one takes this event"});
            edge.caption.measure(std::ref(widths_));
        }
        const Node& source = diagram_->nodes[from];
        const Node& target = diagram_->nodes[to];
        const auto ends = provisional_->ends.find(edge.key);
        edge.isInFile = edge.route != model::Route{} || source.isInFile || target.isInFile ||
                        ends == provisional_->ends.end() || ends->second != std::pair{source.key, target.key};
        if (!edge.isInFile) {
            edge.route = provisional_->placement.routes.at(edge.key);
        }
        if (edge.route.isAnchored() && (source.isCollapsed || target.isCollapsed)) {
            edge.route = {}; // It was made for the open state.
            edge.isInFile = true;
        }
        return edge;
    }

    void markProblems() {
        for (const Key subject : marks_->problems) {
            if (const Edge* edge = diagram_->edge(subject)) {
                diagram_->edges[static_cast<std::size_t>(edge - diagram_->edges.data())].hasProblem = true;
            } else if (const Node* node = diagram_->node(subject)) {
                diagram_->nodes[diagram_->idOf(*node)].hasProblem = true;
            }
        }
    }

    Diagram* diagram_;
    Diagram* earlier_;
    const model::Structure* structure_;
    const CompilerMarks* marks_;
    const ProvisionalLayout* provisional_;
    TextWidths widths_;
    layout::Captions captions_;
    bool reuses_;
    /// For each box: whether its own text or that of its transitions may have changed.
    std::vector<bool> isRewritten_;
};

} // namespace

CompilerMarks compilerMarksOf(const Document& document) {
    CompilerMarks marks;
    for (const Diagnostic& problem : document.problems().listed()) {
        if (problem.kind != Diagnostic::Kind::Warning) {
            marks.problems.insert(problem.subject);
        }
    }
    const std::shared_ptr<const compiler::Program>& program = document.program();
    for (TransitionId id = 0; program && id < program->transitions.size(); ++id) {
        if (program->transitions[id].shadowed) {
            marks.shadowed.insert(program->structure->transitions()[id].element->key);
        }
    }
    return marks;
}

Diagram buildDiagram(std::shared_ptr<const model::Structure> structure, const CompilerMarks& marks,
                     const ProvisionalLayout& provisional, Diagram earlier) {
    Diagram diagram;
    diagram.boxes.emplace(*structure);
    diagram.structure = std::move(structure);
    Builder(diagram, earlier, marks, provisional).build();
    keepTextClear(diagram);
    settleNodes(diagram);
    for (Node& node : diagram.nodes) {
        node.atRest = node.rect;
    }
    return diagram;
}

} // namespace tickfsm::app
