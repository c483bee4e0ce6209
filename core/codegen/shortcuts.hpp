#pragma once

#include "core/codegen/passages.hpp"

namespace tickfsm::codegen {

/// Where most transitions on events only change the leaf and make the same call, or none, they are looked up in a
/// table. That spares the branch on the event, which a processor cannot predict. Those transitions are then no
/// candidates.
void writeShortcuts(Blueprint& blueprint, const PassageWriter& passages);

} // namespace tickfsm::codegen
