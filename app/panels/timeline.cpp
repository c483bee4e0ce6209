#include "app/panels/timeline.hpp"

#include <QMouseEvent>
#include <QScrollBar>

namespace tickfsm::app {

constexpr double fewestSteps = 12;
constexpr double namesWidth = 124;

Timeline::Timeline(Session& session) : session_(&session) {
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Drag to travel in time. Ctrl+wheel zooms, and Shift+wheel scrolls"));
    setProperty("role", "card");
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(60);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(10);
    connect(&session.run, &Run::changed, this, &Timeline::keepCurrentInView);
    connect(&session.breakpoints, &Breakpoints::changed, viewport(), qOverload<>(&QWidget::update));
}

/// A short run leaves room on the right, so that its cells keep their size as it grows.
Timeline::Span Timeline::whole() const {
    const History& history = session_->run.history();
    return {static_cast<double>(history.first()), std::max(static_cast<double>(history.size()), 4 * fewestSteps)};
}

Timeline::Span Timeline::shown() const {
    const Span all = whole();
    const double length = std::min(zoomed_.value_or(all).length, all.length);
    return {std::clamp(zoomed_.value_or(all).first, all.first, all.first + (all.length - length)), length};
}

QRectF Timeline::track() const {
    return {namesWidth, 0, std::max(viewport()->width() - namesWidth - 8, 1.0),
            static_cast<double>(viewport()->height())};
}

double Timeline::xOf(double step) const {
    return track().left() + ((step - shown().first) / shown().length * track().width());
}

double Timeline::stepAt(double x) const {
    return shown().first + ((x - track().left()) / track().width() * shown().length);
}

void Timeline::zoom(double factor, std::optional<double> around) {
    const Span before = shown();
    const double fixed = around.value_or(static_cast<double>(session_->run.step()) + 0.5);
    const double length = std::max(before.length * factor, fewestSteps);
    zoomed_ = Span{fixed - ((fixed - before.first) * length / before.length), length};
    if (length >= whole().length) {
        zoomed_.reset();
    }
    viewport()->update();
}

void Timeline::keepCurrentInView() {
    if (const auto step = static_cast<double>(session_->run.step()); zoomed_) {
        zoomed_->first = std::clamp(shown().first, step + 1 - shown().length, step);
    }
    viewport()->update();
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->position().x() >= track().left()) {
        mouseMoveEvent(event);
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        session_->run.goTo(static_cast<std::size_t>(std::max(stepAt(event->position().x()), 0.0)));
    }
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoom(std::pow(1.5, -notches.y()), stepAt(event->position().x()));
    } else if (zoomed_ && (event->modifiers().testFlag(Qt::ShiftModifier) || notches.x() != 0)) {
        zoomed_->first = shown().first - ((notches.x() + notches.y()) * shown().length / 10);
        viewport()->update();
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    Run& run = session_->run;
    switch (event->key()) {
    case Qt::Key_Left: run.back(); break;
    case Qt::Key_Right: run.forward(); break;
    case Qt::Key_Home: run.goTo(0); break;
    case Qt::Key_End: run.follow(); break;
    case Qt::Key_Plus: zoom(0.5); break;
    case Qt::Key_Minus: zoom(2); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace tickfsm::app
