#pragma once

#include "core/layout/frame.hpp"
#include "core/layout/sketch.hpp"

namespace tickfsm::layout {

/// Puts a parent's header and border round the sketch of its level, and draws out the legs that reach the border. The
/// sketch's bounds are then the parent's box, with its centre at the origin.
void enclose(Sketch& sketch, Size header, const Nesting& nesting, Direction direction);

} // namespace tickfsm::layout
