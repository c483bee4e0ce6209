#include "app/shell/docks.hpp"

#include "app/panels/decisions_panel.hpp"
#include "app/panels/delegate_panel.hpp"
#include "app/panels/inputs_panel.hpp"
#include "app/panels/inspector.hpp"
#include "app/panels/outline_panel.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/problems_panel.hpp"
#include "app/panels/stage.hpp"
#include "app/widgets/controls.hpp"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenu>

namespace tickfsm::app {

Docks::Docks(Session& session, QMainWindow& window)
    : QObject(&window), document_(&session.document), window_(&window),
      outline_(add("outline", tr("Outline"), new OutlinePanel(session))),
      inputs_(add("inputs", tr("Inputs"), scrolling(new InputsPanel(session)))),
      inspector_(add("inspector", tr("Inspector"), scrolling(new Inspector(session)))),
      stage_(add("stage", tr("Stage"), new Stage(session))),
      decisions_(add("decisions", tr("Decisions"), new DecisionsPanel(session))),
      problems_(add("problems", tr("Problems"), new ProblemsPanel(session.document))) {
    auto* delegate = new DelegatePanel(session);
    delegate_ = add("delegate", tr("Delegate"), delegate, delegate->defaultChoice());
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    connect(document_, &Document::changed, this, &Docks::showProblemsIfAny);
    arrange();
}

void Docks::arrange() {
    const auto put = [this](Qt::DockWidgetArea area, const QList<QDockWidget*>& docks) {
        for (QDockWidget* dock : docks) {
            window_->addDockWidget(area, dock);
            dock->show();
        }
    };
    put(Qt::LeftDockWidgetArea, {outline_, inputs_, inspector_});
    put(Qt::RightDockWidgetArea, {stage_, delegate_});
    put(Qt::BottomDockWidgetArea, {decisions_, problems_});
    const int height = window_->height() - 100;
    window_->resizeDocks({outline_, stage_}, {236, 330}, Qt::Horizontal);
    window_->resizeDocks({outline_, inputs_, inspector_}, {height * 27 / 100, height * 38 / 100, height * 35 / 100},
                         Qt::Vertical);
    window_->resizeDocks({stage_, delegate_}, {height * 38 / 100, height * 62 / 100}, Qt::Vertical);
    window_->resizeDocks({decisions_}, {190}, Qt::Vertical);
    showProblemsIfAny();
}

void Docks::showProblemsIfAny() {
    // An empty chart has only the problem that it is empty, which the canvas says better.
    const bool hasProblems = !document_->problems().empty() && !document_->structure().states().empty();
    if (hasProblems && problems_->isHidden()) {
        problems_->show();
        const int width = std::max(window_->centralWidget()->width(), window_->width() / 2);
        window_->resizeDocks({decisions_, problems_}, {width / 2, width / 2}, Qt::Horizontal);
    }
    problems_->setVisible(hasProblems);
}

void Docks::addTo(QMenu& menu) {
    for (const QDockWidget* dock : {outline_, inputs_, inspector_, stage_, delegate_, decisions_}) {
        menu.addAction(dock->toggleViewAction());
    }
    menu.addAction(tr("Reset the panels"), this, &Docks::arrange);
}

QDockWidget* Docks::add(const char* name, const QString& title, QWidget* panel, QWidget* besideTitle) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(12, 4, 6, 0);
    QLabel* label = plainLabel(title, "title");
    label->setFixedHeight(28);
    layout->addWidget(label, 1);
    if (besideTitle != nullptr) {
        layout->addWidget(besideTitle);
    }
    auto* dock = new QDockWidget(title, window_);
    dock->setObjectName(name);
    dock->setTitleBarWidget(bar);
    dock->setWidget(panel);
    // A floating panel would be a window of its own, where Space does not tick.
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    return dock;
}

} // namespace tickfsm::app
