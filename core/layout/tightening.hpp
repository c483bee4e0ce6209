#pragma once

#include "core/layout/layout.hpp"
#include "core/layout/pace.hpp"
#include "core/layout/surroundings.hpp"

namespace tickfsm::layout {

/// An arrow that is not a loop, with all that it has to fit.
struct Setting {
    Rect source;
    Rect target;
    Size label;
    Surroundings surroundings;
};

/// Tries shorter and smoother ways for a route, with new places for its ends and label, until it has done about so much
/// `work`. Returns what the route then costs.
double tighten(Drawing::Route& route, const Setting& setting, std::size_t work, Pace& pace);

} // namespace tickfsm::layout
