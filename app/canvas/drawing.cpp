#include "app/canvas/drawing.hpp"

#include "app/canvas/arranging.hpp"
#include "app/canvas/hit.hpp"
#include "app/document/qt_text.hpp"
#include "core/diagrams/import.hpp"
#include "core/model/clipboard.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include <cmath>

namespace tickfsm::app {
namespace {

using model::Structure;

/// Room for the initial marker, and for labels.
constexpr QMarginsF insideNewParent{76, 48, 48, 40};

model::Geometry geometryAt(const Diagram& diagram, BoxId parent, QPointF centre, Size size = model::defaultStateSize) {
    return {toCore(snapped(centre) - diagram.originOf(parent)), Rect::around({}, size)};
}

/// What is put into a state is there to be seen.
model::Chart opened(const model::Chart& chart, const Diagram& diagram, BoxId parent) {
    const bool isShut = parent != none && diagram.nodes[parent].isCollapsed;
    return isShut ? model::setLook(chart, {diagram.nodes[parent].key}, model::collapsedLook, {}) : chart;
}

/// `add` gives the chart and the new element, which is then there to be typed.
void addAndType(Scene& scene, const QString& name, const std::function<model::Added(const Structure&)>& add,
                bool hasText = true) {
    Key key = Key::None;
    if (scene.commit(name, [&](const Structure& structure) {
            const model::Added added = add(structure);
            key = added.key;
            return added.chart;
        })) {
        scene.document().select(key);
        if (hasText) {
            emit scene.wantsText(key, true);
        }
    }
}

/// As a chart of its own, in which the outermost boxes have their places in the scene.
std::optional<std::string> selectionAsText(const Scene& scene) {
    Document& document = scene.document();
    model::Placement placement = scene.unwritten();
    for (const BoxId box : selectedBoxes(scene)) {
        const Node& node = scene.diagram().nodes[box];
        placement.boxes[node.key] = {toCore(node.origin), toCore(node.isParent() ? node.extent : node.box)};
    }
    try {
        const Structure placed(model::place(document.chart(), placement), &document.structure());
        return document.selection().elements.empty()
                   ? std::nullopt
                   : std::optional{model::copy(placed, document.selection().elements)};
    } catch (const xml::NotEditable& refusal) {
        emit document.noted(QObject::tr("Not copied: %1").arg(fromUtf8(refusal.what())));
        return std::nullopt;
    }
}

/// SCXML, or a state diagram. For that, `warnings` is set.
Result<model::Clip> clipOf(std::string_view text, std::optional<Diagnostics>& warnings) {
    const std::optional<diagrams::Source> source = diagrams::guessSource(text);
    if (!source) {
        return model::readClip(text);
    }
    return diagrams::importDiagram(text, *source)
        .map([&warnings](const diagrams::Imported& imported) {
            warnings = imported.warnings;
            return model::Clip{imported.chart, true};
        })
        .map_error([](Diagnostic problem) {
            problem.message += problem.position.line > 0 ? " (line " + std::to_string(problem.position.line) + ')' : "";
            return problem;
        });
}

/// Without a centre, it finds room once it knows how much it needs.
void pasteText(Scene& scene, const QString& name, const std::string& text, BoxId parent,
               std::optional<QPointF> centre) {
    Document& document = scene.document();
    std::optional<Diagnostics> warnings;
    const Result<model::Clip> clip = clipOf(text, warnings);
    if (clip && !clip->hasBoxes) { // Transitions alone go to the selected state.
        const std::vector<Key>& selected = document.selection().elements;
        const StateId holder = selected.empty() ? none : document.structure().parentOf(selected.front());
        parent = document.selectedState() != none ? document.selectedState() : holder;
    }
    const bool wasEmpty = scene.diagram().nodes.empty();
    std::vector<Key> added;
    const bool isPasted = scene.commit(name, [&](const Structure& structure) {
        if (!clip) {
            throw xml::NotEditable("the clipboard holds no chart: " + clip.error().message);
        }
        const QPointF place = centre ? *centre : freePlace(scene, parent, toQt(clip->bounds.size));
        const model::Pasted pasted =
            model::paste(structure, *clip, parent, toCore(snapped(place) - scene.diagram().originOf(parent)));
        added = pasted.elements;
        return pasted.chart;
    });
    if (!isPasted || added.empty()) {
        return;
    }
    document.select(Selection{.elements = added});
    if (wasEmpty && !scene.visible().contains(scene.diagram().bounds())) {
        scene.fit();
    } else {
        scene.reveal(added.front());
    }
    if (warnings && !warnings->empty()) {
        emit document.imported({}, *warnings);
    }
}

} // namespace

void addState(Scene& scene, BoxId parent, QPointF centre, Key source, model::StateKind kind) {
    const bool isHistory = kind >= model::StateKind::ShallowHistory;
    const auto add = [&](const Structure& structure) {
        const std::string name = structure.unusedName(isHistory ? "History" : "State", 1);
        auto [chart, key] = model::addState(structure, name, parent, model::tagOf(kind));
        if (source != Key::None) {
            const Structure with(chart, &structure);
            chart = model::addTransition(with, with.stateOf(source), with.stateOf(key)).chart;
        }
        const model::Geometry geometry = geometryAt(scene.diagram(), parent, centre);
        return model::Added{model::place(opened(chart, scene.diagram(), parent), {.boxes = {{key, geometry}}}), key};
    };
    addAndType(scene, QObject::tr("Add state"), add, !isHistory);
}

void addNote(Scene& scene, QPointF centre) {
    const BoxId parent = parentAt(scene.diagram(), centre);
    addAndType(scene, QObject::tr("Add note"), [&](const Structure& structure) {
        const auto [chart, key] =
            model::addChild(structure.chart(), structure.elementOf(parent).key, model::Tag::Note, {{{"text"}, "Note"}});
        return model::Added{model::place(chart, {.boxes = {{key, geometryAt(scene.diagram(), parent, centre)}}}), key};
    });
}

void connectStates(Scene& scene, Key source, Key target) {
    Document& document = scene.document();
    Key key = Key::None;
    // No position changes, so a chart without a layout stays without one.
    if (document.edit(QObject::tr("Add transition"), [&](const Structure& structure) {
            const model::Added added =
                model::addTransition(structure, structure.stateOf(source), structure.stateOf(target));
            key = added.key;
            return added.chart;
        })) {
        document.select(key);
        if (!document.structure().isHistory(document.structure().stateOf(source))) {
            emit scene.wantsText(key, true);
        }
    }
}

void moveInto(Scene& scene, BoxId parent) {
    const std::vector<BoxId> boxes = selectedBoxes(scene);
    const QRectF all = boundsOf(scene.diagram(), boxes);
    previewMove(scene, boxes, snapped(freePlace(scene, parent, all.size()) - all.center()), parent);
    commitMove(scene, boxes, parent);
}

void groupSelection(Scene& scene) {
    const Diagram& diagram = scene.diagram();
    const std::vector<BoxId> boxes = selectedBoxes(scene);
    const QRectF rect =
        boundsOf(diagram, boxes).marginsAdded(insideNewParent + QMarginsF(0, metrics::headerHeight, 0, 0));
    addAndType(scene, QObject::tr("Group"), [&](const Structure& structure) {
        const auto [chart, key] = model::group(structure, keysOf(diagram, boxes), structure.unusedName("Group", 1));
        model::Placement placement;
        placement.boxes[key] = {toCore(rect.center() - diagram.originOf(diagram.nodes[boxes.front()].parent)),
                                toCore(centredOn({}, rect.size()))};
        for (const BoxId box : boxes) {
            const Node& node = diagram.nodes[box];
            placement.boxes[node.key] = {toCore(node.origin - rect.center()), toCore(node.box)};
        }
        return model::Added{model::place(chart, placement), key};
    });
}

void setCollapsed(Scene& scene, const std::vector<Key>& states, bool isCollapsed) {
    // It folds up to the corner of what is shown, which may have grown beyond the box in the file.
    scene.preview([&](Diagram& diagram) {
        for (const Key key : states) {
            if (Node& node = diagram.nodes[diagram.boxes->boxOf(key)]; node.isParent() && node.box != node.extent) {
                node.box = node.extent;
                node.isMoved = true;
            }
        }
    });
    scene.commit(isCollapsed ? QObject::tr("Collapse") : QObject::tr("Expand"), [&](const Structure& structure) {
        return model::setLook(structure.chart(), states, model::collapsedLook, isCollapsed ? "true" : "");
    });
}

bool copySelection(const Scene& scene) {
    const std::optional<std::string> text = selectionAsText(scene);
    if (text) {
        QGuiApplication::clipboard()->setText(fromUtf8(*text));
    }
    return text.has_value();
}

void pasteClipboard(Scene& scene, std::optional<QPointF> centre) {
    const BoxId parent = centre ? parentAt(scene.diagram(), *centre) : none;
    pasteText(scene, QObject::tr("Paste"), QGuiApplication::clipboard()->text().toStdString(), parent, centre);
}

void duplicateSelection(Scene& scene) {
    const std::vector<BoxId> boxes = selectedBoxes(scene);
    if (const std::optional<std::string> text = selectionAsText(scene)) {
        pasteText(scene, QObject::tr("Duplicate"), *text,
                  boxes.empty() ? none : scene.diagram().nodes[boxes.front()].parent, std::nullopt);
    }
}

QPointF freePlace(const Scene& scene, BoxId parent, QSizeF size) {
    const Diagram& diagram = scene.diagram();
    const Node* holder = parent != none ? &diagram.nodes[parent] : nullptr;
    const QPointF half(size.width() / 2, size.height() / 2);
    if (holder != nullptr && holder->children.empty()) {
        return holder->rect.topLeft() + QPointF(insideNewParent.left(), holder->caption.size.height + 24) + half;
    }
    std::vector<QRectF> taken;
    for (const Node& node : diagram.nodes) {
        if (node.parent == parent) {
            taken.push_back(node.rect);
        }
    }
    const QPointF middle = holder != nullptr ? taken.back().center() : scene.visible().center();
    for (const Edge& edge : diagram.edges) {
        // A label needs less room around it than a state, which will have edges of its own.
        if (holder == nullptr && overlap(edge.label, scene.visible())) {
            taken.push_back(centredOn(edge.label.center(), {1, 1}));
        }
    }
    const bool areRegions = holder != nullptr && holder->kind == Node::Kind::Parallel;
    const QSizeF room = size + (areRegions ? QSizeF(60, 60) : QSizeF(260, 200));
    // A parent grows to the right and downwards, so that its name stays where it is.
    const QPointF least = holder != nullptr
                              ? holder->rect.topLeft() + QPointF(20, holder->caption.size.height + 10) + half
                              : QPointF(-1e9, -1e9);
    // Outwards along a spiral.
    for (int step = 0;; ++step) {
        const double radius = (60 * std::sqrt(step)) + (step > 300 ? std::pow(step - 300, 2) : 0);
        const QPointF place = middle + QPointF(std::cos(2.4 * step), std::sin(2.4 * step) * 0.6) * radius;
        const auto isNear = [&](const QRectF& rect) { return rect.intersects(centredOn(place, room)); };
        if (place.x() >= least.x() && place.y() >= least.y() && std::ranges::none_of(taken, isNear)) {
            return place;
        }
    }
}

QPointF snapped(QPointF point) {
    const auto snap = [](double coordinate) { return std::round(coordinate / metrics::gridStep) * metrics::gridStep; };
    return {snap(point.x()), snap(point.y())};
}

} // namespace tickfsm::app
