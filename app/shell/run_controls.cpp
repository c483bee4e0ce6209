#include "app/shell/run_controls.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/debug_menus.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/scenario_files.hpp"

#include <QMenu>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>

#include <cmath>

namespace tickfsm::app {

RunControls::RunControls() {
    const auto pausing = [this](const auto& then) {
        return [this, then] {
            session_->transport.setPlaying(false);
            session_->document.finishCompiling();
            then(session_->run);
        };
    };
    const auto changeSpeed = [this](int step) {
        return [this, step] { session_->transport.setSpeedIndex(session_->transport.speedIndex() + step); };
    };
    reset_ = makeAction(this, tr("&Reset"), {Qt::CTRL | Qt::Key_R}, pausing([](Run& run) { run.reset(); }),
                        tr("Start the machine again"));
    back_ = makeAction(this, tr("&Back"), {Qt::SHIFT | Qt::Key_Space}, pausing([](Run& run) { run.back(); }),
                       tr("Go back one input"));
    forward_ = makeAction(this, tr("F&orward"), {Qt::CTRL | Qt::Key_Space}, pausing([](Run& run) { run.forward(); }),
                          tr("Go forward one recorded input"));
    microBack_ =
        makeAction(this, tr("Back one &microstep"), {Qt::Key_F7}, pausing([](Run& run) { run.backOneMicrostep(); }));
    microForward_ = makeAction(this, tr("Forward one m&icrostep"), {Qt::Key_F8},
                               pausing([](Run& run) { run.forwardOneMicrostep(); }));
    latest_ = makeAction(this, tr("Go to the &latest moment"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Space},
                         pausing([](Run& run) { run.follow(); }));
    replay_ = makeAction(this, tr("Repla&y on the chart as it is now"), {Qt::Key_F6},
                         pausing([](Run& run) { run.replay(); }));
    toggleBreakpoint_ = makeAction(this, tr("Brea&kpoint on the selection"), {Qt::Key_B, Qt::Key_F9},
                                   [this] { toggleBreakpoint(*session_); });
    tick_ = makeAction(this, tr("&Tick"), {Qt::Key_Space}, pausing([](Run& run) { run.tick(); }),
                       tr("Call updateFSM() once"));
    wait_ =
        makeAction(this, tr("Wait for the ne&xt timer"), {Qt::Key_U}, pausing([](Run& run) { run.waitForTimer(); }));
    play_ = makeAction(
        this, tr("&Play"), {Qt::Key_P, Qt::Key_F5},
        [this] {
            session_->run.isRemote() ? session_->watching.setHeld(!session_->watching.isHeld())
                                     : session_->transport.setPlaying(!session_->transport.isPlaying());
        },
        tr("Keep ticking, or pause"));
    slower_ = makeAction(this, tr("&Slower"), {Qt::Key_Comma}, changeSpeed(-1));
    faster_ = makeAction(this, tr("&Faster"), {Qt::Key_Period}, changeSpeed(1));
    ask_ = makeAction(
        this, tr("&Ask me"), {Qt::Key_M}, [this](bool asking) { session_->run.setAsking(asking); },
        tr("Be the host: answer each proposal that the table lets through"));
    ask_->setCheckable(true);
}

void RunControls::turnTo(Session& session) {
    session_ = &session;
    following_ = std::make_unique<QObject>();
    connect(&session.run, &Run::changed, following_.get(), [this] { refresh(); });
    connect(&session.transport, &Transport::changed, following_.get(), [this] { refresh(); });
    connect(&session.watching, &Watching::changed, following_.get(), [this] { refresh(); });
    refresh();
}

void RunControls::addTo(QMenu& menu) {
    menu.addActions({tick_, wait_, play_});
    fillOnOpening(*menu.addMenu(tr("Run &until")), [this](QMenu& until) { addGoalChoices(until, *session_); });
    menu.addAction(reset_);
    menu.addSeparator();
    menu.addActions({back_, forward_, microBack_, microForward_, latest_, replay_});
    menu.addSeparator();
    menu.addAction(makeAction(this, tr("Ho&w do I get here?"), {Qt::Key_W}, [this] { showWayToSelection(*session_); }));
    menu.addAction(makeAction(this, tr("V&erify"), {Qt::Key_F10}, [this] {
        session_->checking.verify();
        emit wantsProblems();
    }));
    menu.addSeparator();
    menu.addAction(toggleBreakpoint_);
    fillOnOpening(*menu.addMenu(tr("Break o&n")), [this](QMenu& on) { addBreakpointChoices(on, *session_); });
    menu.addSeparator();
    menu.addActions({makeAction(this, tr("Sa&ve the run as a scenario…"), {},
                                [this, &menu] { saveScenario(*session_, menu.parentWidget()); }),
                     makeAction(this, tr("Open a s&cenario…"), {},
                                [this, &menu] { chooseScenario(*session_, menu.parentWidget()); })});
    menu.addSeparator();
    menu.addActions({slower_, faster_});
    menu.addSeparator();
    menu.addAction(ask_);
}

void RunControls::addTo(QToolBar& bar) {
    bar.addActions({reset_, back_, forward_, tick_, play_});
    bar.widgetForAction(tick_)->setProperty("role", "primary");
    bar.widgetForAction(play_)->setFixedWidth(84);
    qobject_cast<QToolButton*>(bar.widgetForAction(play_))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(tr("Speed"));
    slider->setToolTip(tr("Ticks a second while playing"));
    slider->setRange(0, static_cast<int>(Transport::speeds.size()) - 1);
    slider->setPageStep(1);
    slider->setFixedWidth(100);
    slider->setFocusPolicy(Qt::NoFocus);
    QLabel* speed = plainLabel({}, "muted");
    QLabel* ticks = plainLabel({}, "strong");
    QLabel* clock = plainLabel({}, "muted");
    auto* ask = new Switch(ask_->iconText());
    ask->setToolTip(ask_->toolTip());
    ask->setFocusPolicy(Qt::NoFocus);
    bar.addWidget(slider);
    // Fixed widths keep the bar still while the numbers run.
    for (const auto& [label, width] : {std::pair{speed, 46}, {ticks, 96}, {clock, 84}}) {
        label->setFixedWidth(width);
        bar.addWidget(label);
    }
    bar.addWidget(ask);

    connect(slider, &QSlider::valueChanged, this, [this](int index) { session_->transport.setSpeedIndex(index); });
    connect(ask, &QCheckBox::clicked, ask_, &QAction::trigger);
    connect(ask_, &QAction::toggled, ask, &QCheckBox::setChecked);
    connect(this, &RunControls::refreshed, slider, [=, this] {
        for (QWidget* simulated : std::initializer_list<QWidget*>{slider, speed, ask}) {
            simulated->setEnabled(!session_->run.isRemote());
        }
        slider->setValue(session_->transport.speedIndex());
        speed->setText(std::isinf(session_->transport.speed()) ? tr("full")
                                                               : QString("%1×").arg(session_->transport.speed()));
        ticks->setText(tr("tick %1").arg(session_->run.snapshot().ticks));
        clock->setText(fromUtf8(formatSeconds(session_->run.snapshot().now)));
    });
}

void RunControls::refresh() {
    const Run& run = session_->run;
    const bool isPlaying =
        run.isRemote() ? run.takesInput() && !session_->watching.isHeld() : session_->transport.isPlaying();
    reset_->setEnabled(run.canRun() && !run.isRemote());
    ask_->setEnabled(!run.isRemote());
    ask_->setChecked(run.isAsking());
    back_->setEnabled(run.canRun() && run.canGoBack());
    microBack_->setEnabled(run.canRun());
    for (QAction* action : {forward_, microForward_, latest_}) {
        action->setEnabled(run.canRun() && run.isInPast());
    }
    replay_->setEnabled(run.canRun() && run.isOutdated());
    tick_->setEnabled(run.takesInput() && !run.isDone());
    wait_->setEnabled(tick_->isEnabled() && !run.isRemote());
    play_->setEnabled(run.isRemote() ? run.takesInput() : run.canRun() && !run.isDone());
    if (const QString text = isPlaying ? tr("&Pause") : tr("&Play"); text != play_->text() || play_->icon().isNull()) {
        play_->setText(text);
        play_->setIcon(isPlaying ? pauseIcon() : playIcon());
    }
    emit refreshed();
}

} // namespace tickfsm::app
