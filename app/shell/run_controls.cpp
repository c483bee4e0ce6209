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
                       tr("Take back the last input"));
    tick_ = makeAction(this, tr("&Tick"), {Qt::Key_Space}, pausing([](Run& run) { run.tick(); }),
                       tr("Call updateFSM() once"));
    play_ = makeAction(
        this, tr("&Play"), {Qt::Key_P, Qt::Key_F5},
        [this] { session_->transport.setPlaying(!session_->transport.isPlaying()); }, tr("Keep ticking, or pause"));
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
    ask_->setChecked(session.run.isAsking());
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

    connect(slider, &QSlider::valueChanged, this, [this](int index) { session_->transport.setSpeedIndex(index); });
    connect(ask, &QCheckBox::clicked, ask_, &QAction::trigger);
    connect(ask_, &QAction::toggled, ask, &QCheckBox::setChecked);
    connect(this, &RunControls::refreshed, slider, [=, this] {
        slider->setValue(session_->transport.speedIndex());
        speed->setText(QString("%1×").arg(session_->transport.speed()));
        ticks->setText(tr("tick %1").arg(session_->run.snapshot().ticks));
        clock->setText(fromUtf8(formatSeconds(session_->run.snapshot().now)));
    });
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
    emit refreshed();
}

} // namespace tickfsm::app
