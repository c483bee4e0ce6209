#include "app/shell/docks.hpp"

#include "app/panels/code_panel.hpp"
#include "app/panels/decisions_panel.hpp"
#include "app/panels/delegate_panel.hpp"
#include "app/panels/errors_panel.hpp"
#include "app/panels/inputs_panel.hpp"
#include "app/panels/inspector.hpp"
#include "app/panels/names_panel.hpp"
#include "app/panels/outline_panel.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/problems_panel.hpp"
#include "app/panels/stage.hpp"
#include "app/panels/statistics_panel.hpp"
#include "app/panels/tests_panel.hpp"
#include "app/panels/timeline_panel.hpp"
#include "app/panels/transitions_panel.hpp"
#include "app/panels/watch_panel.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/field.hpp"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>

namespace tickfsm::app {
namespace {

constexpr const char* viewSetting = "window/view";
constexpr int bottomHeight = 190;

template <class Panel>
QWidget* make(Session& session) {
    return new Panel(session);
}

/// A tab of the bottom dock.
struct View {
    const char* name;
    const char* shortcut;
    QWidget* (*makePanel)(Session&);
};

constexpr std::array views{View{QT_TR_NOOP("Decisions"), "Ctrl+6", &make<DecisionsPanel>},
                           View{QT_TR_NOOP("Timeline"), "Ctrl+Shift+T", &make<TimelinePanel>},
                           View{QT_TR_NOOP("Watch"), "Ctrl+Shift+W", &make<WatchPanel>},
                           View{QT_TR_NOOP("Tests"), "Ctrl+Shift+R", &make<TestsPanel>},
                           View{QT_TR_NOOP("Transitions"), "Ctrl+7", &make<TransitionsPanel>},
                           View{QT_TR_NOOP("Names"), "Ctrl+8", &make<NamesPanel>},
                           View{QT_TR_NOOP("C++"), "Ctrl+9", &make<CodePanel>},
                           View{QT_TR_NOOP("Problems"), "Ctrl+Shift+P", &make<ProblemsPanel>},
                           View{QT_TR_NOOP("Statistics"), "Ctrl+Shift+I", &make<StatisticsPanel>}};
constexpr auto problemsView =
    static_cast<int>(std::ranges::find(views, std::string_view("Problems"), &View::name) - views.begin());
static_assert(problemsView < std::ssize(views));

QTabBar* makeViewTabs() {
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(Docks::tr("Bottom panel"));
    tabs->setObjectName("views");
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    tabs->setFocusPolicy(Qt::NoFocus);
    for (const View& view : views) {
        tabs->addTab(Docks::tr(view.name));
    }
    tabs->setCurrentIndex(QSettings().value(viewSetting).toInt());
    return tabs;
}

/// Shows the dock, and gives the keyboard to the first thing in it that takes it.
void goTo(QDockWidget& dock) {
    dock.show();
    for (QWidget* each : QList{dock.widget()} + dock.widget()->findChildren<QWidget*>()) {
        if (each->isVisible() && each->isEnabled() && (each->focusPolicy() & Qt::TabFocus) != 0) {
            each->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

} // namespace

Docks::Docks(QMainWindow& window)
    : QObject(&window), window_(&window), views_(makeViewTabs()), outline_(add("outline", tr("Outline"))),
      inputs_(add("inputs", tr("Inputs"))), inspector_(add("inspector", tr("Inspector"))),
      stage_(add("stage", tr("Stage"))), delegate_(add("delegate", tr("Delegate"))),
      bottom_(add("decisions", tr("Bottom panel"), views_)), errors_(add("errors", tr("Errors"))) {
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    connect(views_, &QTabBar::currentChanged, this, [this](int view) {
        QSettings().setValue(viewSetting, view);
        Field::commitFocused();
        showView();
    });
}

void Docks::turnTo(Session& session) {
    session_ = &session;
    fill(*outline_, new OutlinePanel(session));
    inputsPanel_ = new InputsPanel(session);
    fill(*inputs_, scrolling(inputsPanel_));
    fill(*inspector_, scrolling(new Inspector(session)));
    fill(*stage_, new Stage(session));
    fill(*delegate_, new DelegatePanel(session));
    fill(*errors_, new ErrorsPanel(session.document));
    showView();
    following_ = std::make_unique<QObject>();
    connect(&session.document, &Document::compiled, following_.get(), [this] { showErrorsIfAny(); });
    connect(&session.checking, &Checking::changed, following_.get(), [this] { countProblems(); });
    countProblems();
    showErrorsIfAny();
}

void Docks::arrange() {
    const auto put = [this](Qt::DockWidgetArea area, const QList<QDockWidget*>& docks) {
        for (QDockWidget* dock : docks) {
            window_->addDockWidget(area, dock);
            dock->show();
        }
    };
    put(Qt::LeftDockWidgetArea, {outline_, inputs_, inspector_});
    put(Qt::RightDockWidgetArea, {stage_, delegate_, errors_});
    put(Qt::BottomDockWidgetArea, {bottom_});
    errors_->hide();
    const int height = window_->height() - 100;
    window_->resizeDocks({outline_, stage_}, {252, 330}, Qt::Horizontal);
    window_->resizeDocks({outline_, inputs_, inspector_}, {height * 27 / 100, height * 28 / 100, height * 45 / 100},
                         Qt::Vertical);
    window_->resizeDocks({stage_, delegate_}, {height * 32 / 100, height * 68 / 100}, Qt::Vertical);
    window_->resizeDocks({bottom_}, {bottomHeight}, Qt::Vertical);
    showErrorsIfAny();
}

void Docks::showErrorsIfAny() {
    // An empty chart has only the problem that it is empty, which the canvas says better.
    const Document& document = session_->document;
    const bool hasErrors = !document.problems().empty() && !document.structure().states().empty();
    if (hasErrors != errors_->isHidden()) {
        return;
    }
    // Its room comes from the delegate table and goes back there, so that a slip leaves the panels as they were.
    const int stage = stage_->height();
    const int room = hasErrors ? -bottomHeight : errors_->height();
    const int delegate = delegate_->height() + room + (hasErrors ? -1 : 1); // With the line between them.
    errors_->setVisible(hasErrors);
    if (hasErrors) {
        window_->resizeDocks({errors_}, {bottomHeight}, Qt::Vertical);
    }
    if (stage_->isVisible() && delegate_->isVisible() && stage_->x() == delegate_->x() &&
        window_->dockWidgetArea(errors_) == window_->dockWidgetArea(delegate_)) {
        window_->resizeDocks({stage_, delegate_}, {stage, std::max(delegate, 1)}, Qt::Vertical);
    }
}

void Docks::showProblems() {
    views_->setCurrentIndex(problemsView);
    bottom_->show();
}

void Docks::countProblems() {
    const std::size_t count = session_->checking.count();
    const QString name = tr(views[problemsView].name);
    views_->setTabText(problemsView,
                       count == 0 ? name : QString("%1 %2").arg(name, count < 100 ? QString::number(count) : "99+"));
}

void Docks::addTo(QMenu& menu) {
    QMenu* go = menu.addMenu(tr("&Go to"));
    const auto addGoing = [this, go](const QString& name, const auto& run) {
        go->addAction(makeAction(this, name, {QKeySequence(QString("Ctrl+%1").arg(go->actions().size() + 1))}, run));
    };
    addGoing(tr("Canvas"),
             [this] { qobject_cast<QTabWidget*>(window_->centralWidget())->currentWidget()->setFocus(); });
    for (QDockWidget* dock : {outline_, inputs_, inspector_, delegate_}) {
        addGoing(dock->windowTitle(), [dock] { goTo(*dock); });
    }
    for (int view = 0; view < views_->count(); ++view) {
        const QKeySequence keys(views.at(static_cast<std::size_t>(view)).shortcut);
        go->addAction(makeAction(this, views_->tabText(view), {keys}, [this, view] {
            views_->setCurrentIndex(view);
            goTo(*bottom_);
        }));
    }
    QMenu* shown = menu.addMenu(tr("&Panels"));
    for (const QDockWidget* dock : {outline_, inputs_, inspector_, stage_, delegate_, bottom_}) {
        shown->addAction(dock->toggleViewAction());
    }
    shown->addSeparator();
    shown->addAction(tr("Reset the panels"), this, &Docks::arrange);
}

QDockWidget* Docks::add(const char* name, const QString& title, QWidget* heading) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(12, 4, 12, 2);
    heading = heading != nullptr ? heading : plainLabel(title, "title");
    heading->setFixedHeight(28);
    layout->addWidget(heading);
    layout->addStretch();
    auto* dock = new QDockWidget(title, window_);
    dock->setObjectName(name);
    dock->setTitleBarWidget(bar);
    // A floating panel would be a window of its own, where Space does not tick.
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    return dock;
}

void Docks::fill(QDockWidget& dock, QWidget* panel) {
    delete besideTitle(*dock.titleBarWidget());
    delete dock.widget();
    if (QWidget* control = besideTitle(*panel)) {
        dock.titleBarWidget()->layout()->addWidget(control);
        control->show();
    }
    dock.setWidget(panel);
    panel->show();
}

void Docks::showView() {
    fill(*bottom_, views.at(static_cast<std::size_t>(views_->currentIndex())).makePanel(*session_));
}

} // namespace tickfsm::app
