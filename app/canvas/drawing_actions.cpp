#include "app/canvas/drawing_actions.hpp"

#include "app/canvas/arranging.hpp"
#include "app/canvas/drawing.hpp"
#include "app/canvas/hit.hpp"
#include "app/canvas/pictures.hpp"
#include "app/document/selecting.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/debug_menus.hpp"
#include "app/widgets/menus.hpp"

#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>

namespace tickfsm::app {

using model::StateKind;
using model::Structure;

DrawingActions::DrawingActions(Session& session, Scene& scene, QWidget* canvas,
                               std::function<std::optional<QPointF>()> pointer)
    : session_(&session), scene_(&scene), pointer_(std::move(pointer)), edit_(new QMenu(canvas)),
      chart_(new QMenu(canvas)), arrange_(new QMenu(canvas)),
      force_(makeAction(this, tr("&Force the machine here"), {Qt::Key_G},
                        [&session] { session.run.force(session.document.selectedKey()); })) {
    addNewThings();
    addChanges();
    addArrangeCommands();
    addEditCommands();
    const auto enableForce = [this] {
        const StateId state = document().selectedState();
        const Run& run = session_->run;
        force_->setEnabled(state != none && !document().structure().isHistory(state) && run.takesInput() &&
                           !run.isDone());
    };
    connect(&session.run, &Run::changed, this, enableForce);
    connect(&session.document, &Document::selectionChanged, this, enableForce);
    connect(&session.document, &Document::selectionChanged, this, &DrawingActions::enable);
    connect(&session.document, &Document::changed, this, &DrawingActions::enable);
    enableForce();
    enable();
}

void DrawingActions::addToContextMenu(QMenu& menu, QPointF point) const {
    Scene& scene = *scene_;
    if (document().selection().elements.empty()) {
        menu.addAction(tr("&Add state here"),
                       [&scene, point] { addState(scene, parentAt(scene.diagram(), point), point); });
        menu.addAction(tr("Add &note here"), [&scene, point] { addNote(scene, point); });
        menu.addAction(tr("&Paste here"), [&scene, point] { pasteClipboard(scene, point); });
        menu.addSeparator();
        menu.addAction(tr("&Tidy"), &scene, &Scene::tidy);
        menu.addAction(tr("&Fit"), &scene, &Scene::fit);
        return;
    }
    if (document().selectedState() != none) {
        menu.addAction(force_);
    }
    addAnalysisForSelection(menu, *session_);
    addBreakpointsForSelection(menu, *session_);
    const QMenu* lastMenu = nullptr;
    for (const auto& [action, own, applies] : conditional_) {
        if (action->isEnabled()) {
            if (std::exchange(lastMenu, own) != own) {
                menu.addSeparator();
            }
            menu.addAction(action);
        }
    }
}

QAction* DrawingActions::add(QMenu& menu, const QString& text, const QList<QKeySequence>& keys,
                             const std::function<void()>& run, Applies applies) {
    QAction* action = makeAction(this, text, keys, run);
    menu.addAction(action);
    if (applies) {
        conditional_.push_back({action, &menu, std::move(applies)});
    }
    return action;
}

QMenu& DrawingActions::addMenu(QMenu& menu, const QString& text, Applies applies) {
    QMenu* added = menu.addMenu(text);
    conditional_.push_back({added->menuAction(), &menu, std::move(applies)});
    return *added;
}

void DrawingActions::addEditCommands() {
    Scene& scene = *scene_;
    const auto anything = [](const Facts& facts) { return facts.count > 0; };
    const auto cut = [this] {
        if (copySelection(*scene_)) {
            deleteSelection(tr("Cut"));
        }
    };
    add(*edit_, tr("Cu&t"), {QKeySequence::Cut}, cut, anything);
    add(*edit_, tr("&Copy"), {QKeySequence::Copy}, [&scene] { copySelection(scene); }, anything);
    add(*edit_, tr("&Paste"), {QKeySequence::Paste}, [this] { pasteClipboard(*scene_, pointer_()); });
    add(*edit_, tr("Dup&licate"), {Qt::CTRL | Qt::Key_D}, [&scene] { duplicateSelection(scene); }, anything);
    add(
        *edit_, tr("&Delete"), {QKeySequence::Delete, Qt::Key_Backspace}, [this] { deleteSelection(tr("Delete")); },
        anything);
    add(*edit_, tr("Copy as &image"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [this] {
        QGuiApplication::clipboard()->setImage(
            imageOf(scene_->diagram(), areaOf(scene_->diagram(), selectedBoxes(*scene_))));
        emit document().noted(tr("Copied as an image"));
    });
    edit_->addSeparator();
    Document& document = this->document();
    add(*edit_, tr("Select &next"), {Qt::Key_BracketRight}, [&document] { selectNeighbour(document, 1); });
    add(*edit_, tr("Select pre&vious"), {Qt::Key_BracketLeft}, [&document] { selectNeighbour(document, -1); });
    add(*edit_, tr("Select the next state t&oo"), {Qt::Key_BraceRight}, [&document] { extendSelection(document); });
    add(*edit_, tr("Select &all"), {QKeySequence::SelectAll}, [&document] { selectAll(document); });
}

void DrawingActions::addNewThings() {
    Scene& scene = *scene_;
    const auto addInside = [this](StateKind kind) {
        const StateId parent = document().selectedState();
        addState(*scene_, parent, freePlace(*scene_, parent), Key::None, kind);
    };
    add(*chart_, tr("&Add state"), {Qt::Key_N}, [&scene] { addState(scene, none, freePlace(scene, none)); });
    add(*chart_, tr("Add &note"), {Qt::Key_T}, [&scene] { addNote(scene, freePlace(scene, none)); });
    fillOnOpening(*chart_->addMenu(tr("Add a transition from an&y state to")), [this](QMenu& menu) {
        addStateChoices(menu, document(), [this](StateId target) {
            connectStates(*scene_, document().chart().root().key, document().structure().keyOf(target));
        });
    });
    chart_->addSeparator();
    add(
        *chart_, tr("Add a state in&side"), {Qt::SHIFT | Qt::Key_N}, [addInside] { addInside(StateKind::Plain); },
        [](const Facts& facts) { return facts.state != nullptr && facts.state->canHoldStates(); });
    add(
        *chart_, tr("Add a &history inside"), {Qt::Key_H}, [addInside] { addInside(StateKind::ShallowHistory); },
        [](const Facts& facts) { return facts.state != nullptr && facts.state->holdsStates; });
    QMenu& connect = addMenu(*chart_, tr("&Connect to"),
                             [](const Facts& facts) { return facts.state != nullptr && facts.state->connects(); });
    fillOnOpening(connect, [this](QMenu& menu) { fillConnectMenu(menu); });
}

void DrawingActions::addChanges() {
    Document& document = this->document();
    const auto oneState = [](const Facts& facts) { return facts.state != nullptr; };
    const auto someBoxes = [](const Facts& facts) { return facts.boxes > 0; };
    add(
        *chart_, tr("&Rename, or edit the label"), {Qt::Key_F2},
        [this, &document] { emit scene_->wantsText(document.selectedKey(), false); },
        [](const Facts& facts) { return facts.count == 1; });
    fillShortOnOpening(addMenu(*chart_, tr("&Kind"), oneState),
                       [&document](QMenu& menu) { addKindChoices(menu, document); });
    add(
        *chart_, tr("Make &initial"), {Qt::Key_I},
        [&document] {
            document.edit(tr("Set initial state"),
                          [&](const Structure& now) { return model::setInitial(now, document.selectedState()); });
        },
        [](const Facts& facts) { return facts.state != nullptr && !facts.state->isInitial; });
    fillOnOpening(
        addMenu(*chart_, tr("&Verdict"), [&document](const Facts&) { return document.selectedPair().has_value(); }),
        [&document](QMenu& menu) { addVerdictChoices(menu, document, *document.selectedPair()); });
    QMenu& order = addMenu(*chart_, tr("&Priority"), [&document](const Facts& facts) {
        return facts.state != nullptr || document.selectedTransition() != none;
    });
    add(order, tr("&Earlier"), {Qt::ALT | Qt::Key_Up}, [this] { shiftSelection(-1); });
    add(order, tr("&Later"), {Qt::ALT | Qt::Key_Down}, [this] { shiftSelection(1); });

    add(*arrange_, tr("&Group"), {Qt::CTRL | Qt::Key_G}, [this] { groupSelection(*scene_); }, someBoxes);
    fillOnOpening(addMenu(*arrange_, tr("&Move into"), someBoxes), [this](QMenu& menu) { fillMoveMenu(menu); });
    const auto fold = [this] {
        const std::vector<Key> parents = facts().parents;
        setCollapsed(*scene_, parents, !scene_->diagram().node(parents.front())->isCollapsed);
    };
    add(*arrange_, tr("Collapse or &expand"), {Qt::Key_E}, fold,
        [](const Facts& facts) { return !facts.parents.empty(); });
    addColours(addMenu(*arrange_, tr("C&olour"), someBoxes));
}

void DrawingActions::addArrangeCommands() {
    Scene& scene = *scene_;
    const auto whenSeveral = [this](std::size_t least, const std::function<void()>& run) {
        return [this, least, run] {
            if (selectedBoxes(*scene_).size() >= least) {
                run();
            }
        };
    };
    QMenu& lineUp = addMenu(*arrange_, tr("&Align"), [](const Facts& facts) { return facts.boxes > 1; });
    for (const auto& [side, name] : {std::pair{Qt::AlignLeft, tr("&Left")},
                                     {Qt::AlignHCenter, tr("In a &column")},
                                     {Qt::AlignRight, tr("&Right")},
                                     {Qt::AlignTop, tr("&Top")},
                                     {Qt::AlignVCenter, tr("In a ro&w")},
                                     {Qt::AlignBottom, tr("&Bottom")}}) {
        add(lineUp, name, {}, whenSeveral(2, [&scene, side = side] { align(scene, side); }));
    }
    QMenu& spread = addMenu(*arrange_, tr("&Distribute"), [](const Facts& facts) { return facts.boxes > 2; });
    add(spread, tr("&Across"), {}, whenSeveral(3, [&scene] { distribute(scene, Qt::Horizontal); }));
    add(spread, tr("&Down"), {}, whenSeveral(3, [&scene] { distribute(scene, Qt::Vertical); }));
    add(
        *arrange_, tr("&Straighten"), {}, [&scene] { straighten(scene); },
        [](const Facts& facts) { return facts.hasRoutes; });
}

void DrawingActions::addColours(QMenu& menu) {
    const auto paint = [this](const QColor& colour) {
        std::vector<Key> boxes = document().selection().elements;
        std::erase_if(boxes, [this](Key key) { return document().structure().transitionOf(key) != none; });
        document().edit(tr("Change colour"), [&](const Structure& now) {
            return model::setLook(now.chart(), boxes, model::colourLook,
                                  colour.isValid() ? colour.name().toStdString() : "");
        });
    };
    add(menu, tr("&None"), {}, [paint] { paint({}); });
    for (const auto& [name, rgb] : {std::pair{tr("&Red"), 0xE5484DU},
                                    {tr("&Orange"), 0xF5901FU},
                                    {tr("&Yellow"), 0xEBC813U},
                                    {tr("&Green"), 0x30A46CU},
                                    {tr("&Teal"), 0x12A5B8U},
                                    {tr("&Violet"), 0x8E4EC6U},
                                    {tr("Gr&ey"), 0x8B8D98U}}) {
        add(menu, name, {}, [paint, rgb = rgb] { paint(QColor(rgb)); })->setIcon(swatchIcon(QColor(rgb)));
    }
    add(menu, tr("&Another…"), {}, [this, paint] {
        if (const QColor chosen = QColorDialog::getColor(Qt::white, edit_->parentWidget()); chosen.isValid()) {
            paint(chosen);
        }
    });
}

DrawingActions::Facts DrawingActions::facts() const {
    const Diagram& diagram = scene_->diagram();
    const StateId state = document().selectedState();
    Facts facts{.count = document().selection().elements.size(),
                .state = state != none ? &diagram.nodes[state] : nullptr};
    for (const Key key : document().selection().elements) {
        if (const BoxId box = diagram.boxes->boxOf(key); box != none) {
            ++facts.boxes;
            if (diagram.nodes[box].holdsStates) {
                facts.parents.push_back(key);
            }
        } else if (const Edge* edge = diagram.edge(key)) {
            facts.hasRoutes = facts.hasRoutes || edge->route != model::Route{};
        }
    }
    return facts;
}

void DrawingActions::fillConnectMenu(QMenu& menu) {
    const Key source = document().selectedKey();
    menu.addAction(tr("A &new state"), [this, source] {
        const StateId parent = document().structure().parentOf(source);
        addState(*scene_, parent, freePlace(*scene_, parent), source);
    });
    menu.addAction(tr("N&owhere: only run actions"), [this, source] { connectStates(*scene_, source, Key::None); });
    menu.addSeparator();
    addStateChoices(menu, document(), [this, source](StateId target) {
        connectStates(*scene_, source, document().structure().keyOf(target));
    });
}

void DrawingActions::fillMoveMenu(QMenu& menu) {
    const Structure& structure = document().structure();
    const std::vector<Key> moving = keysOf(scene_->diagram(), selectedBoxes(*scene_));
    const StateId parent = structure.parentOf(moving.front());
    menu.addAction(tr("The &top level"), [this] { moveInto(*scene_, none); })->setEnabled(parent != none);
    menu.addSeparator();
    addStateChoices(
        menu, document(), [this](StateId state) { moveInto(*scene_, state); },
        [&](StateId state) { return state != parent && model::canNest(structure, moving, state); });
}

void DrawingActions::shiftSelection(int step) {
    if (const Key selected = document().selectedKey(); selected != Key::None) {
        document().edit(tr("Change priority"), [&](const Structure& now) { return model::shift(now, selected, step); });
    }
}

void DrawingActions::deleteSelection(const QString& name) {
    document().edit(name, [this](const Structure& now) { return model::remove(now, document().selection().elements); });
}

void DrawingActions::enable() {
    const Facts known = facts();
    for (const auto& [action, menu, applies] : conditional_) {
        action->setEnabled(applies(known));
    }
}

} // namespace tickfsm::app
