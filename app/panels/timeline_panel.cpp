#include "app/panels/timeline_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/timeline.hpp"
#include "app/widgets/controls.hpp"

#include <QMenu>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

void addPlotChoices(QMenu& menu, Session& session) {
    const ProgramPtr& program = session.run.program();
    for (const std::string& name : program ? program->symbols.variableNames.names() : std::vector<std::string>{}) {
        const std::string watch =
            program->symbols.variables[program->symbols.variableNames.find(name)].isQuery ? name + "()" : name;
        QAction* action = menu.addAction(buttonText(oneLine(watch)), [&session, watch] {
            std::vector<std::string> watches = session.breakpoints.watches();
            if (std::erase(watches, watch) == 0) {
                watches.push_back(watch);
            }
            session.breakpoints.setWatches(std::move(watches));
        });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(session.breakpoints.watches(), watch) > 0);
    }
    if (menu.isEmpty()) {
        menu.addAction(QObject::tr("The chart has no variables"))->setEnabled(false);
    }
}

} // namespace

TimelinePanel::TimelinePanel(Session& session) {
    auto* timeline = new Timeline(session);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(timeline);
    setBesideTitle(*this,
                   sideBySide({menuButton(tr("Plot"), [&session](QMenu& menu) { addPlotChoices(menu, session); }),
                               signButton("−", tr("Show more of the run"), [timeline] { timeline->zoom(2); }),
                               signButton("+", tr("Show less of the run"), [timeline] { timeline->zoom(0.5); })}));
}

} // namespace tickfsm::app
