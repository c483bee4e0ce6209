#include "app/canvas/overlays.hpp"

#include "app/canvas/bubble.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/menus.hpp"

#include <QApplication>
#include <QGridLayout>
#include <QShortcut>

namespace tickfsm::app {

ZoomBar::ZoomBar(Scene& scene, QWidget* canvas) : QFrame(canvas) {
    setProperty("role", "floating");
    setCursor(Qt::ArrowCursor);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(0);
    const auto add = [&](const QString& text, const QString& name, const auto& press) {
        QPushButton* button = signButton(text, name, press);
        button->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(button);
        return button;
    };
    add("−", tr("Zoom out"), [&scene] { scene.zoomOut(); });
    QPushButton* percent = add("100%", tr("Actual size"), [&scene] { scene.zoomTo(1); });
    add("+", tr("Zoom in"), [&scene] { scene.zoomIn(); });
    add(tr("Fit"), tr("Fit the chart in view (F)"), [&scene] { scene.fit(); });
    percent->setFixedWidth(54);
    connect(&scene, &Scene::changed, this,
            [&scene, percent] { percent->setText(QString("%1%").arg(qRound(100 * scene.camera().zoom()))); });
}

AskBar::AskBar(Session& session, Scene& scene, QWidget* canvas)
    : QFrame(canvas), session_(&session), scene_(&scene), question_(plainLabel({}, "strong")),
      accept_(plainButton(tr("Accept"))) {
    setProperty("role", "question");
    setCursor(Qt::ArrowCursor);
    Run& run = session.run;
    QPushButton* reject = plainButton(tr("Reject"));
    QPushButton* redirect = menuButton(tr("Redirect"), [&session](QMenu& menu) {
        if (const std::optional<Run::Question>& asked = session.run.question()) {
            const StateId from = asked->soFar.record.outcomes[asked->outcome].from;
            addStateChoices(
                menu, session.document, [&session](StateId target) { session.run.answer(target); },
                [&](StateId target) {
                    return target != from && target != asked->leaf && !session.document.structure().isHistory(target);
                });
        }
    });
    connect(accept_, &QPushButton::clicked, this, [&run] { run.answer(true); });
    connect(reject, &QPushButton::clicked, this, [&run] { run.answer(false); });

    auto* layout = new QGridLayout(this);
    layout->addWidget(question_, 0, 0, 1, 3);
    int column = 0;
    for (const auto& [button, mark, key] :
         {std::tuple{accept_, Mark::Accept, "A"}, {reject, Mark::Reject, "R"}, {redirect, Mark::Redirect, "D"}}) {
        button->setIcon(iconOf(mark));
        new QShortcut(QKeySequence(key), button, button, &QPushButton::click);
        button->setToolTip(tr("Or press %1").arg(key));
        layout->addWidget(button, 1, column++);
    }
    hide();
    connect(&session.playback, &Playback::changed, this, &AskBar::follow);
    connect(scene_, &Scene::changed, this, &AskBar::follow);
}

void AskBar::follow() {
    const std::optional<Run::Question>& asked = session_->run.question();
    const Playback& playback = session_->playback;
    const Edge* edge =
        asked && playback.waitsAtGate() ? scene_->diagram().edge(playback.proposals().back().transition) : nullptr;
    if (edge == nullptr) {
        if (isAncestorOf(QApplication::focusWidget())) {
            parentWidget()->setFocus();
        }
        hide();
        return;
    }
    const StateId from = asked->soFar.record.outcomes[asked->outcome].from;
    question_->setText(describePair(*asked->soFar.program->structure, {from, asked->leaf}) + '?');
    adjustSize();
    move(placeBesideGate(size(), *edge, scene_->diagram(), scene_->camera(), parentWidget()->rect())
             .topLeft()
             .toPoint());
    if (isHidden()) {
        show();
        if (parentWidget()->hasFocus()) {
            accept_->setFocus();
        }
    }
}

} // namespace tickfsm::app
