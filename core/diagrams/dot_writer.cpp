#include "core/diagrams/markup.hpp"
#include "core/diagrams/writers.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;

std::string inQuotes(std::string_view text) {
    return '"' + markupFor(text, Language::Dot) + '"';
}

class DotWriter {
public:
    explicit DotWriter(const Sketch& sketch)
        : sketch_(&sketch), children_(sketch.children()), outgoing_(sketch.arrowsFrom()), incoming_(sketch.arrowsTo()) {
    }

    std::string write() {
        page_.open("digraph " + inQuotes(sketch_->name.empty() ? "chart" : sketch_->name));
        page_.line(fmt::format("// {}", generatedMark));
        // Without newrank, dot fails on some nested graphs. With it labels may collide, which order and room make
        // rarer.
        page_.line("graph [compound=true, newrank=true, ordering=out, nodesep=0.6, fontname=Helvetica];");
        page_.line("node [shape=box, style=rounded, fontname=Helvetica];");
        page_.line("edge [fontname=Helvetica, fontsize=11];");
        writeContents(top);
        for (const Arrow& arrow : sketch_->arrows) {
            if (!arrow.to.empty()) {
                writeArrow(arrow.from, arrow.to.front(), arrow.label);
            }
        }
        page_.close();
        return page_.take();
    }

private:
    [[nodiscard]] std::string idOf(NodeId id, std::string_view prefix = {}) const {
        const std::string& own = sketch_->nodes[id].id;
        return own == "[*]" ? fmt::format("{}{}", aliasPrefix, id) : fmt::format("\"{}{}\"", prefix, own);
    }

    [[nodiscard]] std::string labelOf(NodeId id) const {
        std::string caption = captionOf(sketch_->nodes[id]);
        for (const ArrowId arrow : outgoing_[id]) {
            caption += sketch_->arrows[arrow].to.empty() ? '\n' + sketch_->arrows[arrow].label : "";
        }
        return "label=" + inQuotes(caption);
    }

    [[nodiscard]] std::string looksOf(NodeId id) const {
        switch (const Node& node = sketch_->nodes[id]; node.kind) {
        case Kind::Start: return "shape=point, width=0.15";
        case Kind::End: return "shape=point, width=0.15, peripheries=2";
        case Kind::Bar: return R"(label="", style=filled, fillcolor=black, width=0.8, height=0.06)";
        case Kind::Choice: return labelOf(id) + ", shape=diamond, style=solid";
        case Kind::Final: return labelOf(id) + ", peripheries=2";
        default:
            return labelOf(id) + (node.isHistory() ? ", shape=ellipse" : "") +
                   (isDashed(node) ? R"(, style="rounded,dashed")" : "");
        }
    }

    [[nodiscard]] bool isDashed(const Node& node) const {
        return node.kind == Kind::Any || sketch_->nodes[node.parent].kind == Kind::Parallel;
    }

    void writeContents(NodeId parent) {
        for (const NodeId child : children_[parent]) {
            if (children_[child].empty()) {
                page_.line(fmt::format("{} [{}];", idOf(child), looksOf(child)));
                writeNotes(child);
            } else {
                page_.open("subgraph " + idOf(child, "cluster_"));
                page_.line(fmt::format("graph [{}, style=\"rounded{}\"];", labelOf(child),
                                       isDashed(sketch_->nodes[child]) ? ",dashed" : ""));
                // An edge cannot end at a cluster, only at a node in it.
                if (!outgoing_[child].empty() || !incoming_[child].empty()) {
                    page_.line(idOf(child) + " [shape=point, width=0.04, color=gray];");
                }
                writeContents(child);
                page_.close();
            }
        }
        writeNotes(parent);
    }

    void writeNotes(NodeId about) {
        for (const Text& note : sketch_->nodes[about].notes) {
            const std::string id = fmt::format("{}note{}", aliasPrefix, ++notes_);
            page_.line(fmt::format("{} [label={}, shape=note, style=solid, fontsize=11];", id, inQuotes(note.text)));
            if (about != top && children_[about].empty()) {
                page_.line(fmt::format("{} -> {} [style=dotted, arrowhead=none];", idOf(about), id));
            }
        }
    }

    void writeArrow(NodeId from, NodeId to, std::string_view label) {
        const auto rim = [this](std::string_view attribute, NodeId end, NodeId other) {
            const bool stopsAtRim = !children_[end].empty() && end != other && !sketch_->isInside(other, end) &&
                                    !sketch_->isInside(end, other);
            return stopsAtRim ? fmt::format(", {}={}", attribute, idOf(end, "cluster_")) : "";
        };
        page_.line(fmt::format("{} -> {} [label={}{}{}];", idOf(from), idOf(to), inQuotes(label),
                               rim("ltail", from, to), rim("lhead", to, from)));
    }

    const Sketch* sketch_;
    std::vector<std::vector<NodeId>> children_;
    std::vector<std::vector<ArrowId>> outgoing_;
    std::vector<std::vector<ArrowId>> incoming_;
    Page page_;
    std::size_t notes_ = 0;
};

} // namespace

std::string writeDot(const Sketch& sketch) {
    return DotWriter(sketch).write();
}

} // namespace tickfsm::diagrams
