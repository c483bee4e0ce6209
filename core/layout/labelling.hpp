#pragma once

#include "core/layout/surroundings.hpp"

namespace tickfsm::layout {

struct LabelPlace {
    Point centre;
    double cost = forbidden;
};

/// The centre of a label whose gate is here, on the side of a straight line that its unit `normal` points to.
Point labelBeside(Point gate, Point normal, Size size);

/// The best place for a label beside a curve, and so for its gate. It may be the `present` one.
LabelPlace placeLabel(Size size, Point present, const Trace& curve, const Surroundings& surroundings);

} // namespace tickfsm::layout
