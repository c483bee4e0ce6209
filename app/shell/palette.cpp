#include "app/shell/palette.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/inputs_panel.hpp"
#include "app/widgets/finder.hpp"

#include <QMainWindow>
#include <QMenuBar>

namespace tickfsm::app {
namespace {

using Choices = std::vector<Finder::Choice>;

/// `path` names the submenus on the way. One that is filled only as it opens is opened, unless it is short.
void addCommands(Choices& choices, QMainWindow& window, const QMenu& menu, const QString& path) {
    for (QAction* action : menu.actions()) {
        const QString name = path + action->iconText();
        QMenu* submenu = action->menu();
        if (action->isSeparator() || !action->isEnabled()) {
            continue;
        }
        if (submenu == nullptr) {
            const QString text =
                action->text().contains(action->iconText()) ? QString(action->text()).remove('&') : action->iconText();
            choices.push_back(
                {path + text, action->shortcut().toString(QKeySequence::NativeText), [action = QPointer(action)] {
                     if (action != nullptr) {
                         action->trigger();
                     }
                 }});
        } else if (submenu->property("isShort").toBool()) {
            emit submenu->aboutToShow();
            addCommands(choices, window, *submenu, name + ": ");
        } else if (submenu->property("fillsOnOpening").toBool()) {
            choices.push_back({name + "…", {}, [&window, submenu] {
                                   submenu->popup(window.mapToGlobal(QPoint((window.width() / 2) - 100, 110)));
                                   submenu->setActiveAction(submenu->actions().value(0));
                               }});
        } else {
            addCommands(choices, window, *submenu, name + ": ");
        }
    }
}

} // namespace

void openPalette(QMainWindow& window, Document& document, InputsPanel& inputs) {
    Choices choices;
    const model::Structure& structure = document.structure();
    for (const model::State& state : structure.states()) {
        choices.push_back({oneLine(state.name),
                           state.parent != none
                               ? QObject::tr("state in %1").arg(oneLine(structure.nameOf(state.parent)))
                               : QObject::tr("state"),
                           [&document, key = state.element->key] { document.seek(key); }});
    }
    for (const QAction* top : window.menuBar()->actions()) {
        addCommands(choices, window, *top->menu(), {});
    }
    std::ranges::move(inputs.sendings(), std::back_inserter(choices));
    Finder::open(window, QObject::tr("Type part of a state's name, an event's, or a command"), std::move(choices));
}

} // namespace tickfsm::app
