#include "app/widgets/menus.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/finder.hpp"
#include "app/widgets/marks.hpp"

#include <QMenu>

namespace tickfsm::app {
namespace {

/// A menu is a window of its own, so `window()` would stop there.
QWidget* windowOf(QWidget& menu) {
    QWidget* window = &menu;
    while (window->parentWidget() != nullptr) {
        window = window->parentWidget();
    }
    return window;
}

} // namespace

void addStateChoices(QMenu& menu, const Document& document, const std::function<void(StateId)>& choose,
                     const std::function<bool(StateId)>& offer) {
    constexpr std::size_t mostInMenu = 30;
    // The chart may be reloaded while the menu is open, so each choice goes by its key.
    std::vector<Finder::Choice> choices;
    for (StateId state = 0; state < document.structure().states().size(); ++state) {
        if (!offer || offer(state)) {
            choices.push_back({oneLine(document.structure().nameOf(state)),
                               {},
                               [&document, choose, key = document.structure().keyOf(state)] {
                                   if (const StateId now = document.structure().stateOf(key); now != none) {
                                       choose(now);
                                   }
                               }});
        }
    }
    if (choices.empty()) {
        menu.addAction(QObject::tr("No other state"))->setEnabled(false);
    } else if (choices.size() <= mostInMenu) {
        for (const Finder::Choice& choice : choices) {
            menu.addAction(buttonText(choice.name), choice.choose);
        }
    } else {
        menu.addAction(QObject::tr("Choose a state…"), [choices, window = windowOf(menu)] {
            Finder::open(*window, QObject::tr("Type part of a state's name"), choices);
        });
    }
}

void addVerdictChoices(QMenu& menu, const Document& document, const std::function<void(Verdict, StateId)>& decide,
                       const std::function<bool(StateId)>& offer) {
    menu.addAction(iconOf(Mark::Accept), QObject::tr("&Accept"), [decide] { decide(Verdict::Accept, none); });
    menu.addAction(iconOf(Mark::Reject), QObject::tr("&Reject"), [decide] { decide(Verdict::Reject, none); });
    addStateChoices(
        *menu.addMenu(iconOf(Mark::Redirect), QObject::tr("Re&direct to")), document,
        [decide](StateId target) { decide(Verdict::Redirect, target); },
        [&](StateId target) { return !document.structure().isHistory(target) && offer(target); });
}

void addVerdictChoices(QMenu& menu, Document& document, model::StatePair pair) {
    const auto edit = [&document, from = document.structure().keyOf(pair.from),
                       to = document.structure().keyOf(pair.to)](const QString& name, const auto& change) {
        document.edit(name, [&](const model::Structure& now) {
            return now.has(from) && now.has(to) ? change(now, model::StatePair{now.stateOf(from), now.stateOf(to)})
                                                : now.chart();
        });
    };
    const auto decide = [edit](Verdict verdict, StateId target) {
        edit(QObject::tr("Set verdict"), [&](const model::Structure& now, model::StatePair cell) {
            return model::setVerdict(now, cell, verdict, target);
        });
    };
    menu.addAction(buttonText(describePair(document.structure(), pair)))->setEnabled(false);
    addVerdictChoices(menu, document, decide,
                      [pair](StateId target) { return target != pair.from && target != pair.to; });
    if (!model::ownRules(document.structure().table(), pair).empty()) {
        menu.addSeparator();
        menu.addAction(QObject::tr("Re&move its rule"),
                       [edit] { edit(QObject::tr("Remove rule"), model::clearRules); });
    }
}

QString describeKind(model::StateKind kind) {
    const std::array names{QObject::tr("Plain"), QObject::tr("Parallel"), QObject::tr("Final"), QObject::tr("History"),
                           QObject::tr("Deep history")};
    return names.at(static_cast<std::size_t>(kind));
}

void addKindChoices(QMenu& menu, Document& document) {
    using enum model::StateKind;
    for (const model::StateKind kind : {Plain, Parallel, Final, ShallowHistory, DeepHistory}) {
        QAction* action = menu.addAction(describeKind(kind), [&document, kind] {
            document.edit(QObject::tr("Change kind"), [&](const model::Structure& now) {
                return document.selectedState() != none ? model::setKind(now, document.selectedState(), kind)
                                                        : now.chart();
            });
        });
        action->setCheckable(true);
        action->setChecked(kind == model::kindOf(document.structure(), document.selectedState()));
    }
}

QString describePair(const model::Structure& structure, model::StatePair pair) {
    return oneLine(structure.nameOf(pair.from) + " → " + structure.nameOf(pair.to));
}

} // namespace tickfsm::app
