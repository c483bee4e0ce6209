#include "app/canvas/diagram_builder.hpp"

#include "app/canvas/routing.hpp"
#include "app/document/qt_text.hpp"
#include "core/model/action_text.hpp"
#include "core/model/geometry.hpp"

#include <QFontMetricsF>
#include <QHash>

#include <algorithm>
#include <cmath>
#include <map>

namespace tickfsm::app {
namespace {

using model::Tag;

constexpr double widestText = 280;
constexpr qsizetype mostEdgeLines = 5;
constexpr std::size_t mostNodeLines = 12;
constexpr std::size_t mostNodesCompared = 300;
constexpr QSizeF historySize{44, 44};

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

/// One action to a line, so that a state grows downwards and not into its neighbours.
void addLines(Node& node, QString trigger, const std::vector<std::string>& actions, Key transition = Key::None) {
    if (actions.empty() && transition != Key::None) {
        node.lines.push_back({trigger, transition});
    }
    for (const std::string& action : actions) {
        node.lines.push_back({trigger + " / " + oneLine(action), transition});
        trigger = QString(std::min<qsizetype>(trigger.size(), 6), ' ');
    }
}

void shorten(Node& node, std::size_t mostLines) {
    if (node.lines.size() > mostLines) {
        node.lines.resize(mostLines);
        node.lines.back().text += " …";
    }
}

double heightOf(const Node& node) {
    using namespace metrics;
    return headerHeight + (node.lines.empty() ? 0 : (lineHeight * static_cast<double>(node.lines.size())) + padding);
}

Node::Kind kindOf(Tag tag) {
    switch (tag) {
    case Tag::Final: return Node::Kind::Final;
    case Tag::Parallel: return Node::Kind::Parallel;
    case Tag::History: return Node::Kind::History;
    default: return Node::Kind::Plain;
    }
}

class Builder {
public:
    explicit Builder(const Document& document)
        : document_(&document), structure_(&document.structure()), chart_(&document.chart()) {}

    Diagram build(Arranged& arranged) {
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            addState(state);
        }
        markInitials(none);
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            if (diagram_.nodes[state].isParent() && diagram_.nodes[state].kind == Node::Kind::Plain) {
                markInitials(state);
            }
        }
        for (const model::Transition& transition : structure_->transitions()) {
            if (const std::string_view weight = trimmed(transition.element->value(model::fsmName("weight")));
                !weight.empty()) {
                const bool isConstant = transition.element->find({"cond"}) == nullptr;
                totalWeights_[drawOf(transition)] += isConstant ? parseNumber<double>(weight).value_or(NAN) : NAN;
            }
        }
        for (TransitionId transition = 0; transition < structure_->transitions().size(); ++transition) {
            addTransition(transition);
        }
        for (const Diagnostic& problem : document_->problems().listed()) {
            markProblem(problem.kind != Diagnostic::Kind::Warning ? problem.subject : Key::None);
        }
        const std::vector<Node> asInFile =
            diagram_.nodes.size() <= mostNodesCompared ? diagram_.nodes : std::vector<Node>{};
        for (Node& node : diagram_.nodes) {
            measure(node);
        }
        keepClear(asInFile);
        placeNodes(diagram_, *structure_, arranged);
        routeEdges(diagram_);
        return std::move(diagram_);
    }

private:
    void addState(StateId id) {
        const model::State& state = structure_->states()[id];
        Node node{.key = state.element->key, .kind = kindOf(state.tag), .name = oneLine(state.name)};
        if (state.parent != none) {
            node.parent = state.parent;
            diagram_.nodes[state.parent].children.push_back(id);
        }
        if (state.tag == Tag::History) {
            node.name = state.element->value({"type"}) == "deep" ? "H*" : "H";
        }
        for (const auto& [block, name] :
             {std::pair{Tag::OnEntry, "entry"}, {Tag::OnTick, "tick"}, {Tag::OnExit, "exit"}}) {
            for (const xml::Element* actions : chart_->children(*state.element, block)) {
                addLines(node, name, model::describeActions(*chart_, *actions));
            }
        }
        if (const std::optional<model::Geometry> placed = model::geometryOf(*chart_, *state.element)) {
            node.isPlaced = true;
            node.offset = {placed->origin.x, placed->origin.y};
            node.box = {placed->corner.x, placed->corner.y, placed->size.width, placed->size.height};
        }
        if (const xml::Element* info = chart_->firstChild(*state.element, Tag::EditorInfo)) {
            node.colour = QColor::fromString(fromUtf8(info->value({"stateColor"})));
        }
        addNode(std::move(node));
    }

    void addNode(Node node) {
        diagram_.nodeIndex.emplace(node.key, diagram_.nodes.size());
        diagram_.nodes.push_back(std::move(node));
    }

    void markInitials(StateId parent) {
        for (const StateId initial : structure_->defaultTargets(parent)) {
            diagram_.nodes[initial].isInitial = true;
        }
    }

    std::size_t nodeOf(StateId state) {
        if (state == none && diagram_.nodes.size() == structure_->states().size()) {
            addNode({.key = chart_->root().key, .kind = Node::Kind::AnyState, .name = QObject::tr("Any state")});
        }
        return state != none ? state : diagram_.nodes.size() - 1;
    }

    /// Transitions with the same one take part in the same draw.
    static std::tuple<StateId, std::string_view, std::string_view> drawOf(const model::Transition& transition) {
        return {transition.source, transition.events(), transition.element->value(model::fsmName("after"))};
    }

    /// Its events, its timeout and its chance.
    [[nodiscard]] QString triggerOf(const model::Transition& transition) const {
        const auto attribute = [&](std::string_view name) {
            return oneLine(trimmed(transition.element->value(model::fsmName(name))));
        };
        QStringList parts{oneLine(join(splitWords(transition.events()), ", "))};
        parts << (attribute("after").isEmpty() ? "" : "after " + attribute("after"));
        parts << (attribute("afterexpr").isEmpty() ? "" : "after (" + attribute("afterexpr") + ") ms");
        if (const QString weight = attribute("weight"); !weight.isEmpty()) {
            const double share = weight.toDouble() / totalWeights_.at(drawOf(transition));
            parts << (share >= 0 && share <= 1 ? QString("%1%").arg(qRound(100 * share)) : "weight " + weight);
        }
        parts.removeAll(QString());
        if (parts.size() > 1 && parts.front() == fromUtf8(model::tickEvent) && !attribute("weight").isEmpty()) {
            parts.front() = transition.element->find({"target"}) != nullptr ? "" : QObject::tr("stay");
            parts.removeAll(QString());
        }
        const QString unprompted =
            transition.element->find({"cond"}) != nullptr ? QObject::tr("when") : QObject::tr("always");
        const QString always = structure_->isHistory(transition.source) ? QObject::tr("at first") : unprompted;
        return parts.empty() ? always : parts.join(" · ");
    }

    void addTransition(TransitionId id) {
        const model::Transition& transition = structure_->transitions()[id];
        const xml::Element& element = *transition.element;
        const std::size_t from = nodeOf(transition.source);
        const std::vector<std::string> actions = model::describeActions(*chart_, element);
        const QString condition =
            element.find({"cond"}) != nullptr ? '[' + oneLine(element.value({"cond"})) + ']' : QString();
        if (transition.target == none) {
            diagram_.nodeIndex.emplace(element.key, from);
            const QString unknown = oneLine(element.value({"target"}));
            const QString trigger = (triggerOf(transition) + ' ' + condition).trimmed();
            Node& node = diagram_.nodes[from];
            if (unknown.isEmpty() && !actions.empty() && trigger.size() <= 12) {
                addLines(node, trigger, actions, element.key);
                return;
            }
            addLines(node, unknown.isEmpty() ? trigger : trigger + " → " + unknown, {}, element.key);
            if (!actions.empty()) {
                addLines(node, " ", actions, element.key);
            }
            return;
        }
        Edge edge{.key = element.key, .from = from, .to = nodeOf(transition.target), .event = triggerOf(transition)};
        edge.isTick = edge.event == fromUtf8(model::tickEvent);
        const std::vector<std::string_view> targets = structure_->namesIn(element.value({"target"}));
        const std::string_view cooldown = element.value(model::fsmName("cooldown"));
        edge.lines = {condition, cooldown.empty() ? "" : "cooldown " + oneLine(cooldown),
                      targets.size() > 1 ? "→ " + oneLine(join(targets, ", ")) : ""};
        edge.lines.removeAll(QString());
        const QSizeF source = diagram_.nodes[from].box.size();
        for (const auto [x, y] : model::bendsOf(*chart_, element, {source.width(), source.height()})) {
            edge.bends.emplace_back(x, y);
        }
        addGate(edge, transition);
        for (const std::string& action : actions) {
            edge.lines << "/ " + oneLine(action);
        }
        if (document_->program() && document_->program()->transitions[id].shadowed) {
            edge.isShadowed = true;
            edge.lines = {QObject::tr("never fires: an earlier"), QObject::tr("one takes this event")};
        }
        measure(edge);
        diagram_.edgeIndex.emplace(element.key, diagram_.edges.size());
        diagram_.edges.push_back(std::move(edge));
    }

    /// What the table would say, where it might redirect to, and the actions of the rule that decides otherwise.
    void addGate(Edge& edge, const model::Transition& transition) {
        const auto [element, source, target] = transition;
        if (structure_->isHistory(source) || (trimmed(transition.events()) == model::tickEvent && source == target)) {
            return;
        }
        edge.gate = tableMark(*structure_, source, target);
        const model::DelegateTable& table = structure_->table();
        const StateId leaf = structure_->leadsTo(target);
        for (RuleId id = source != none ? table.nextRule(source, leaf) : none; id != none;
             id = table.nextRule(source, leaf, id + 1)) {
            const model::Rule& rule = table.rules()[id];
            const bool goesElsewhere = rule.verdict == Verdict::Redirect && rule.target != none &&
                                       rule.target != source && rule.target != target;
            edge.detour = goesElsewhere && !edge.detour ? rule.target : edge.detour;
            if (!rule.isConditional()) {
                for (const std::string& action : model::describeActions(*chart_, *rule.element)) {
                    edge.lines << oneLine(action);
                }
                break;
            }
        }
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
        shorten(node, mostNodeLines);
        double width = names_.fit(node.name) + ((node.kind == Node::Kind::Parallel ? 6 : 3) * padding);
        for (Node::Line& line : node.lines) {
            width = std::max(width, calls_.fit(line.text) + (2 * padding));
        }
        const bool isHistory = node.kind == Node::Kind::History;
        node.textSize = isHistory ? historySize : QSizeF(width, heightOf(node));
        const QSizeF least =
            node.isPlaced ? node.box.size() : QSizeF(model::defaultStateSize.width, model::defaultStateSize.height);
        node.box = centredOn(node.box.center(), isHistory ? historySize : least.expandedTo(node.textSize));
    }

    /// Where the file has put states close together, their text is cut short so that they do not grow over each other.
    void keepClear(const std::vector<Node>& asInFile) {
        using namespace metrics;
        const std::vector<Node> measured = asInFile.empty() ? asInFile : diagram_.nodes;
        for (std::size_t index = 0; index < asInFile.size(); ++index) {
            Node& node = diagram_.nodes[index];
            const QRectF room = asInFile[index].box;
            const auto isHit = [&](const Node& other) {
                return other.isPlaced && other.key != node.key && other.parent == node.parent &&
                       grown(node.box.translated(node.offset), padding).intersects(other.box.translated(other.offset));
            };
            double height = room.height();
            for (const std::size_t child : node.children) {
                height = std::min(height, asInFile[child].box.translated(asInFile[child].offset).top() - room.top());
            }
            const bool isCrowded = node.isParent() ? node.textSize.height() > height + (4 * lineHeight)
                                                   : std::ranges::any_of(measured, isHit);
            if (node.isPlaced && !node.lines.empty() && isCrowded) {
                shorten(node, static_cast<std::size_t>(std::max((height - headerHeight - padding) / lineHeight, 1.0)));
                node.textSize = {std::max(names_.fit(node.name) + padding, room.width()), heightOf(node)};
                node.box = centredOn(room.center(), room.size().expandedTo(node.textSize));
            }
        }
    }

    const Document* document_;
    const model::Structure* structure_;
    const model::Chart* chart_;
    TextFitter names_{metrics::nameFont()};
    TextFitter events_{metrics::eventFont()};
    TextFitter calls_{metrics::callFont()};
    std::map<std::tuple<StateId, std::string_view, std::string_view>, double> totalWeights_;
    Diagram diagram_;
};

} // namespace

Diagram buildDiagram(const Document& document, Arranged& arranged) {
    return Builder(document).build(arranged);
}

} // namespace tickfsm::app
