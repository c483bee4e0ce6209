#include "app/shell/status_bar.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

namespace tickfsm::app {

StatusBar::StatusBar() : run_(plainLabel({}, "muted")), message_(plainLabel({})), size_(plainLabel({}, "muted")) {
    setSizeGripEnabled(false);
    setContentsMargins(10, 0, 10, 0);
    run_->setAccessibleName(tr("Machine status"));
    message_->setAccessibleName(tr("Message"));
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    message_->setIndent(16);
    addPermanentWidget(run_);
    addPermanentWidget(message_, 1);
    addPermanentWidget(size_);
    noteTimer_.setSingleShot(true);
    connect(&noteTimer_, &QTimer::timeout, this, [this] { note({}); });
}

void StatusBar::turnTo(const Session& session) {
    session_ = &session;
    following_ = std::make_unique<QObject>();
    const auto show = [this] { refresh(); };
    connect(&session.run, &Run::changed, following_.get(), show);
    connect(&session.transport, &Transport::changed, following_.get(), show);
    connect(&session.watching, &Watching::changed, following_.get(), show);
    connect(&session.checking, &Checking::changed, following_.get(), show);
    connect(&session.document, &Document::changed, following_.get(), show);
    connect(&session.run, &Run::stopped, following_.get(), [this](const QString& why) { note(stop_ = why); });
    const auto forgetStop = [this] {
        if (!stop_.isEmpty() && note_ == std::exchange(stop_, {})) {
            note({});
        }
    };
    connect(&session.run, &Run::stepped, following_.get(), forgetStop);
    connect(&session.run, &Run::jumped, following_.get(), forgetStop);
    connect(&session.document, &Document::noted, following_.get(), [this](const QString& text) { note(text); });
    connect(&session.document, &Document::replaced, following_.get(), [this] { note({}); });
    note({});
}

void StatusBar::note(const QString& text) {
    note_ = text;
    text.isEmpty() ? noteTimer_.stop() : noteTimer_.start(8000);
    refresh();
}

void StatusBar::hint(const QString& text) {
    hint_ = text;
    refresh();
}

void StatusBar::refresh() {
    const model::Structure& structure = session_->document.structure();
    run_->setText(describeRun());
    message_->setText(note_.isEmpty() ? hint_ : note_);
    size_->setText(fromUtf8(countOf(structure.states().size(), "state") + "  ·  " +
                            countOf(structure.transitions().size(), "transition")));
}

QString StatusBar::describeRun() const {
    const Run& run = session_->run;
    if (session_->document.structure().states().empty()) {
        return tr("No states yet");
    }
    if (!run.canRun() && session_->document.problems().empty()) {
        return tr("Checking the chart…");
    }
    if (!run.canRun()) {
        return tr("Cannot run  ·  %1").arg(fromUtf8(countOf(session_->document.problems().count(), "error")));
    }
    if (run.question()) {
        return tr("Waiting for your answer: A accepts, R rejects, D redirects");
    }
    if (run.isInPast() && !session_->transport.isPlaying()) {
        const QString within =
            run.microstep() != none ? tr(", after microstep %1").arg(run.microstep() + 1) : QString();
        return tr("In the past  ·  input %L1 of %L2%3").arg(run.step()).arg(run.history().end() - 1).arg(within);
    }
    if (run.isRemote()) {
        if (session_->watching.phase() != Watching::Phase::Attached) {
            return tr("At the last input");
        }
        return session_->watching.isHeld() ? tr("Held") : tr("Live");
    }
    if (run.hasGoal()) {
        return tr("Running at full speed  ·  Pause stops it");
    }
    if (run.isDone()) {
        return tr("Done  ·  Reset starts it again");
    }
    const std::size_t warnings = session_->document.problems().count() + session_->checking.count();
    const bool anyFails = std::ranges::any_of(session_->checking.findings(), &analysis::Finding::isError);
    return (session_->transport.isPlaying() ? tr("Playing  ·  %1") : tr("Paused  ·  %1"))
        .arg(warnings == 0 ? tr("no problems") : fromUtf8(countOf(warnings, anyFails ? "problem" : "warning")));
}

} // namespace tickfsm::app
