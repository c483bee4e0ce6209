#include "core/diagrams/resolving.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/scanner.hpp"

#include <fmt/core.h>

#include <map>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;

void checkLimits(const Sketch& sketch) {
    std::size_t states = 0;
    for (NodeId id = top + 1; id < sketch.nodes.size(); ++id) {
        const Kind kind = sketch.nodes[id].kind;
        const bool counts =
            kind != Kind::Start && kind != Kind::End && kind != Kind::Bar && kind != Kind::Any && kind != Kind::Gone;
        if (counts && sketch.isInside(id, top) && ++states > limits::states) { // Looking for the top checks the depth.
            refuseStates(sketch.nodes[id].position);
        }
    }
}

/// `In Development` tells nothing more about `InDevelopment`.
bool saysMore(std::string_view text, std::string_view name) {
    const auto letters = [](std::string_view words) {
        std::string kept = lowered(words);
        std::erase_if(kept, [](char byte) { return byte == ' ' || byte == '_' || byte == '\n'; });
        return kept;
    };
    return !trimmed(text).empty() &&
           (text.size() > 4 * name.size() || name.size() > 4 * text.size() || letters(text) != letters(name));
}

void nameDeclared(Sketch& sketch, UniqueNames& names) {
    for (Node& node : sketch.nodes) {
        std::string_view title = node.title;
        const std::string_view firstLine = takeLine(title);
        if (isAlias(node.id) && !trimmed(firstLine).empty()) {
            node.id = node.kind == Kind::Any ? node.id : names.take(std::string(trimmed(firstLine)));
        } else if (!node.id.empty()) {
            const std::string name = join(splitWords(printable(node.id)), "_");
            node.id = names.take(name.empty() ? "State" : name);
            if (!node.isHistory()) {
                node.notes.insert(node.notes.begin(), Text{node.title, node.position});
            }
        }
        std::erase_if(node.notes, [&node](const Text& note) { return !saysMore(note.text, node.id); });
    }
}

void nameTheRest(Sketch& sketch, UniqueNames& names) {
    const std::map<Kind, std::string_view> words{
        {Kind::Start, "Start"}, {Kind::End, "End"}, {Kind::History, "History"}, {Kind::DeepHistory, "DeepHistory"}};
    for (Node& node : sketch.nodes) {
        if (node.id.empty() && node.parent != none) {
            const std::string_view owner = shortened(sketch.nodes[node.parent].id);
            node.id = names.take(fmt::format("{}{}{}", owner, owner.empty() ? "" : "_", words.at(node.kind)));
        }
    }
}

/// A sign that is used as only a state can be is one.
void demoteMisused(Sketch& sketch) {
    const auto children = sketch.children();
    const auto incoming = sketch.arrowsTo();
    for (NodeId id = top + 1; id < sketch.nodes.size(); ++id) {
        Node& node = sketch.nodes[id];
        const bool isSign = node.kind == Kind::Start || node.kind == Kind::Any;
        const bool cannotAct = isSign || node.isHistory() || node.kind == Kind::Bar;
        const bool hasContents = !children[id].empty() || (cannotAct && !node.behaviours.empty());
        if (node.kind != Kind::State && node.kind != Kind::Parallel &&
            (hasContents || (isSign && !incoming[id].empty()))) {
            if (node.kind == Kind::Start) {
                sketch.nodes[node.parent].onward = sketch.add(Arrow{.to = {id}, .position = node.position});
            }
            sketch.warn(node.position,
                        fmt::format("{} is used as a state, so it becomes a plain one", excerpt(node.id)));
            node.kind = Kind::State;
        }
    }
}

void divideIntoRegions(Sketch& sketch, UniqueNames& names) {
    const auto children = sketch.children();
    for (NodeId id = top; id < children.size(); ++id) {
        if (!sketch.nodes[id].isDivided || children[id].empty()) {
            continue;
        }
        const NodeId parallel =
            id != top
                ? id
                : sketch.add(Node{.id = names.take("Regions"), .parent = top, .position = sketch.nodes[top].position});
        sketch.nodes[parallel].kind = Kind::Parallel;
        std::map<std::uint32_t, std::vector<NodeId>> sections;
        for (const NodeId child : children[id]) {
            sections[sketch.nodes[child].section].push_back(child);
            sketch.nodes[child].parent = parallel;
        }
        for (const auto& [section, members] : sections) {
            const Kind first = sketch.nodes[members.front()].kind;
            const bool isRegionItself = members.size() == 1 && (first == Kind::State || first == Kind::Parallel);
            if (section != none && !isRegionItself) {
                addRegion(sketch, names, parallel, section, members);
            }
        }
    }
}

/// An export draws an arrow from each final state to `[*]`, which only shows what it is.
void resolveFinals(Sketch& sketch) {
    const auto outgoing = sketch.arrowsFrom();
    const auto onlyShows = [&sketch](ArrowId id) {
        const Arrow& arrow = sketch.arrows[id];
        return arrow.label.empty() && arrow.to.size() == 1 && sketch.nodes[arrow.to.front()].kind == Kind::End;
    };
    for (NodeId id = top + 1; id < sketch.nodes.size(); ++id) {
        if (Node& node = sketch.nodes[id]; node.kind == Kind::Final && !std::ranges::all_of(outgoing[id], onlyShows)) {
            sketch.warn(node.position, fmt::format("an arrow leaves {}, so it is not a final state", excerpt(node.id)));
            node.kind = Kind::State;
        } else if (node.kind == Kind::Final) {
            std::ranges::for_each(outgoing[id], [&sketch](ArrowId arrow) { sketch.arrows[arrow].from = none; });
        }
    }
    const auto incoming = sketch.arrowsTo();
    for (NodeId id = top + 1; id < sketch.nodes.size(); ++id) {
        Node& node = sketch.nodes[id];
        if (node.kind == Kind::End) {
            node.kind = incoming[id].empty() ? Kind::Gone : Kind::Final;
        }
        if (node.kind == Kind::Final && sketch.nodes[node.parent].kind == Kind::Parallel) {
            node.kind = Kind::State;
        }
    }
}

void resolveAny(Sketch& sketch) {
    for (Arrow& arrow : sketch.arrows) {
        arrow.from = arrow.from != none && sketch.nodes[arrow.from].kind == Kind::Any ? top : arrow.from;
    }
    for (Node& node : sketch.nodes) {
        node.kind = node.kind == Kind::Any ? Kind::Gone : node.kind;
    }
}

void moveStrandedNotes(Sketch& sketch) {
    for (Node& node : sketch.nodes) {
        if (node.kind == Kind::Gone || node.kind == Kind::Final || node.isHistory()) {
            std::ranges::move(std::exchange(node.notes, {}), std::back_inserter(sketch.nodes[node.parent].notes));
        }
    }
}

} // namespace

NodeId addRegion(Sketch& sketch, UniqueNames& names, NodeId parallel, std::uint32_t section,
                 const std::vector<NodeId>& members) {
    const NodeId region =
        sketch.add(Node{.id = names.take(fmt::format("{}_{}", shortened(sketch.nodes[parallel].id), section + 1)),
                        .parent = parallel,
                        .section = section,
                        .position = sketch.nodes[members.front()].position});
    for (const NodeId member : members) {
        sketch.nodes[member].parent = region;
        sketch.nodes[member].section = 0;
    }
    return region;
}

void resolve(Sketch& sketch) {
    checkLimits(sketch);
    UniqueNames names;
    nameDeclared(sketch, names);
    demoteMisused(sketch);
    divideIntoRegions(sketch, names);
    nameTheRest(sketch, names);
    resolveFinals(sketch);
    resolveBars(sketch, names);
    resolveAny(sketch);
    resolveDefaults(sketch);
    moveStrandedNotes(sketch);
    checkLimits(sketch);
}

} // namespace tickfsm::diagrams
