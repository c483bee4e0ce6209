#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/markup.hpp"
#include "core/diagrams/writers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <map>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;

std::string markup(std::string_view text) {
    return markupFor(text, Language::Mermaid);
}

bool hasSign(const Node& node) {
    return node.kind == Kind::Bar || node.kind == Kind::Choice;
}

class MermaidWriter {
public:
    explicit MermaidWriter(const Sketch& sketch)
        : sketch_(&sketch), children_(sketch.children()), outgoing_(sketch.arrowsFrom()) {}

    std::string write() {
        page_.line("stateDiagram-v2");
        page_.line(fmt::format("%% {}", generatedMark));
        writeChildren(top);
        // To mention a state inside a parent would put it there, so the rest is at the top level.
        for (const Arrow& arrow : sketch_->arrows) {
            if (sketch_->nodes[arrow.from].kind != Kind::Start) {
                page_.line(arrowLine(*sketch_, arrow, Language::Mermaid));
            }
        }
        writeNotes();
        writeClasses();
        return page_.take();
    }

private:
    void writeChildren(NodeId parent) {
        for (const NodeId child : children_[parent]) {
            if (sketch_->nodes[parent].isDivided && child != children_[parent].front()) {
                page_.line("--");
            }
            writeState(child);
        }
        writeStartAndEnds(page_, *sketch_, children_[parent], outgoing_, Language::Mermaid);
    }

    void writeState(NodeId id) {
        const Node& node = sketch_->nodes[id];
        const std::string caption = captionOf(node);
        const auto titled = [&node](std::string_view title) {
            return fmt::format("state \"{}\" as {}", markup(title), node.id);
        };
        if (hasSign(node)) {
            page_.line(fmt::format("state {} <<{}>>", node.id, markOf(node.kind)));
        } else if (!children_[id].empty()) {
            // A parent can have a title, but no description.
            page_.open(caption == node.id ? "state " + node.id : titled(caption));
            writeChildren(id);
            page_.close();
        } else if (node.isHistory()) {
            page_.line(titled(caption));
        } else if (node.kind != Kind::Start && node.kind != Kind::End) {
            // A description takes the place of the name, unless there is a title.
            const bool reacts =
                std::ranges::any_of(outgoing_[id], [this](ArrowId arrow) { return sketch_->arrows[arrow].to.empty(); });
            page_.line(caption == node.id && !reacts ? node.id : titled(node.title.empty() ? node.id : node.title));
            for (const Behaviour& behaviour : node.behaviours) {
                page_.line(fmt::format("{} : {}", node.id, markup(describeBehaviour(behaviour))));
            }
        }
    }

    /// A note is shown only beside a state.
    void writeNotes() {
        const auto first =
            std::ranges::find_if(children_[top], [this](NodeId id) { return sketch_->nodes[id].id != "[*]"; });
        for (const Node& node : first != children_[top].end() ? std::span(sketch_->nodes) : std::span<const Node>()) {
            for (const Text& note : node.notes) {
                page_.line(fmt::format("note right of {} : {}",
                                       node.parent != none ? node.id : sketch_->nodes[*first].id, markup(note.text)));
            }
        }
    }

    /// The kinds that Mermaid has no sign for.
    void writeClasses() {
        std::map<Kind, std::vector<std::string_view>> members;
        for (const Node& node : sketch_->nodes) {
            if (!markOf(node.kind).empty() && !hasSign(node) && !node.isDivided) {
                members[node.kind].emplace_back(node.id);
            }
        }
        for (const auto& [kind, ids] : members) {
            const std::string name = std::string(aliasPrefix) + replaceAll(markOf(kind), "*", "_deep");
            page_.line(
                fmt::format("classDef {} {}", name, kind == Kind::Final ? "stroke-width:3px" : "stroke-dasharray:4"));
            for (const std::string_view id : ids) {
                page_.line(fmt::format("class {} {}", id, name));
            }
        }
    }

    const Sketch* sketch_;
    std::vector<std::vector<NodeId>> children_;
    std::vector<std::vector<ArrowId>> outgoing_;
    Page page_;
};

} // namespace

std::string writeMermaid(const Sketch& sketch) {
    return MermaidWriter(sketch).write();
}

} // namespace tickfsm::diagrams
