#include "app/shell/main_window.hpp"

#include "app/canvas/canvas.hpp"
#include "app/shell/docks.hpp"
#include "app/shell/export_dialog.hpp"
#include "app/shell/guide.hpp"
#include "app/shell/status_bar.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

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

MainWindow::MainWindow(Clock& clock)
    : session_(clock), guide_(new Guide(session_)), canvas_(new Canvas(session_)), status_(new StatusBar(session_)) {
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));
    restoreGeometry(QSettings().value(geometrySetting).toByteArray());
    setContextMenuPolicy(Qt::NoContextMenu);

    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(guide_);
    layout->addWidget(canvas_, 1);
    setCentralWidget(centre);
    setStatusBar(status_);
    docks_ = new Docks(session_, *this);
    addCommands();
    restoreState(QSettings().value(panelsSetting).toByteArray());
    docks_->showProblemsIfAny();

    connect(canvas_, &Canvas::hinted, status_, &StatusBar::hint);
    connect(&files_, &FileCommands::noted, status_, &StatusBar::note);
    connect(&session_.file, &ChartFile::pathChanged, this, &MainWindow::showFileName);
    connect(&session_.document.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool isClean) { setWindowModified(!isClean); });
    connect(
        qApp, &QApplication::focusChanged, canvas_,
        [this] {
            if (focusWidget() == nullptr) {
                canvas_->setFocus(); // A field has let go of the keyboard.
            }
        },
        Qt::QueuedConnection);
    showFileName();
    canvas_->setFocus();
}

/// The views go before the session that they read.
MainWindow::~MainWindow() {
    hide();
    while (const auto* view = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) {
        delete view;
    }
}

void MainWindow::openAtStart() {
    const QStringList recent = FileCommands::recentFiles();
    if (recent.empty() && !guideIsFinished()) {
        startGuide();
    } else if (recent.empty() || !session_.file.open(recent.front())) {
        files_.open(firstExample);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.mayDiscard());
    if (event->isAccepted()) {
        QSettings().setValue(geometrySetting, saveGeometry());
        QSettings().setValue(panelsSetting, saveState());
    }
}

void MainWindow::addCommands() {
    QAction* open = makeAction(this, tr("&Open…"), {QKeySequence::Open}, [this] { files_.chooseAndOpen(); });
    QAction* save = makeAction(this, tr("&Save"), {QKeySequence::Save}, [this] { files_.save(); });
    QAction* exportCpp = makeAction(this, tr("&Export C++…"), {Qt::CTRL | Qt::Key_E}, [this] {
        if (export_ == nullptr) {
            export_ = new ExportDialog(session_, this);
            connect(export_, &ExportDialog::noted, status_, &StatusBar::note);
        }
        export_->ask(files_.folder());
    });
    open->setIconText(tr("Open"));
    exportCpp->setIconText(tr("Export C++"));
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions({makeAction(this, tr("&New"), {QKeySequence::New}, [this] { files_.newChart(); }), open});
    fillOnOpening(*file->addMenu(tr("Open &recent")), [this](QMenu& menu) { files_.fillRecent(menu); });
    files_.fillExamples(*file->addMenu(tr("E&xamples")));
    QAction* reload =
        makeAction(this, tr("Re&load"), {Qt::CTRL | Qt::Key_L}, [this] { files_.open(QString(session_.file.path())); });
    reload->setEnabled(false);
    connect(&session_.file, &ChartFile::pathChanged, reload,
            [this, reload] { reload->setEnabled(session_.file.isOnDisk()); });
    file->addAction(reload);
    file->addSeparator();
    file->addActions(
        {save, makeAction(this, tr("Save &as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { files_.saveAs(); }),
         exportCpp});
    file->addSeparator();
    file->addAction(makeAction(this, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, &QApplication::closeAllWindows));

    QAction* undo = session_.document.undoStack().createUndoAction(this);
    QAction* redo = session_.document.undoStack().createRedoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo});
    addViewMenu();
    canvas_->drawingActions().addToMenuBar(*menuBar()->addMenu(tr("&Chart")));
    QMenu* run = menuBar()->addMenu(tr("&Run"));
    runControls_.addTo(*run);
    run->addAction(canvas_->drawingActions().forceAction());
    addHelpMenu();

    QToolBar* bar = addToolBar(tr("Tool bar"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({14, 14});
    bar->addActions({open, save});
    bar->addSeparator();
    bar->addActions({undo, redo});
    addSpring(*bar);
    runControls_.addTo(*bar);
    addSpring(*bar);
    bar->addAction(exportCpp);
}

void MainWindow::addViewMenu() {
    Scene& scene = canvas_->scene();
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions({
        makeAction(this, tr("&Fit"), {Qt::Key_F}, [&scene] { scene.fit(); }),
        makeAction(this, tr("Zoom &in"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                   [&scene] { scene.zoomIn(); }),
        makeAction(this, tr("Zoom &out"), {Qt::CTRL | Qt::Key_Minus}, [&scene] { scene.zoomOut(); }),
        makeAction(this, tr("&Actual size"), {Qt::CTRL | Qt::Key_0}, [&scene] { scene.zoomTo(1); }),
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
        session_.playback.setAnimated(isAnimated);
    });
    session_.playback.setAnimated(QSettings().value(animatedSetting, true).toBool());
    animate->setCheckable(true);
    animate->setChecked(session_.playback.isAnimated());
    view->addAction(animate);
    view->addSeparator();
    docks_->addTo(*view);
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&First steps"), this, &MainWindow::startGuide);
    help->addAction(tr("&About TickFSM"), this, [this] {
        QMessageBox::about(
            this, tr("About TickFSM"),
            tr("TickFSM %1\n\nThe chart proposes, the delegate decides.\nMIT licence. Code that you export is yours.")
                .arg(TICKFSM_VERSION));
    });
}

void MainWindow::startGuide() {
    if (files_.open(firstExample)) {
        guide_->start();
    }
}

void MainWindow::showFileName() {
    // [*] stands for the mark of a modified file, and is doubled to stand for itself.
    setWindowTitle(session_.file.fileName().replace("[*]", "[*][*]") + "[*] – TickFSM");
}

void applySavedTheme() {
    applyTheme(savedTheme());
}

} // namespace tickfsm::app
