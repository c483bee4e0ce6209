#pragma once

#include <cstdint>

namespace tickfsm::diagrams {

enum class Language : std::uint8_t { PlantUml, Mermaid, Dot };

} // namespace tickfsm::diagrams
