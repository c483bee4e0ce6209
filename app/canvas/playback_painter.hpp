#pragma once

#include "app/canvas/diagram_painter.hpp"
#include "app/debugger/playback.hpp"

namespace tickfsm::app {

/// Paints the running machine over the diagram at rest: the active state, the token and its gate, or the trails.
void paintPlayback(DiagramPainter& painter, const Playback& playback);

} // namespace tickfsm::app
