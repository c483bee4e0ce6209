// The small pictures of the window. Shape carries each meaning as well as colour.
#pragma once

#include "core/model/structure.hpp"

#include <QColor>
#include <QIcon>
#include <QPointF>

#include <cstdint>

class QPainter;

namespace tickfsm::app {

/// The first four are in the order of `Verdict`.
enum class Mark : std::uint8_t { Stay, Accept, Reject, Redirect, Depends, Warning };

constexpr Mark markOf(Verdict verdict) {
    return static_cast<Mark>(verdict);
}

/// What the table would say to a transition between these states. `from` is `none` for every state.
Mark tableMark(const model::Structure& structure, StateId from, StateId to);

QColor colourOf(Mark mark);

/// A check, a cross, an arrow, a question mark or an exclamation mark in a circle. `fill` goes from an outline at 0 to
/// solid at 1.
void paintMark(QPainter& painter, Mark mark, QPointF centre, double radius, double fill = 0);

// These follow the theme, and are sharp at any pixel ratio.
QIcon iconOf(Mark mark);
QIcon playIcon();
QIcon pauseIcon();
QIcon stateIcon(bool isActive);
QIcon swatchIcon(const QColor& colour);

} // namespace tickfsm::app
