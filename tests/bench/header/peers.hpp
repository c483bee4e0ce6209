// A benchmark's chart in the other ways to write it. Its transitions go between siblings, and those in regions have no
// guards: there the peers mean what SCXML does.
#pragma once

#include "core/codegen/blueprint.hpp"

namespace tickfsm::bench {

/// `struct Switch`, as a careful person would write it: a `switch` on the configuration and then one on the event, with
/// every exit and entry inlined.
std::string switchPeer(codegen::Blueprint& chart);

/// `struct Msm`, with Boost.MSM's `backmp11` at its fastest: inline dispatch and no event pool.
std::string msmPeer(codegen::Blueprint& chart);

} // namespace tickfsm::bench
