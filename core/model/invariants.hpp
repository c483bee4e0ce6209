// A chart's invariants, read and changed as one text with semicolons between them.
#pragma once

#include "core/model/edits.hpp"

namespace tickfsm::model {

std::string invariantsText(const Chart& chart);
/// Those that stay as they are keep their elements.
Chart setInvariantsText(const Chart& chart, std::string_view text);

} // namespace tickfsm::model
