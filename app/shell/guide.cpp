#include "app/shell/guide.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"

#include <QHBoxLayout>
#include <QSettings>

namespace tickfsm::app {

constexpr const char* finishedSetting = "guideFinished";

Guide::Guide(Session& session) : session_(&session), text_(bannerLabel()), offer_(plainButton({}, "primary")) {
    setProperty("role", "guide");
    setFixedHeight(44);
    QPushButton* close = signButton("×", tr("Close the guide"), [this] { finish(); });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 0, 8, 0);
    layout->addWidget(text_, 1);
    layout->addWidget(offer_);
    layout->addWidget(close);
    hide();

    connect(offer_, &QPushButton::clicked, this,
            [this] { session_->run.force(session_->document.structure().keyOf(stuckState())); });
    connect(&session.run, &Run::stepped, this, &Guide::count);
    connect(&session.run, &Run::changed, this, &Guide::refresh);
    connect(&session.document, &Document::replaced, this, &QWidget::hide);
    connect(&session.document.undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (!isHidden() && rejects_ > 0) {
            finish();
        }
    });
}

void Guide::start() {
    accepts_ = rejects_ = 0;
    show();
    refresh();
}

void Guide::count(const Moment& moment) {
    for (const sim::Outcome& outcome : moment.record.outcomes) {
        accepts_ += outcome.verdict == Verdict::Accept && accepts_ < 2 ? 1 : 0;
        rejects_ = outcome.verdict == Verdict::Reject && !session_->run.question() ? 1 : rejects_;
    }
}

void Guide::refresh() {
    if (isHidden()) {
        return;
    }
    const StateId stuck = stuckState();
    const QString name = stuck != none ? oneLine(session_->document.structure().nameOf(stuck)) : QString();
    const bool isStuck = std::ranges::count(session_->run.snapshot().leaves, stuck) > 0;
    const bool offers = rejects_ == 0 && accepts_ == 2 && stuck != none && !isStuck;
    offer_->setVisible(offers);
    offer_->setText(buttonText(tr("Put it in %1").arg(name)));
    if (rejects_ > 0) {
        QSettings().setValue(finishedSetting, true);
        text_->setText(
            tr("Rejected, so it stays. Click the red gate to change the verdict, or double-click to add a state."));
    } else if (isStuck) {
        text_->setText(tr("Press Space again. No rule accepts what %1 proposes.").arg(name));
    } else if (offers) {
        text_->setText(tr("Both were accepted. Now see the delegate say no."));
    } else if (accepts_ > 0) {
        text_->setText(tr("The delegate accepted, so the machine moved. Press Space again."));
    } else {
        text_->setText(tr("Press Space to tick: the machine proposes its next state, and the delegate decides."));
    }
}

void Guide::finish() {
    QSettings().setValue(finishedSetting, true);
    hide();
}

StateId Guide::stuckState() const {
    const ProgramPtr& program = session_->document.program();
    for (StateId state = 0; program && state < program->states.size(); ++state) {
        const TransitionId onTick =
            program->states[state].isLeaf() ? program->firstReaction(state, compiler::EventNames::tick) : none;
        const StateId target = onTick != none ? program->transitions[onTick].target : none;
        if (target != none && target != state && tableMark(*program->structure, state, target) == Mark::Reject) {
            return state;
        }
    }
    return none;
}

bool guideIsFinished() {
    return QSettings().value(finishedSetting).toBool();
}

} // namespace tickfsm::app
