// More charts of the kinds of the three beside this file.
#pragma once

#include <cstdint>
#include <string>

namespace tickfsm::bench {

std::string flatChart(std::uint32_t seed, std::uint32_t states, std::uint32_t events);
/// A ring of compound and parallel states, with histories, guards, and a call on each entry and exit.
std::string nestedChart(std::uint32_t seed, std::uint32_t topStates, std::uint32_t events);
std::string crowdChart(std::uint32_t seed, std::uint32_t states, std::uint32_t variables);

} // namespace tickfsm::bench
