#include "app/shell/main_window.hpp"

#include "app/canvas/canvas.hpp"
#include "app/shell/docks.hpp"
#include "app/shell/guide.hpp"
#include "app/shell/manual.hpp"
#include "app/shell/palette.hpp"
#include "app/shell/status_bar.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/theme.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace tickfsm::app {
namespace {

constexpr const char* geometrySetting = "window/geometry";
constexpr const char* panelsSetting = "window/panels";
constexpr const char* themeSetting = "theme";
constexpr const char* animatedSetting = "animated";

ThemeChoice savedTheme() {
    return static_cast<ThemeChoice>(std::clamp(QSettings().value(themeSetting).toInt(), 0, 2));
}

void addSpring(QToolBar& bar) {
    auto* spring = new QWidget;
    spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(spring);
}

} // namespace

MainWindow::MainWindow(Clock& clock) : tabs_(new Tabs(clock)), docks_(new Docks(*this)), status_(new StatusBar) {
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));
    restoreGeometry(QSettings().value(geometrySetting).toByteArray());
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(tabs_);
    setStatusBar(status_);
    addCommands();
    turnToCurrentTab();
    docks_->arrange();
    restoreState(QSettings().value(panelsSetting).toByteArray());
    docks_->showErrorsIfAny();

    connect(&runControls_, &RunControls::wantsProblems, docks_, &Docks::showProblems);
    connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::turnToCurrentTab);
    connect(&undoGroup_, &QUndoGroup::cleanChanged, this, [this](bool isClean) { setWindowModified(!isClean); });
    connect(
        qApp, &QApplication::focusChanged, tabs_,
        [this] {
            if (focusWidget() == nullptr) {
                canvas().setFocus(); // A field has let go of the keyboard.
            }
        },
        Qt::QueuedConnection);
}

/// The views go before the sessions that they read.
MainWindow::~MainWindow() {
    hide();
    following_.reset();
    undoGroup_.disconnect();
    tabs_->disconnect(this);
    for (const QWidget* view : findChildren<QDockWidget*>()) {
        delete view;
    }
    delete status_;
    delete tabs_;
}

void MainWindow::openAtStart() {
    const QStringList recent = FileCommands::recentFiles();
    if (recent.empty() && !guideIsFinished()) {
        startGuide();
    } else if (recent.empty() || !tabs_->open(recent.front(), true)) {
        tabs_->open(firstExample);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(tabs_->mayCloseAll());
    if (event->isAccepted()) {
        QSettings().setValue(geometrySetting, saveGeometry());
        QSettings().setValue(panelsSetting, saveState());
    }
}

void MainWindow::addCommands() {
    QAction* open = makeAction(this, tr("&Open…"), {QKeySequence::Open}, [this] { tabs_->chooseAndOpen(); });
    QAction* save = makeAction(this, tr("&Save"), {QKeySequence::Save}, [this] { tabs_->current().files().save(); });
    QAction* exportCpp =
        makeAction(this, tr("&Export C++…"), {Qt::CTRL | Qt::Key_E}, [this] { tabs_->current().exportCpp(); });
    QAction* tidy = makeAction(
        this, tr("&Tidy"), {Qt::CTRL | Qt::Key_T},
        [this] {
            Field::commitFocused();
            canvas().scene().tidy();
        },
        tr("Lay out the selection, or the whole chart"));
    QAction* attach = makeAction(this, tr("Attac&h to a running program…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A},
                                 [this] { tabs_->chooseAndAttach(); });
    QAction* undo = undoGroup_.createUndoAction(this);
    QAction* redo = undoGroup_.createRedoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    for (const auto& [action, text] :
         {std::pair{open, tr("Open")}, {exportCpp, tr("Export C++")}, {undo, tr("Undo")}, {redo, tr("Redo")}}) {
        action->setIconText(text);
    }

    addFileMenu(open, save, exportCpp);
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({undo, redo});
    edit->addSeparator();
    addViewMenu();
    QMenu* chart = menuBar()->addMenu(tr("&Chart"));
    QMenu* arrange = menuBar()->addMenu(tr("&Arrange"));
    arrange->addAction(tidy);
    arrange->addSeparator();
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    runControls_.addTo(*run);
    run->addSeparator();
    run->addActions({attach, makeAction(this, tr("Open a recor&ding…"), {}, [this] { tabs_->chooseRecording(); })});
    run->addSeparator();
    sharedMenus_ = {edit, chart, arrange, run};
    addHelpMenu();

    QToolBar* bar = addToolBar(tr("Tool bar"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({14, 14});
    for (const QList<QAction*>& group : {QList{open, save}, {undo, redo}, {tidy}}) {
        bar->addActions(group);
        bar->addSeparator();
    }
    addSpring(*bar);
    runControls_.addTo(*bar);
    addSpring(*bar);
    bar->addAction(exportCpp);
}

void MainWindow::addFileMenu(QAction* open, QAction* save, QAction* exportCpp) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions({makeAction(this, tr("&New"), {QKeySequence::New}, [this] { tabs_->newChart(); }), open});
    fillOnOpening(*file->addMenu(tr("Open &recent")), [this](QMenu& menu) { tabs_->fillRecent(menu); });
    tabs_->fillExamples(*file->addMenu(tr("E&xamples")));
    reload_ = makeAction(this, tr("Re&load"), {Qt::CTRL | Qt::Key_L}, [this] { tabs_->current().files().reload(); });
    file->addAction(reload_);
    file->addSeparator();
    file->addActions({save,
                      makeAction(this, tr("Save &as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                                 [this] { tabs_->current().files().saveAs(); }),
                      exportCpp, makeAction(this, tr("Export a &picture…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [this] {
                          tabs_->current().files().exportPicture(canvas().scene().diagram());
                      })});
    file->addAction(
        makeAction(this, tr("Export a &diagram…"), {}, [this] { tabs_->current().files().exportDiagram(); }));
    file->addSeparator();
    file->addActions(
        {makeAction(this, tr("&Close"), {Qt::CTRL | Qt::Key_W}, [this] { tabs_->closeTab(tabs_->currentIndex()); }),
         makeAction(this, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, &QApplication::closeAllWindows)});
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addAction(makeAction(this, tr("Find a state or a &command…"), {Qt::CTRL | Qt::Key_K}, [this] {
        Field::commitFocused();
        canvas().setFocus();
        openPalette(*this, session().document, docks_->inputs());
    }));
    view->addActions({
        makeAction(this, tr("Ne&xt chart"), {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown},
                   [this] { tabs_->step(1); }),
        makeAction(this, tr("Pre&vious chart"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp},
                   [this] { tabs_->step(-1); }),
    });
    view->addSeparator();
    view->addActions({
        makeAction(this, tr("&Fit"), {Qt::Key_F}, [this] { canvas().scene().fit(); }),
        makeAction(this, tr("Zoom &in"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                   [this] { canvas().scene().zoomIn(); }),
        makeAction(this, tr("Zoom &out"), {Qt::CTRL | Qt::Key_Minus}, [this] { canvas().scene().zoomOut(); }),
        makeAction(this, tr("&Actual size"), {Qt::CTRL | Qt::Key_0}, [this] { canvas().scene().zoomTo(1); }),
    });
    view->addSeparator();

    auto* themes = new QActionGroup(this);
    for (const auto& [choice, name] : {std::pair{ThemeChoice::System, tr("&System")},
                                       {ThemeChoice::Light, tr("&Light")},
                                       {ThemeChoice::Dark, tr("&Dark")}}) {
        QAction* action = themes->addAction(makeAction(this, name, {}, [choice = choice] {
            QSettings().setValue(themeSetting, static_cast<int>(choice));
            applyTheme(choice);
        }));
        action->setCheckable(true);
        action->setChecked(choice == savedTheme());
    }
    view->addMenu(tr("&Theme"))->addActions(themes->actions());

    QAction* animate = makeAction(this, tr("A&nimation"), {}, [this](bool isAnimated) {
        QSettings().setValue(animatedSetting, isAnimated);
        session().playback.setAnimated(isAnimated);
    });
    animate->setCheckable(true);
    animate->setChecked(QSettings().value(animatedSetting, true).toBool());
    view->addAction(animate);
    view->addSeparator();
    docks_->addTo(*view);
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addActions({makeAction(this, tr("&Manual"), {Qt::Key_F1}, [this] { showManual(); }),
                      makeAction(this, tr("&Tutorial"), {}, [this] { showManual().go(manualUrl("tutorial.md")); })});
    help->addAction(tr("&First steps"), this, &MainWindow::startGuide);
    help->addSeparator();
    help->addAction(tr("&About TickFSM"), this, [this] {
        QMessageBox::about(
            this, tr("About TickFSM"),
            tr("TickFSM %1\n\nThe chart proposes, the delegate decides.\nMIT licence. Code that you export is yours.")
                .arg(TICKFSM_VERSION));
    });
}

void MainWindow::turnToCurrentTab() {
    Field::commitFocused();
    Session& current = session();
    current.playback.setAnimated(QSettings().value(animatedSetting, true).toBool());
    docks_->turnTo(current);
    status_->turnTo(current);
    runControls_.turnTo(current);
    undoGroup_.addStack(&current.document.undoStack());
    undoGroup_.setActiveStack(&current.document.undoStack());

    const DrawingActions& actions = canvas().drawingActions();
    const std::array<QList<QAction*>, 4> wanted{
        actions.editMenu(), actions.chartMenu(), actions.arrangeMenu(), {actions.forceAction()}};
    for (std::size_t menu = 0; menu < wanted.size(); ++menu) {
        for (QAction* action : std::exchange(tabActions_.at(menu), wanted.at(menu))) {
            sharedMenus_.at(menu)->removeAction(action);
        }
        sharedMenus_.at(menu)->addActions(wanted.at(menu));
    }

    following_ = std::make_unique<QObject>();
    connect(&canvas(), &Canvas::hinted, following_.get(), [this](const QString& hint) { status_->hint(hint); });
    connect(&current.file, &ChartFile::pathChanged, following_.get(), [this] { showFileName(); });
    connect(&current.document, &Document::changed, following_.get(), [this] { showFileName(); });
    showFileName();
    canvas().setFocus();
}

void MainWindow::startGuide() {
    if (tabs_->open(firstExample)) {
        tabs_->current().guide().start();
    }
}

Manual& MainWindow::showManual() {
    if (manual_ == nullptr) {
        manual_ = new Manual(this);
        connect(manual_, &Manual::wantsExample, this, [this](const QString& name) {
            tabs_->open(QFileInfo(firstExample).dir().filePath(name));
            raise();
            activateWindow();
        });
    }
    manual_->setWindowState(manual_->windowState() & ~Qt::WindowMinimized);
    manual_->show();
    manual_->raise();
    manual_->activateWindow();
    return *manual_;
}

void MainWindow::showFileName() {
    // [*] stands for the mark of a modified file, and is doubled to stand for itself.
    setWindowTitle(session().file.fileName().replace("[*]", "[*][*]") + "[*] – TickFSM");
    reload_->setEnabled(session().file.isOnDisk());
}

void applySavedTheme() {
    applyTheme(savedTheme());
}

} // namespace tickfsm::app
