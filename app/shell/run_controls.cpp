#include "app/shell/run_controls.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"

#include <QMenu>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>

namespace tickfsm::app {

RunControls::RunControls(Session& session) : session_(&session) {
    Run& run = session.run;
    Transport& transport = session.transport;
    const auto pausing = [&transport](const auto& then) {
        return [&transport, then] {
            transport.setPlaying(false);
            then();
        };
    };
    const auto changeSpeed = [&transport](int step) {
        return [&transport, step] { transport.setSpeedIndex(transport.speedIndex() + step); };
    };
    reset_ = makeAction(this, tr("&Reset"), {Qt::CTRL | Qt::Key_R}, pausing([&run] { run.reset(); }),
                        tr("Start the machine again"));
    back_ = makeAction(this, tr("&Back"), {Qt::SHIFT | Qt::Key_Space}, pausing([&run] { run.back(); }),
                       tr("Take back the last input"));
    tick_ =
        makeAction(this, tr("&Tick"), {Qt::Key_Space}, pausing([&run] { run.tick(); }), tr("Call updateFSM() once"));
    play_ = makeAction(
        this, tr("&Play"), {Qt::Key_P, Qt::Key_F5}, [&transport] { transport.setPlaying(!transport.isPlaying()); },
        tr("Keep ticking, or pause"));
    slower_ = makeAction(this, tr("&Slower"), {Qt::Key_Comma}, changeSpeed(-1));
    faster_ = makeAction(this, tr("&Faster"), {Qt::Key_Period}, changeSpeed(1));
    ask_ = makeAction(
        this, tr("&Ask me"), {Qt::Key_M}, [&run](bool asking) { run.setAsking(asking); },
        tr("Be the host: answer each proposal that the table lets through"));
    ask_->setCheckable(true);
    connect(&run, &Run::changed, this, &RunControls::refresh);
    connect(&transport, &Transport::changed, this, &RunControls::refresh);
    refresh();
}

void RunControls::addTo(QMenu& menu) const {
    menu.addActions({tick_, play_, back_, reset_});
    menu.addSeparator();
    menu.addActions({slower_, faster_});
    menu.addSeparator();
    menu.addAction(ask_);
}

void RunControls::addTo(QToolBar& bar) {
    Transport& transport = session_->transport;
    bar.addActions({reset_, back_, tick_, play_});
    bar.widgetForAction(tick_)->setProperty("role", "primary");
    bar.widgetForAction(play_)->setFixedWidth(84);
    qobject_cast<QToolButton*>(bar.widgetForAction(play_))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(tr("Speed"));
    slider->setToolTip(tr("Ticks a second while playing"));
    slider->setRange(0, static_cast<int>(Transport::speeds.size()) - 1);
    slider->setPageStep(1);
    slider->setFixedWidth(116);
    slider->setFocusPolicy(Qt::NoFocus);
    QLabel* speed = plainLabel({}, "muted");
    QLabel* ticks = plainLabel({}, "strong");
    QLabel* clock = plainLabel({}, "muted");
    auto* ask = new Switch(ask_->iconText());
    ask->setToolTip(ask_->toolTip());
    ask->setFocusPolicy(Qt::NoFocus);
    bar.addWidget(slider);
    // Fixed widths keep the bar still while the numbers run.
    for (const auto& [label, width] : {std::pair{speed, 46}, {ticks, 84}, {clock, 72}}) {
        label->setFixedWidth(width);
        bar.addWidget(label);
    }
    bar.addWidget(ask);

    connect(slider, &QSlider::valueChanged, &transport, &Transport::setSpeedIndex);
    connect(ask, &QCheckBox::clicked, ask_, &QAction::trigger);
    connect(ask_, &QAction::toggled, ask, &QCheckBox::setChecked);
    const auto show = [=, this, &transport] {
        slider->setValue(transport.speedIndex());
        speed->setText(QString("%1×").arg(transport.speed()));
        ticks->setText(tr("tick %1").arg(session_->run.snapshot().ticks));
        clock->setText(fromUtf8(formatSeconds(session_->run.snapshot().now)));
    };
    connect(&session_->run, &Run::changed, slider, show);
    connect(&transport, &Transport::changed, slider, show);
    show();
}

void RunControls::refresh() {
    const Run& run = session_->run;
    const bool isPlaying = session_->transport.isPlaying();
    reset_->setEnabled(run.canRun());
    back_->setEnabled(run.canRun() && (run.question() || run.history().hasSeveralSteps()));
    tick_->setEnabled(run.takesInput() && !run.isDone());
    play_->setEnabled(run.canRun() && !run.isDone());
    if (const QString text = isPlaying ? tr("&Pause") : tr("&Play"); text != play_->text() || play_->icon().isNull()) {
        play_->setText(text);
        play_->setIcon(isPlaying ? pauseIcon() : playIcon());
    }
}

} // namespace tickfsm::app
