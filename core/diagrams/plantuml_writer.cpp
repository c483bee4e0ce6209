#include "core/diagrams/labels.hpp"
#include "core/diagrams/markup.hpp"
#include "core/diagrams/writers.hpp"

#include <fmt/core.h>

namespace tickfsm::diagrams {
namespace {

using Kind = Node::Kind;

std::string markup(std::string_view text) {
    return markupFor(text, Language::PlantUml);
}

class PlantUmlWriter {
public:
    explicit PlantUmlWriter(const Sketch& sketch)
        : sketch_(&sketch), children_(sketch.children()), outgoing_(sketch.arrowsFrom()), later_(sketch.nodes.size()) {}

    std::string write() {
        page_.line("@startuml");
        page_.line(fmt::format("' {}", generatedMark));
        page_.line("hide empty description");
        if (!sketch_->name.empty()) {
            page_.line("title " + markup(sketch_->name));
        }
        writeChildren(top, top);
        writeLater(top);
        std::size_t count = 0;
        for (const Text& note : sketch_->nodes[top].notes) {
            page_.line(fmt::format("note \"{}\" as {}note{}", markup(note.text), aliasPrefix, ++count));
        }
        page_.line("@enduml");
        return page_.take();
    }

private:
    /// Arrows wait until every state is declared. Beside a `--`, PlantUML takes them only inside that `region`.
    void writeChildren(NodeId parent, NodeId region) {
        const bool isDivided = sketch_->nodes[parent].isDivided;
        for (const NodeId child : children_[parent]) {
            if (isDivided && child != children_[parent].front()) {
                page_.line("--");
            }
            writeState(child, isDivided ? child : region);
        }
        writeStartAndEnds(page_, *sketch_, children_[parent], outgoing_, Language::PlantUml);
    }

    void writeState(NodeId id, NodeId region) {
        const Node& node = sketch_->nodes[id];
        if (node.kind == Kind::Start || node.kind == Kind::End) {
            return;
        }
        std::string head =
            node.title.empty() ? "state " + node.id : fmt::format("state \"{}\" as {}", markup(node.title), node.id);
        if (const std::string_view mark = markOf(node.kind); !mark.empty() && !node.isDivided) {
            head += fmt::format(" <<{}>>", mark);
        }
        if (const Node& parent = sketch_->nodes[node.parent]; parent.kind == Kind::Parallel && !parent.isDivided) {
            head += " ##[dashed]";
        }
        for (const ArrowId arrow : outgoing_[id]) {
            later_[region].push_back(arrowLine(*sketch_, sketch_->arrows[arrow], Language::PlantUml));
        }
        if (children_[id].empty()) {
            page_.line(head);
            writeLater(id);
        } else {
            page_.open(head);
            writeChildren(id, region);
            writeLater(id);
            page_.close();
        }
        for (const Behaviour& behaviour : node.behaviours) {
            page_.line(fmt::format("{} : {}", node.id, markup(describeBehaviour(behaviour))));
        }
        for (const Text& note : node.notes) {
            page_.line(fmt::format("note right of {} : {}", node.id, markup(note.text)));
        }
    }

    void writeLater(NodeId region) {
        for (const std::string& line : later_[region]) {
            page_.line(line);
        }
    }

    const Sketch* sketch_;
    std::vector<std::vector<NodeId>> children_;
    std::vector<std::vector<ArrowId>> outgoing_;
    std::vector<std::vector<std::string>> later_;
    Page page_;
};

} // namespace

std::string writePlantUml(const Sketch& sketch) {
    return PlantUmlWriter(sketch).write();
}

} // namespace tickfsm::diagrams
