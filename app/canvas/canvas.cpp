#include "app/canvas/canvas.hpp"

#include "app/canvas/arranging.hpp"
#include "app/canvas/drawing.hpp"
#include "app/canvas/inline_editor.hpp"
#include "app/canvas/minimap.hpp"
#include "app/canvas/overlays.hpp"
#include "app/canvas/why_bar.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/job_bar.hpp"
#include "app/widgets/menus.hpp"

#include <QMouseEvent>

#include <cmath>

namespace tickfsm::app {
namespace {

using Part = Hit::Part;

constexpr double leastDrag = 5;
constexpr Qt::KeyboardModifiers extending = Qt::ShiftModifier | Qt::ControlModifier;

struct Affordance {
    Qt::CursorShape cursor;
    const char* hint;
};

Affordance affordanceOf(Part part) {
    switch (part) {
    case Part::Name:
        return {Qt::OpenHandCursor,
                "Drag to move it, also into another state. Double-click to type, right-click for more"};
    case Part::Body:
        return {Qt::OpenHandCursor,
                "Drag to move it. Double-click its name to rename it, or beside that to add a state inside"};
    case Part::Actions: return {Qt::OpenHandCursor, "Double-click to type its actions: flash(); energy -= 10"};
    case Part::Fold: return {Qt::PointingHandCursor, "Click to collapse or expand it"};
    case Part::Corner: return {Qt::SizeFDiagCursor, "Drag to resize it"};
    case Part::Rim:
        return {Qt::CrossCursor,
                "Drag to another state to connect them, to empty canvas for a new state, or out and back for a loop"};
    case Part::Gate:
        return {Qt::PointingHandCursor, "Click to choose the delegate's verdict, or drag to bend the transition"};
    case Part::Edge: return {Qt::ArrowCursor, "Drag to bend it, double-click to type its label"};
    case Part::Line:
    case Part::Label:
        return {Qt::ArrowCursor, "Double-click to type its label: hit [energy < 10] / flash(), or after 2s"};
    case Part::Tail:
    case Part::Head: return {Qt::SizeAllCursor, "Drag this end to another state"};
    case Part::InitialMarker: return {Qt::SizeAllCursor, "Drag to the state in which the machine starts"};
    default: return {Qt::ArrowCursor, ""};
    }
}

QPointF directionOf(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

Canvas::Canvas(Session& session)
    : session_(&session), scene_(session),
      actions_(session, scene_, this, [this] { return underMouse() ? std::optional{pointer_} : std::nullopt; }),
      editor_(new InlineEditor(scene_, this)), zoomBar_(new ZoomBar(scene_, this)),
      minimap_(new Minimap(session, scene_, this)) {
    setAccessibleName(tr("Chart"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    new AskBar(session, scene_, this);
    new WhyBar(session, scene_, this);
    (new JobBar(scene_.layoutJob(), tr("Laying out"), tr("layout"), this))->move(12, 12);
    (new JobBar(session.checking.exploring(), tr("Exploring"), tr("search"), this))->move(12, 56);
    (new JobBar(session.simulation.job(), tr("Simulating"), tr("simulation"), this, std::chrono::milliseconds(200)))
        ->move(12, 100);
    editor_->raise();

    Document& document = session.document;
    connect(&scene_, &Scene::changed, this, [this] {
        atRestIsStale_ = true;
        update();
    });
    connect(&scene_, &Scene::wantsText, this,
            [this](Key element, bool isNew) { editor_->edit({Part::Name, element}, isNew); });
    connect(&session.playback, &Playback::changed, this, qOverload<>(&QWidget::update));
    connect(&session.breakpoints, &Breakpoints::changed, this, qOverload<>(&QWidget::update));
    connect(&session.checking, &Checking::changed, this, qOverload<>(&QWidget::update));
    connect(&session.simulation, &Simulation::changed, this, qOverload<>(&QWidget::update));
    connect(&session.tests, &TestRun::changed, this, qOverload<>(&QWidget::update));
    connect(&scene_, &Scene::rebuilt, this, [this] {
        if (tool_ || (press_ && press_->hit.key != Key::None && hitAt(press_->position) != press_->hit)) {
            endDrag(); // An undo in the middle of a drag may have taken away what it holds.
        }
        hover({});
    });
    connect(&document, &Document::sought, &scene_, &Scene::goTo);
    connect(&document, &Document::selectionChanged, this, [this, &document] {
        if (!press_) {
            scene_.reveal(document.selectedKey());
        }
        update();
    });
}

Canvas::~Canvas() {
    delete editor_; // It commits when it loses the focus, which must not come after the scene is gone.
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        atRestIsStale_ = true;
    } else if (event->type() == QEvent::Leave) {
        hover({});
    } else if (const auto* gesture = dynamic_cast<QNativeGestureEvent*>(event);
               gesture != nullptr && gesture->gestureType() == Qt::ZoomNativeGesture) {
        scene_.zoomAt(gesture->position(), scene_.camera().zoom() * (1 + gesture->value()));
        return true;
    }
    return QWidget::event(event);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    zoomBar_->adjustSize();
    zoomBar_->move(width() - zoomBar_->width() - 12, height() - zoomBar_->height() - 12);
    minimap_->move(12, height() - minimap_->height() - 12);
    scene_.setViewSize(size());
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (press_ && event->buttons().testFlag(press_->button) && event->button() != press_->button) {
        return;
    }
    if (std::exchange(tool_, nullptr)) { // Its release has gone to some other window.
        scene_.cancelPreview();
    }
    press_ = Press{event->button(), event->position(), hitAt(event->position())};
    if (event->button() == Qt::LeftButton) {
        session_->playback.dismiss();
        selectOnPress(press_->hit, event->modifiers());
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = scene_.camera().toScene(event->position());
    if (!press_) {
        hover(hitAt(event->position()));
        return;
    }
    if (!tool_ && length(event->position() - press_->position) >= leastDrag) {
        const QPointF start = scene_.camera().toScene(press_->position);
        tool_ = press_->button == Qt::LeftButton ? toolFor(scene_, press_->hit, start) : panTool(scene_, start);
    }
    if (tool_) {
        tool_->drag(pointer_);
        update();
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!press_ || press_->button != event->button()) {
        return;
    }
    const Press press = *press_;
    const std::unique_ptr<Tool> tool = std::move(tool_);
    endDrag();
    if (tool) {
        tool->drop();
    } else if (length(event->position() - press.position) < leastDrag) {
        click(press, event->modifiers());
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        mousePressEvent(event);
        return;
    }
    endDrag();
    const QPointF point = scene_.camera().toScene(event->position());
    const Diagram& diagram = scene_.diagram();
    if (const Hit hit = hitAt(event->position()); hit.part == Part::Nothing) {
        addState(scene_, parentAt(diagram, point), point);
    } else if (const Node* node = diagram.node(hit.key); hit.part == Part::Body && node->isCollapsed) {
        setCollapsed(scene_, {hit.key}, false);
    } else if (hit.part == Part::Body) {
        addState(scene_, diagram.idOf(*node), freePlace(scene_, diagram.idOf(*node)));
    } else if (hit.part != Part::Fold) {
        editor_->edit(hit, false);
    }
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double anglePerNotch = 120;
    scene_.zoomAt(event->position(), scene_.camera().zoom() * std::pow(1.15, event->angleDelta().y() / anglePerNotch));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    Document& document = session_->document;
    if (event->key() == Qt::Key_Escape && tool_) {
        endDrag();
        scene_.cancelPreview();
    } else if (event->key() == Qt::Key_Escape) {
        scene_.layoutJob().cancel();
        document.select(Selection{});
        session_->playback.dismiss();
    } else if (isEnter(event->key()) && document.selectedKey() != Key::None) {
        editor_->edit({Part::Name, document.selectedKey()}, false);
    } else if (const QPointF direction = directionOf(event->key()); !direction.isNull() && !press_) {
        nudge(direction, event->modifiers());
    } else {
        QWidget::keyPressEvent(event);
    }
}

/// From the mouse, the menu opens when the button comes up without having panned.
void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Keyboard) {
        const std::vector<Key>& selected = session_->document.selection().elements;
        openContextMenu(selected.empty() ? QPointF(rect().center())
                                         : scene_.camera().toView(scene_.diagram().placeOf(selected.front()).center()));
    }
}

Hit Canvas::hitAt(QPointF position) const {
    return hitTest(scene_.diagram(), scene_.camera().toScene(position), scene_.camera().zoom(),
                   session_->document.selectedKey());
}

/// Pressing on one of several selected states keeps them all, so that they can be dragged together.
void Canvas::selectOnPress(const Hit& hit, Qt::KeyboardModifiers modifiers) {
    std::vector<Key> selected = session_->document.selection().elements;
    const bool wasSelected = std::ranges::find(selected, hit.key) != selected.end();
    if (modifiers.testAnyFlags(extending) && wasSelected) {
        std::erase(selected, hit.key);
    } else if (!wasSelected) {
        if (!modifiers.testAnyFlags(extending)) {
            selected.clear();
        }
        if (session_->document.structure().has(hit.key)) {
            selected.push_back(hit.key);
        }
    }
    session_->document.select(Selection{.elements = selected});
}

void Canvas::click(const Press& press, Qt::KeyboardModifiers modifiers) {
    Document& document = session_->document;
    if (press.button == Qt::RightButton) {
        selectOnPress(press.hit, {});
        openContextMenu(press.position);
    } else if (press.button == Qt::LeftButton && press.hit.part == Part::Fold) {
        setCollapsed(scene_, {press.hit.key}, !scene_.diagram().node(press.hit.key)->isCollapsed);
    } else if (press.button == Qt::LeftButton && document.structure().has(press.hit.key) &&
               !modifiers.testAnyFlags(extending)) {
        document.select(press.hit.key);
        if (const auto pair = document.selectedPair(); pair && press.hit.part == Part::Gate) {
            QMenu* menu = transientMenu(this);
            addVerdictChoices(*menu, document, *pair);
            menu->popup(mapToGlobal(press.position + QPointF(10, 10)).toPoint());
        }
    }
}

void Canvas::hover(const Hit& hit) {
    if (std::exchange(hovered_, hit) != hit) {
        setCursor(affordanceOf(hit.part).cursor);
        const std::vector<analysis::Finding>& findings = session_->checking.findings();
        const auto finding = std::ranges::find(findings, hit.key, &analysis::Finding::element);
        const bool isPlain =
            hit.part == Part::Name || hit.part == Part::Body || hit.part == Part::Edge || hit.part == Part::Label;
        emit hinted(isPlain && finding != findings.end() ? oneLine(finding->message) : tr(affordanceOf(hit.part).hint));
        update();
    } else if (hit.part == Part::Rim) {
        update();
    }
}

/// Moves the selection, or the view if there is none.
void Canvas::nudge(QPointF direction, Qt::KeyboardModifiers modifiers) {
    const QPointF step = direction * metrics::gridStep * (modifiers.testFlag(Qt::ShiftModifier) ? 5 : 1);
    if (session_->document.selection().elements.empty()) {
        scene_.pan(step * -4);
    } else {
        (modifiers.testFlag(Qt::ControlModifier) ? stretchSelection : moveSelection)(scene_, step);
    }
}

void Canvas::endDrag() {
    press_.reset();
    tool_.reset();
    update();
}

void Canvas::openContextMenu(QPointF position) {
    QMenu* menu = transientMenu(this);
    actions_.addToContextMenu(*menu, scene_.camera().toScene(position));
    menu->popup(mapToGlobal(position).toPoint());
}

} // namespace tickfsm::app
