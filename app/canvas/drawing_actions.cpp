#include "app/canvas/drawing_actions.hpp"

#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/menus.hpp"
#include "core/model/edits.hpp"

namespace tickfsm::app {

DrawingActions::DrawingActions(Session& session, Scene& scene, QWidget* canvas)
    : session_(&session), scene_(&scene), connectTo_(new QMenu(tr("&Connect to"), canvas)),
      verdict_(new QMenu(tr("&Verdict"), canvas)) {
    Document& document = session.document;
    addState_ = makeAction(this, tr("&Add state"), {Qt::Key_N}, [&scene] { scene.addState(scene.freePlace()); });
    rename_ = makeAction(this, tr("&Rename"), {Qt::Key_F2},
                         [this, &document] { emit renameRequested(document.selection().elements.front()); });
    makeInitial_ = makeAction(this, tr("Make &initial"), {Qt::Key_I}, [&document] {
        document.edit(tr("Set initial state"), [&](const model::Structure& structure) {
            return model::setInitial(structure, document.selectedState());
        });
    });
    force_ = makeAction(this, tr("&Force the machine here"), {Qt::Key_G},
                        [&session] { session.run.force(session.document.selection().elements.front()); });
    remove_ = makeAction(this, tr("&Delete"), {QKeySequence::Delete, Qt::Key_Backspace}, [&document] {
        document.edit(tr("Delete"), [&](const model::Structure& structure) {
            return model::remove(structure, document.selection().elements);
        });
    });
    next_ = makeAction(this, tr("Select &next"), {Qt::Key_BracketRight}, [this] { selectNeighbour(1); });
    previous_ = makeAction(this, tr("Select &previous"), {Qt::Key_BracketLeft}, [this] { selectNeighbour(-1); });
    selectAll_ = makeAction(this, tr("Select a&ll"), {QKeySequence::SelectAll}, [this] { selectAll(); });

    fillOnOpening(*connectTo_, [this](QMenu& menu) { fillConnectMenu(menu); });
    fillOnOpening(*verdict_, [&document](QMenu& menu) {
        if (const std::optional<model::StatePair> pair = document.selectedPair()) {
            addVerdictChoices(menu, document, *pair);
        }
    });
    connect(&document, &Document::selectionChanged, this, &DrawingActions::enable);
    connect(&session.run, &Run::changed, this, &DrawingActions::enable);
    connect(&document, &Document::changed, this, &DrawingActions::enable);
    enable();
}

void DrawingActions::addToMenuBar(QMenu& chartMenu) const {
    chartMenu.addActions({addState_, connectTo_->menuAction(), rename_, makeInitial_, verdict_->menuAction(), remove_});
    chartMenu.addSeparator();
    chartMenu.addActions({next_, previous_, selectAll_});
}

void DrawingActions::addToContextMenu(QMenu& menu, QPointF point) const {
    if (session_->document.selection().elements.empty()) {
        menu.addAction(tr("&Add state here"), [this, point] { scene_->addState(point); });
        menu.addAction(tr("&Fit"), [this] { scene_->fit(); });
        return;
    }
    if (session_->document.selectedState() != none) {
        menu.addAction(force_);
        menu.addSeparator();
    }
    for (QAction* action : {rename_, connectTo_->menuAction(), makeInitial_, verdict_->menuAction(), remove_}) {
        if (action->isEnabled()) {
            menu.addAction(action);
        }
    }
}

void DrawingActions::fillConnectMenu(QMenu& menu) {
    const Document& document = session_->document;
    const Key source = document.selection().elements.front();
    menu.addAction(tr("A &new state"), [this, source] { scene_->addState(scene_->freePlace(), source); });
    menu.addSeparator();
    addStateChoices(menu, document, [this, &document, source](StateId target) {
        scene_->connectStates(source, document.structure().keyOf(target));
    });
}

/// Each state, and after it its transitions.
void DrawingActions::selectNeighbour(int step) {
    Document& document = session_->document;
    const model::Structure& structure = document.structure();
    std::vector<std::pair<StateId, Key>> order;
    order.reserve(structure.states().size() + structure.transitions().size());
    for (StateId state = 0; state < structure.states().size(); ++state) {
        order.emplace_back(state, structure.keyOf(state));
    }
    for (const model::Transition& transition : structure.transitions()) {
        order.emplace_back(transition.source, transition.element->key);
    }
    if (order.empty()) {
        return;
    }
    std::ranges::stable_sort(order, {}, &std::pair<StateId, Key>::first);
    const std::vector<Key>& selected = document.selection().elements;
    const auto current =
        std::ranges::find(order, selected.empty() ? Key::None : selected.back(), &std::pair<StateId, Key>::second);
    const auto next =
        current == order.end() ? 0 : (current - order.begin() + step + std::ssize(order)) % std::ssize(order);
    document.select(order[static_cast<std::size_t>(next)].second);
}

void DrawingActions::selectAll() {
    Selection all;
    for (const Node& node : scene_->diagram().nodes) {
        if (node.isState()) {
            all.elements.push_back(node.key);
        }
    }
    session_->document.select(all);
}

void DrawingActions::enable() {
    const Document& document = session_->document;
    const StateId state = document.selectedState();
    const Node* node = state != none ? scene_->diagram().node(document.structure().keyOf(state)) : nullptr;
    rename_->setEnabled(document.selection().elements.size() == 1);
    rename_->setText(document.selectedTransition() != none ? tr("Edit &label") : tr("&Rename"));
    makeInitial_->setEnabled(node != nullptr && !node->isInitial);
    force_->setEnabled(state != none && !document.structure().isHistory(state) && session_->run.takesInput() &&
                       !session_->run.isDone());
    remove_->setEnabled(!document.selection().elements.empty());
    connectTo_->menuAction()->setEnabled(node != nullptr && node->connects());
    verdict_->menuAction()->setEnabled(document.selectedPair().has_value());
}

} // namespace tickfsm::app
