#include "app/canvas/why_bar.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "core/sim/why.hpp"

#include <QHBoxLayout>

namespace tickfsm::app {

WhyBar::WhyBar(Session& session, Scene& scene, QWidget* canvas)
    : QFrame(canvas), session_(&session), scene_(&scene), moment_(new QLabel), sentence_(new QLabel),
      link_(plainButton({}, "link")) {
    setProperty("role", "floating");
    setCursor(Qt::ArrowCursor);
    moment_->setProperty("role", "strong");
    moment_->setTextFormat(Qt::PlainText);
    sentence_->setTextFormat(Qt::PlainText);
    sentence_->setAccessibleName(tr("Why"));
    sentence_->setWordWrap(true);
    link_->setAccessibleName(tr("Go to the cause"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 8, 5);
    layout->setSpacing(10);
    layout->addWidget(moment_);
    layout->addWidget(sentence_, 1);
    layout->addWidget(link_);
    hide();
    connect(link_, &QPushButton::clicked, this, [this] {
        const auto go = go_;
        go();
    });
    connect(&session.run, &Run::changed, this, &WhyBar::follow);
    connect(&session.document, &Document::selectionChanged, this, &WhyBar::follow);
    connect(scene_, &Scene::changed, this, &WhyBar::place);
}

void WhyBar::follow() {
    const Run& run = session_->run;
    const bool hasAnswer =
        session_->document.selectedTransition() != none && run.canRun() && !run.question() && run.history().size() > 0;
    if (hasAnswer) {
        explain(session_->document.selectedKey());
    }
    setVisible(hasAnswer);
    place();
}

void WhyBar::explain(Key transition) {
    Run& run = session_->run;
    Document& document = session_->document;
    const auto [moment, inquiry, after] = run.history().replay(run.step());
    const model::Structure& then = *moment.program->structure;
    moment_->setText(tr("Why? At %1").arg(oneLine(moment.row(0).input)));
    offer({}, {});
    if (moment.program != run.program() && !run.isRemote()) {
        moment_->setText(tr("%1, before your edit").arg(moment_->text()));
        offer(tr("Replay"), [&run] { run.replay(); });
    }
    if (then.transitionOf(transition) == none) {
        sentence_->setText(tr("It had not been drawn yet."));
        return;
    }
    const sim::Why why =
        sim::explain(*moment.program, moment.record, inquiry, then.transitionOf(transition), run.microstep());
    sentence_->setText(oneLine(why.text));
    if (moment.program != run.program()) {
        return;
    }
    if (why.rule != none) {
        const sim::Outcome& outcome = *std::ranges::find(moment.record.outcomes, why.rule, &sim::Outcome::rule);
        const model::Rule& rule = then.table().rules()[why.rule];
        const std::pair cell{moment.keyOf(rule.from != model::Rule::anyState ? rule.from : outcome.from),
                             moment.keyOf(rule.to != model::Rule::anyState ? rule.to : outcome.proposed)};
        offer(tr("Show rule %1").arg(why.rule + 1), [&document, cell] { document.select(Selection{.cell = cell}); });
    } else if (why.rival != none) {
        offer(tr("Show the other"),
              [&document, rival = then.transitions()[why.rival].element->key] { document.select(rival); });
    } else if (why.isAboutGuard && !run.isRemote()) {
        offer(tr("Edit the guard"), [this, transition] { emit scene_->wantsText(transition, false); });
    }
}

void WhyBar::offer(const QString& text, std::function<void()> go) {
    go_ = std::move(go);
    link_->setText(text);
    link_->setVisible(go_ != nullptr);
}

/// At the top or the bottom, wherever it hides less.
void WhyBar::place() {
    constexpr int margin = 10;
    constexpr int aboveZoomBar = 56;
    if (isHidden()) {
        return;
    }
    const QWidget& canvas = *parentWidget();
    const int beside = moment_->sizeHint().width() + (go_ ? link_->sizeHint().width() : 0) + 48;
    const int width =
        std::min(beside + sentence_->fontMetrics().horizontalAdvance(sentence_->text()), canvas.width() - (2 * margin));
    const QRect top((canvas.width() - width) / 2, margin, width, heightForWidth(width));
    const QRect bottom = top.translated(0, canvas.height() - aboveZoomBar - top.bottom());
    const auto hiddenBy = [this](const QRect& bar) {
        const Diagram& diagram = scene_->diagram();
        const QRectF area = scene_->camera().toScene(QRectF(bar));
        const auto isHidden = [&](Key key) { return diagram.placeOf(key).intersects(area); };
        return std::pair{std::ranges::any_of(session_->document.selection().elements, isHidden),
                         std::ranges::count_if(diagram.nodes, [&](const Node& node) {
                             return node.isShown() && node.header().intersects(area);
                         })};
    };
    setGeometry(hiddenBy(bottom) < hiddenBy(top) ? bottom : top);
}

} // namespace tickfsm::app
