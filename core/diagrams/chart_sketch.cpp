#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/diagrams/writers.hpp"
#include "core/model/action_text.hpp"
#include "core/model/label_edits.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;
using model::Tag;

/// The top comes first, and `none` stands for it.
NodeId nodeOf(StateId state) {
    return state != none ? state + 1 : top;
}

/// Whether every language takes it as a name, and shows it as it is. Mermaid calls its own circles `X_start` and
/// `X_end`.
bool isPlain(std::string_view name) {
    constexpr std::string_view keywords =
        "state note as end class classdef style click href default scale hide show title header footer caption legend "
        "left right center top link root skin skinparam set sprite json remove restore frame begin mainframe rotate "
        "acctitle accdescr statediagram newpage page";
    const std::string lower = lowered(name);
    return !name.empty() && isLetter(name.front()) && std::ranges::all_of(name, isAscii) &&
           std::ranges::all_of(name, isWordByte) && name.find("__") == std::string_view::npos &&
           !name.starts_with(aliasPrefix) && (name == "End" || !isOneOf(name, keywords)) && !name.ends_with("_start") &&
           !name.ends_with("_end") && !lower.ends_with("direction");
}

Kind kindOf(const model::State& state) {
    switch (state.tag) {
    case Tag::Parallel: return state.isLeaf() ? Kind::State : Kind::Parallel;
    case Tag::Final: return Kind::Final;
    case Tag::History: return model::isDeepHistory(*state.element) ? Kind::DeepHistory : Kind::History;
    default: return Kind::State;
    }
}

class ChartSketcher {
public:
    ChartSketcher(const model::Structure& structure, Language language)
        : structure_(&structure), chart_(&structure.chart()), language_(language) {}

    Sketch sketch() {
        sketch_.name = chart_->root().value({"name"});
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            addState(state);
        }
        for (const model::Note& note : structure_->notes()) {
            if (const std::string_view text = trimmed(note.element->value({"text"})); !text.empty()) {
                sketch_.nodes[nodeOf(note.parent)].notes.push_back({std::string(text)});
            }
        }
        addDefault(none);
        findElse(none);
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            addDefault(state);
            findElse(state);
        }
        for (const model::Transition& transition : structure_->transitions()) {
            if (!structure_->isHistory(transition.source)) {
                addTransition(transition);
            }
        }
        addTable();
        return std::move(sketch_);
    }

private:
    NodeId add(Kind kind, NodeId parent, std::string title = {}) {
        const std::string id = kind == Kind::Start ? "[*]" : fmt::format("{}{}", aliasPrefix, sketch_.nodes.size());
        sketch_.nodes.push_back({.kind = kind, .id = id, .title = std::move(title), .parent = parent});
        return nextId(sketch_.nodes) - 1;
    }

    void addState(StateId id) {
        const model::State& state = structure_->states()[id];
        Node& node = sketch_.nodes[add(kindOf(state), nodeOf(state.parent), printable(state.name))];
        if (isPlain(state.name) && structure_->stateNamed(state.name) == id) {
            node.id = std::exchange(node.title, {});
        }
        for (const Tag block : {Tag::OnEntry, Tag::OnTick, Tag::OnExit}) {
            if (const std::string actions = model::actionsText(*chart_, *state.element, block); !actions.empty()) {
                node.behaviours.push_back({block, {printable(actions)}});
            }
        }
    }

    /// Several targets go through a fork.
    void connect(NodeId from, const std::vector<NodeId>& targets, const std::string& label, bool forks) {
        const std::vector<NodeId> first = forks ? std::vector{add(Kind::Bar, sketch_.roomAround(from))} : targets;
        sketch_.arrows.push_back({from, first, printable(label)});
        for (const NodeId target : forks ? targets : std::vector<NodeId>{}) {
            sketch_.arrows.push_back({first.front(), {target}});
        }
    }

    void addDefault(StateId state) {
        const bool isHistory = structure_->isHistory(state);
        if (state != none &&
            (structure_->states()[state].onward == none || sketch_.nodes[nodeOf(state)].kind == Kind::Parallel)) {
            return;
        }
        std::vector<NodeId> targets = structure_->defaultTargets(state);
        std::ranges::transform(targets, targets.begin(), nodeOf);
        if (targets.empty()) {
            return;
        }
        const xml::Element* transition = structure_->defaultTransition(state);
        const std::string actions = transition != nullptr ? model::actionsText(*chart_, *transition) : "";
        // An arrow from [*] is written inside the parent, and Mermaid would move a deeper state out to there.
        const bool isDeep = language_ == Language::Mermaid && !isHistory && state != none &&
                            sketch_.nodes[targets.front()].parent != nodeOf(state);
        connect(isHistory ? nodeOf(state) : add(Kind::Start, nodeOf(state)), targets,
                actions.empty() ? "" : "/ " + actions, targets.size() > 1 || isDeep);
    }

    NodeId nodeNamed(std::string_view name) {
        if (const StateId state = structure_->stateNamed(name); state != none) {
            return nodeOf(state);
        }
        const auto [entry, isNew] = missing_.try_emplace(name);
        if (isNew) {
            entry->second = add(Kind::State, top, printable(name));
            sketch_.nodes.back().notes.push_back({"The chart names this state, but does not have it."});
        }
        return entry->second;
    }

    /// The last of a state's transitions, if it waits for nothing and follows one that waits only for its guard.
    /// A state with nothing else to it is never stayed in, and is a choice.
    void findElse(StateId state) {
        const std::vector<TransitionId> own = structure_->transitionsFrom(state);
        const auto waitsFor = [this](TransitionId id, bool guard) {
            const expr::Label label = model::labelOf(*chart_, *structure_->transitions()[id].element);
            return label.events.empty() && label.after.empty() && label.condition.empty() != guard;
        };
        if (own.empty() || !waitsFor(own.back(), false)) {
            return;
        }
        const auto guarded = std::ranges::count_if(own, [&](TransitionId id) { return waitsFor(id, true); });
        if (guarded == 0) {
            return;
        }
        elses_.insert(structure_->transitions()[own.back()].element);
        const auto leaves = [&](TransitionId id) { return structure_->transitions()[id].target != none; };
        if (Node& node = sketch_.nodes[nodeOf(state)];
            state != none && node.kind == Kind::State && structure_->states()[state].isLeaf() && node.title.empty() &&
            node.behaviours.empty() && node.notes.empty() && sketch_.nodes[node.parent].kind != Kind::Parallel &&
            guarded + 1 == std::ssize(own) && std::ranges::all_of(own, leaves)) {
            node.kind = Kind::Choice;
        }
    }

    [[nodiscard]] std::string labelOf(const xml::Element& transition) const {
        expr::Label label = model::labelOf(*chart_, transition);
        label.events = join(splitWords(label.events), ", ");
        if (label.events.empty() && label.after.empty() && label.condition.empty()) {
            // An arrow with no label would come back waiting for a tick.
            label.condition = elses_.contains(&transition) ? "else" : "true";
        }
        return expr::print(label) + tagsOf({.weight = trimmed(transition.value(model::fsmName("weight"))),
                                            .cooldown = trimmed(transition.value(model::fsmName("cooldown")))});
    }

    void addTransition(const model::Transition& transition) {
        if (transition.source == none && any_ == none) {
            any_ = add(Kind::Any, top, "any state");
        }
        const NodeId from = transition.source != none ? nodeOf(transition.source) : any_;
        std::vector<NodeId> targets;
        for (const std::string_view name : structure_->namesIn(transition.element->value({"target"}))) {
            targets.push_back(nodeNamed(name));
        }
        const std::string label = labelOf(*transition.element);
        bool isInternal = trimmed(transition.element->value({"type"})) == "internal" && !targets.empty() &&
                          std::ranges::all_of(targets, [&](NodeId target) { return sketch_.isInside(target, from); });
        // It goes in the box if it reads as a reaction there. Mermaid allows no such text in a parent.
        const bool hasRoom = transition.source != none &&
                             (language_ != Language::Mermaid || structure_->states()[transition.source].isLeaf());
        if (targets.empty() && (!hasRoom || reactionIn(label) != label || behaviourIn({label}))) {
            targets = {from};
            isInternal = true;
        }
        connect(from, targets, label + tagsOf({.isInternal = isInternal}), targets.size() > 1);
    }

    /// Neither language has a delegate, so its table is only shown.
    void addTable() {
        constexpr std::size_t mostShown = 20;
        const std::vector<model::Rule>& rules = structure_->table().rules();
        std::string text = "Delegate";
        for (const model::Rule& rule : std::span(rules).first(std::min(rules.size(), mostShown))) {
            const auto part = [&rule](std::string_view attribute, std::string_view otherwise) {
                return rule.element->find({attribute}) != nullptr ? rule.element->value({attribute}) : otherwise;
            };
            const std::string pair = fmt::format("{} → {}", part("from", "any"), part("to", "any"));
            const std::string verdict = fmt::format("{} {}", part("verdict", ""), part("target", ""));
            text += '\n' + printable(fmt::format(
                               "{}: {}", expr::print({.events = pair, .condition = std::string(part("cond", ""))}),
                               expr::print({.events = std::string(trimmed(verdict)),
                                            .actions = model::actionsText(*chart_, *rule.element)})));
        }
        text += rules.size() > mostShown ? fmt::format("\nand {} more", rules.size() - mostShown) : "";
        if (const Verdict fallback = structure_->table().fallback(); !rules.empty() || fallback != Verdict::Accept) {
            sketch_.nodes[top].notes.push_back({fmt::format("{}\notherwise: {}", text, model::verdictName(fallback))});
        }
    }

    const model::Structure* structure_;
    const model::Chart* chart_;
    Language language_;
    Sketch sketch_;
    NodeId any_ = none;
    std::map<std::string_view, NodeId> missing_;
    std::set<const xml::Element*> elses_;
};

/// The final state that an import makes of `[*]` goes back to being that.
void restoreEnd(Sketch& sketch) {
    const auto isTopFinal = [](const Node& node) { return node.kind == Kind::Final && node.parent == top; };
    const auto end = std::ranges::find_if(sketch.nodes, isTopFinal);
    const auto leadsThere = [&](const Arrow& arrow) {
        return arrow.to == std::vector{static_cast<NodeId>(end - sketch.nodes.begin())};
    };
    if (std::ranges::count_if(sketch.nodes, isTopFinal) == 1 && end->id == "End" && end->behaviours.empty() &&
        end->notes.empty() && std::ranges::any_of(sketch.arrows, leadsThere)) {
        *end = {.kind = Kind::End, .id = "[*]", .parent = top};
    }
}

/// `--` leaves no place for a history beside the regions, and PlantUML lets no arrow cross it.
void divide(Sketch& sketch, Language language) {
    const auto children = sketch.children();
    for (NodeId id = top; id < children.size(); ++id) {
        const auto isRegion = [&](NodeId child) {
            return sketch.nodes[child].kind == Kind::State || sketch.nodes[child].kind == Kind::Parallel;
        };
        sketch.nodes[id].isDivided = sketch.nodes[id].kind == Kind::Parallel && children[id].size() > 1 &&
                                     std::ranges::all_of(children[id], isRegion);
    }
    for (const Arrow& arrow : language == Language::PlantUml ? std::span(sketch.arrows) : std::span<Arrow>()) {
        // A parent comes before its children, so the later of the two is never around the other.
        for (NodeId one = arrow.from, other = arrow.to.empty() ? one : arrow.to.front(); one != other;) {
            NodeId& later = one > other ? one : other;
            later = sketch.nodes[later].parent;
            sketch.nodes[later].isDivided = false;
        }
    }
}

} // namespace

Sketch sketchOf(const model::Structure& structure, Language language) {
    Sketch sketch = ChartSketcher(structure, language).sketch();
    restoreEnd(sketch);
    divide(sketch, language);
    return sketch;
}

} // namespace tickfsm::diagrams
