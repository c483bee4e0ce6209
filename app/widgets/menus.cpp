#include "app/widgets/menus.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"

#include <QApplication>
#include <QInputDialog>
#include <QMenu>

namespace tickfsm::app {

void addStateChoices(QMenu& menu, const Document& document, const std::function<void(StateId)>& choose,
                     const std::function<bool(StateId)>& offer) {
    constexpr qsizetype mostInMenu = 30;
    QList<StateId> states;
    QStringList names;
    for (StateId state = 0; state < document.structure().states().size(); ++state) {
        if (!offer || offer(state)) {
            states << state;
            names << oneLine(document.structure().nameOf(state));
        }
    }
    if (states.empty()) {
        menu.addAction(QObject::tr("No other state"))->setEnabled(false);
    } else if (states.size() <= mostInMenu) {
        for (qsizetype index = 0; index < states.size(); ++index) {
            menu.addAction(buttonText(names[index]), [choose, state = states[index]] { choose(state); });
        }
    } else {
        menu.addAction(QObject::tr("Choose a state…"), [=] {
            QInputDialog dialog(QApplication::activeWindow());
            dialog.setLabelText(QObject::tr("Type the start of a name to find it:"));
            dialog.setComboBoxItems(names);
            dialog.setOption(QInputDialog::UseListViewForComboBoxItems);
            if (dialog.exec() == QDialog::Accepted) {
                choose(states[dialog.comboBoxItems().indexOf(dialog.textValue())]);
            }
        });
    }
}

void addVerdictChoices(QMenu& menu, Document& document, model::StatePair pair) {
    const auto decide = [&document, pair](Verdict verdict, StateId target) {
        document.edit(QObject::tr("Set verdict"), [&](const model::Structure& structure) {
            return model::setVerdict(structure, pair, verdict, target);
        });
    };
    menu.addAction(buttonText(describePair(document.structure(), pair)))->setEnabled(false);
    menu.addAction(iconOf(Mark::Accept), QObject::tr("&Accept"), [decide] { decide(Verdict::Accept, none); });
    menu.addAction(iconOf(Mark::Reject), QObject::tr("&Reject"), [decide] { decide(Verdict::Reject, none); });
    addStateChoices(
        *menu.addMenu(iconOf(Mark::Redirect), QObject::tr("Re&direct to")), document,
        [decide](StateId target) { decide(Verdict::Redirect, target); },
        [&](StateId target) {
            return target != pair.from && target != pair.to && !document.structure().isHistory(target);
        });
    if (!model::ownRules(document.structure().table(), pair).empty()) {
        menu.addSeparator();
        menu.addAction(QObject::tr("Re&move its rule"), [&document, pair] {
            document.edit(QObject::tr("Remove rule"),
                          [pair](const model::Structure& structure) { return model::clearRules(structure, pair); });
        });
    }
}

QString describePair(const model::Structure& structure, model::StatePair pair) {
    return oneLine(structure.nameOf(pair.from) + " → " + structure.nameOf(pair.to));
}

} // namespace tickfsm::app
