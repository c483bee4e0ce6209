#include "app/canvas/diagram_builder.hpp"

#include "app/canvas/routing.hpp"
#include "app/document/qt_text.hpp"
#include "core/layout/arrange.hpp"

#include <QFontMetricsF>
#include <QHash>

#include <algorithm>
#include <cmath>

namespace tickfsm::app {
namespace {

using model::Tag;

constexpr double widestText = 280;
constexpr qsizetype mostEdgeLines = 5;
constexpr double gapBetweenParts = 140;

/// Shortens a text that is too wide, and says how wide it is. Labels repeat, so it remembers them.
class TextFitter {
public:
    explicit TextFitter(const QFont& font) : metrics_(font) {}

    double fit(QString& text) {
        auto known = fitted_.constFind(text);
        if (known == fitted_.constEnd()) {
            const double width = metrics_.horizontalAdvance(text.left(1000));
            const QString shown =
                width > widestText ? metrics_.elidedText(text.left(1000), Qt::ElideRight, widestText) : text;
            known = fitted_.insert(text, {shown, std::ceil(std::min(width, widestText))});
        }
        text = known->first;
        return known->second;
    }

private:
    QFontMetricsF metrics_;
    QHash<QString, std::pair<QString, double>> fitted_;
};

/// One call to a line, so that a state grows downwards and not into its neighbours.
void addLines(Node& node, std::string_view trigger, const expr::Calls& calls, Key transition = Key::None) {
    QString start = oneLine(trigger);
    if (calls.empty() && transition != Key::None) {
        node.lines.push_back({start, transition});
    }
    for (const expr::Call& call : calls) {
        node.lines.push_back({start + " / " + oneLine(expr::print(call)), transition});
        start.fill(' ');
    }
}

class Builder {
public:
    explicit Builder(const Document& document)
        : document_(&document), structure_(&document.structure()), chart_(&document.chart()) {}

    Diagram build(model::Centres& arranged) {
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            addState(state);
        }
        for (TransitionId transition = 0; transition < structure_->transitions().size(); ++transition) {
            addTransition(transition);
        }
        if (structure_->initial() != none) {
            diagram_.initial = nodeOf(structure_->initial());
        }
        for (const Diagnostic& problem : document_->problems().listed()) {
            markProblem(problem.subject);
        }
        for (Node& node : diagram_.nodes) {
            measure(node);
        }
        place(arranged);
        routeEdges(diagram_);
        return std::move(diagram_);
    }

private:
    /// States inside another are not drawn: they belong to the node of the outermost.
    void addState(StateId id) {
        const model::State& state = structure_->states()[id];
        if (state.parent != none) {
            const std::size_t outer = nodeOf(state.parent);
            diagram_.nodeIndex.emplace(state.element->key, outer);
            if (id == structure_->topLevelAncestor(id) + 1) {
                diagram_.nodes[outer].lines.push_back({QObject::tr("has states inside")});
            }
            return;
        }
        Node node{.key = state.element->key, .isFinal = state.tag == Tag::Final, .name = oneLine(state.name)};
        for (const auto& [block, name] :
             {std::pair{Tag::OnEntry, "entry"}, {Tag::OnTick, "tick"}, {Tag::OnExit, "exit"}}) {
            addLines(node, name, model::readCalls(chart_->callsIn(*state.element, block)));
        }
        if (const std::optional<model::Box> box = model::boxOf(*chart_, *state.element)) {
            node.isPlaced = true;
            node.rect = centredOn({box->centre.x, box->centre.y}, {box->size.width, box->size.height});
        }
        addNode(std::move(node));
    }

    void addNode(Node node) {
        diagram_.nodeIndex.emplace(node.key, diagram_.nodes.size());
        diagram_.nodes.push_back(std::move(node));
    }

    std::size_t nodeOf(StateId state) {
        const Key key = state != none ? structure_->keyOf(state) : chart_->root().key;
        if (!diagram_.nodeIndex.contains(key)) {
            addNode({.key = key, .isState = false, .name = QObject::tr("Any state")});
        }
        return diagram_.nodeIndex.at(key);
    }

    void addTransition(TransitionId id) {
        const model::Transition& transition = structure_->transitions()[id];
        const Key key = transition.element->key;
        const std::size_t from = nodeOf(transition.source);
        const bool isInside = transition.source != structure_->topLevelAncestor(transition.source);
        expr::Label label = structure_->labelOf(id);
        if (transition.target == none || (isInside && nodeOf(transition.target) == from)) {
            diagram_.nodeIndex.emplace(key, from);
            const std::string_view unknown = transition.element->value({"target"});
            label.events = (label.events.empty() ? "always" : label.events) + (unknown.empty() ? "" : " → ");
            label.events += unknown;
            if (!isInside) {
                addLines(diagram_.nodes[from], label.events, unknown.empty() ? label.calls : expr::Calls{}, key);
            }
            return;
        }
        Edge edge{
            .key = key, .from = from, .to = nodeOf(transition.target), .isTick = label.events == model::tickEvent};
        edge.event = label.events.empty() ? QObject::tr("always") : oneLine(label.events).replace(' ', ", ");
        if (const std::string_view condition = transition.element->value({"cond"}); !condition.empty()) {
            edge.lines << '[' + oneLine(condition) + ']';
        }
        addGate(edge, transition);
        for (const expr::Call& call : label.calls) {
            edge.lines << "/ " + oneLine(expr::print(call));
        }
        if (document_->program() && document_->program()->transitions[id].shadowed) {
            edge.isShadowed = true;
            edge.lines = {QObject::tr("never fires: an earlier"), QObject::tr("one takes this event")};
        }
        measure(edge);
        diagram_.edgeIndex.emplace(key, diagram_.edges.size());
        diagram_.edges.push_back(std::move(edge));
    }

    /// What the table would say, and the calls that it would make.
    void addGate(Edge& edge, const model::Transition& transition) {
        if (transition.source == none) {
            edge.gate = gateFromEveryState(transition.target);
            return;
        }
        if (edge.isTick && transition.source == transition.target) {
            return;
        }
        const auto [decision, ruleId] = structure_->table().rule(transition.source, transition.target);
        edge.gate = tableMark(*structure_, transition.source, transition.target);
        if (decision.verdict == Verdict::Redirect && decision.to != none) {
            edge.detour = nodeOf(decision.to);
        }
        if (ruleId != none) {
            const model::Rule& rule = structure_->table().rules()[ruleId];
            for (const expr::Call& call : model::readCalls(chart_->callsIn(*rule.element))) {
                edge.lines << oneLine(expr::print(call));
            }
        }
    }

    [[nodiscard]] Mark gateFromEveryState(StateId target) const {
        std::optional<Mark> common;
        for (StateId from = 0; from < structure_->states().size(); ++from) {
            const Mark mark = tableMark(*structure_, from, target);
            if (from != target && std::exchange(common, mark).value_or(mark) != mark) {
                return Mark::Depends;
            }
        }
        return common.value_or(Mark::Stay);
    }

    void markProblem(Key subject) {
        if (const auto edge = diagram_.edgeIndex.find(subject); edge != diagram_.edgeIndex.end()) {
            diagram_.edges[edge->second].hasProblem = true;
        } else if (const auto node = diagram_.nodeIndex.find(subject); node != diagram_.nodeIndex.end()) {
            diagram_.nodes[node->second].hasProblem = true;
        }
    }

    void measure(Edge& edge) {
        if (edge.lines.size() > mostEdgeLines) {
            edge.lines = edge.lines.first(mostEdgeLines - 1) << "…";
        }
        double width = events_.fit(edge.event);
        for (QString& line : edge.lines) {
            width = std::max(width, calls_.fit(line));
        }
        edge.label.setSize({width, metrics::lineHeight * static_cast<double>(edge.lines.size() + 1)});
    }

    void measure(Node& node) {
        using namespace metrics;
        double width = names_.fit(node.name) + (3 * padding);
        for (Node::Line& line : node.lines) {
            width = std::max(width, calls_.fit(line.text) + (2 * padding));
        }
        const double height = headerHeight + (lineHeight * static_cast<double>(node.lines.size())) + padding;
        const QSizeF least =
            node.isPlaced ? node.rect.size() : QSizeF(model::defaultStateSize.width, model::defaultStateSize.height);
        node.rect =
            centredOn(node.rect.center(), least.expandedTo({width, node.lines.empty() ? headerHeight : height}));
    }

    /// New states that have no place go under those that have one, and "Any state" goes above them all.
    void place(model::Centres& arranged) {
        QRectF taken;
        QSizeF largest;
        std::vector<StateId> unplaced;
        const auto moveToArranged = [&](Node& node) {
            node.rect.moveCenter({arranged.at(node.key).x, arranged.at(node.key).y});
        };
        for (Node& node : diagram_.nodes) {
            if (node.isState && !node.isPlaced && !arranged.contains(node.key)) {
                unplaced.push_back(structure_->stateOf(node.key));
                largest = largest.expandedTo(node.rect.size());
            } else if (node.isState) {
                if (!node.isPlaced) {
                    moveToArranged(node);
                }
                taken |= node.rect;
            }
        }
        if (!unplaced.empty()) {
            const QPointF origin = taken.bottomLeft() + QPointF(largest.width() / 2, gapBetweenParts);
            for (const auto& [key, centre] :
                 layout::arrange(*structure_, unplaced, {largest.width(), largest.height()})) {
                arranged[key] = {centre.x + origin.x(), centre.y + origin.y()};
                Node& node = diagram_.nodes[diagram_.nodeIndex.at(key)];
                moveToArranged(node);
                taken |= node.rect;
            }
        }
        if (!diagram_.nodes.empty() && !diagram_.nodes.back().isState) {
            diagram_.nodes.back().rect.moveBottomLeft(taken.topLeft() - QPointF(0, gapBetweenParts));
        }
    }

    const Document* document_;
    const model::Structure* structure_;
    const model::Chart* chart_;
    TextFitter names_{metrics::nameFont()};
    TextFitter events_{metrics::eventFont()};
    TextFitter calls_{metrics::callFont()};
    Diagram diagram_;
};

} // namespace

Diagram buildDiagram(const Document& document, model::Centres& arranged) {
    return Builder(document).build(arranged);
}

} // namespace tickfsm::app
