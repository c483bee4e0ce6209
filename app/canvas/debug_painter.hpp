#pragma once

#include "app/canvas/diagram_painter.hpp"
#include "app/debugger/session.hpp"

namespace tickfsm::app {

/// What a transition still waits for: "in 1.5 s", or "cools 0.4 s".
struct Countdown {
    Key transition;
    QString text;
};

std::vector<Countdown> countdownsOf(const Run& run);
/// "alarm in 2 s", for the first few.
QStringList delayedSendsOf(const Run& run);

/// Breakpoints, countdowns, and what the scenarios do not cover.
void paintDebugMarks(DiagramPainter& painter, const Session& session, const QRectF& visible);
/// In a corner of the view.
void paintDelayedSends(QPainter& painter, const Run& run, const QRect& view);

} // namespace tickfsm::app
