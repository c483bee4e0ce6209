#include "core/diagrams/writers.hpp"

#include "core/diagrams/labels.hpp"
#include "core/diagrams/markup.hpp"

namespace tickfsm::diagrams {

std::string arrowLine(const Sketch& sketch, const Arrow& arrow, Language language) {
    return sketch.nodes[arrow.from].id + (arrow.to.empty() ? "" : " --> " + sketch.nodes[arrow.to.front()].id) +
           (arrow.label.empty() ? "" : " : " + markupFor(arrow.label, language));
}

void writeStartAndEnds(Page& page, const Sketch& sketch, const std::vector<NodeId>& children,
                       const std::vector<std::vector<ArrowId>>& outgoing, Language language) {
    for (const NodeId child : children) {
        if (const Node& node = sketch.nodes[child]; node.kind == Node::Kind::Start) {
            page.line(arrowLine(sketch, sketch.arrows[outgoing[child].front()], language));
        } else if (node.kind == Node::Kind::Final && outgoing[child].empty()) {
            page.line(node.id + " --> [*]");
        }
    }
}

std::string captionOf(const Node& node) {
    std::string caption = node.title.empty() ? node.id : node.title;
    if (node.isHistory()) {
        caption += node.kind == Node::Kind::History ? "\n(H)" : "\n(H*)";
    }
    for (const Behaviour& behaviour : node.behaviours) {
        caption += '\n' + describeBehaviour(behaviour);
    }
    return caption;
}

} // namespace tickfsm::diagrams
