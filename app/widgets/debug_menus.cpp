#include "app/widgets/debug_menus.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/menus.hpp"
#include "app/widgets/theme.hpp"

#include <QApplication>
#include <QDialog>
#include <QMenu>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

using Kind = Breakpoint::Kind;
using Use = std::function<void(const Breakpoint&)>;

void addStates(QMenu& menu, const QString& text, Kind kind, const Document& document, const Use& use) {
    fillOnOpening(*menu.addMenu(text), [&document, kind, use](QMenu& states) {
        addStateChoices(
            states, document, [&document, kind, use](StateId state) { use({kind, document.structure().keyOf(state)}); },
            [&document](StateId state) { return !document.structure().isHistory(state); });
    });
}

void askForCondition(const Session& session, const Use& use) {
    auto* dialog = new QDialog(QApplication::activeWindow());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Stop once this holds"));
    auto* field = new Field(QObject::tr("Condition"), [&session, use](const std::string& text) {
        return sim::Watch::compile(*session.run.program(), text).map([&](const sim::Watch&) {
            use({.condition = text});
        });
    });
    field->setFont(codeFont(12));
    field->setPlaceholderText("energy < 10 && In('Idle')");
    QObject::connect(field, &Field::finished, dialog, &QWidget::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(
        plainLabel(QObject::tr("Type a condition, as in a guard, and press Enter. Escape gives up."), "muted"));
    layout->addSpacing(36); // A mistake is shown above the field.
    layout->addWidget(field);
    dialog->setMinimumWidth(420);
    dialog->open();
}

void addChoices(QMenu& menu, Session& session, const Use& use) {
    const ProgramPtr& program = session.document.program();
    if (!program) {
        menu.addAction(QObject::tr("The chart cannot run yet"))->setEnabled(false);
        return;
    }
    addStates(menu, QObject::tr("&Entering"), Kind::Enter, session.document, use);
    addStates(menu, QObject::tr("&Leaving"), Kind::Leave, session.document, use);
    if (session.document.selectedTransition() != none) {
        menu.addAction(QObject::tr("The selected &transition"),
                       [use, key = session.document.selectedKey()] { use({Kind::Transition, key}); });
    }
    for (const auto& [text, verdict] : {std::pair{QObject::tr("A &reject"), Verdict::Reject},
                                        {QObject::tr("A re&direct"), Verdict::Redirect},
                                        {QObject::tr("An &accept"), Verdict::Accept}}) {
        menu.addAction(text, [use, verdict = verdict] { use({.kind = Kind::Verdict, .verdict = verdict}); });
    }
    QMenu* changes = menu.addMenu(QObject::tr("A c&hange of"));
    for (std::size_t variable = 0; variable < program->symbols.variables.size(); ++variable) {
        if (const Key key = program->symbols.variables[variable].declaration; key != Key::None) {
            changes->addAction(buttonText(oneLine(program->symbols.variableNames.names()[variable])),
                               [use, key] { use({Kind::Change, key}); });
        }
    }
    changes->setEnabled(!changes->isEmpty());
    menu.addAction(QObject::tr("A &condition…"), [&session, use] { askForCondition(session, use); });
}

/// A history is never entered, and its default never selected.
bool hasWayTo(const Document& document) {
    const TransitionId transition = document.selectedTransition();
    const StateId state =
        transition != none ? document.structure().transitions()[transition].source : document.selectedState();
    return (transition != none || state != none) && !document.structure().isHistory(state);
}

} // namespace

void showWayToSelection(Session& session) {
    hasWayTo(session.document)
        ? session.checking.showWayTo(session.document.selectedKey())
        : emit session.document.noted(QObject::tr("Select the state or the transition to get to."));
}

void addAnalysisForSelection(QMenu& menu, Session& session) {
    if (!hasWayTo(session.document)) {
        return;
    }
    menu.addAction(QObject::tr("How do I get here?\tW"), [&session] { showWayToSelection(session); });
    for (const analysis::Finding& finding : session.checking.findings()) {
        if (finding.element == session.document.selectedKey() && finding.fix) {
            // The chart may be reloaded while the menu is open.
            menu.addAction(iconOf(Mark::Warning), buttonText(oneLine(finding.fix->name)),
                           [&session, finding, then = session.checking.program()] {
                               if (then == session.checking.program()) {
                                   session.checking.fix(finding);
                               }
                           });
        }
    }
}

void toggleBreakpoint(Session& session) {
    const Document& document = session.document;
    if (document.selectedTransition() != none) {
        session.breakpoints.toggle(Kind::Transition, document.selectedKey());
    } else if (document.selectedState() != none && !document.structure().isHistory(document.selectedState())) {
        session.breakpoints.toggle(Kind::Enter, document.selectedKey());
    } else {
        emit session.document.noted(QObject::tr("Select one state or transition to break on."));
    }
}

void addBreakpointsForSelection(QMenu& menu, Session& session) {
    const Document& document = session.document;
    const auto add = [&](const QString& text, Kind kind) {
        const Key key = document.selectedKey();
        QAction* action = menu.addAction(text, [&session, kind, key] { session.breakpoints.toggle(kind, key); });
        action->setCheckable(true);
        action->setChecked(session.breakpoints.has(kind, key));
    };
    if (document.selectedTransition() != none) {
        add(QObject::tr("Break on it"), Kind::Transition);
    } else if (const StateId state = document.selectedState();
               state != none && !document.structure().isHistory(state)) {
        menu.addAction(QObject::tr("Run until it is entered"), [&session, key = document.structure().keyOf(state)] {
            session.transport.runUntil({Kind::Enter, key});
        });
        add(QObject::tr("Break on entering"), Kind::Enter);
        add(QObject::tr("Break on leaving"), Kind::Leave);
    }
}

void addBreakpointChoices(QMenu& menu, Session& session) {
    addChoices(menu, session, [&session](const Breakpoint& breakpoint) { session.breakpoints.add(breakpoint); });
}

void addGoalChoices(QMenu& menu, Session& session) {
    addChoices(menu, session, [&session](const Breakpoint& goal) { session.transport.runUntil(goal); });
}

} // namespace tickfsm::app
