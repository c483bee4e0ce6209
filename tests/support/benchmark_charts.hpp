// More charts of the kinds of the three in tests/bench/header.
#pragma once

#include <cstdint>
#include <string>

namespace tickfsm::test {

std::string flatChart(std::uint32_t seed, std::uint32_t states, std::uint32_t events);
/// A ring of compound and parallel states, with histories, guards, and a call on each entry and exit.
std::string nestedChart(std::uint32_t seed, std::uint32_t topStates, std::uint32_t events);
std::string crowdChart(std::uint32_t seed, std::uint32_t states, std::uint32_t variables);

} // namespace tickfsm::test
