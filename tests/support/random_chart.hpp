#pragma once

#include "core/compile/program.hpp"
#include "core/sim/record.hpp"

#include <random>
#include <string>

namespace tickfsm::test {

/// The same numbers from the same seed on every platform, which the standard distributions do not promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    auto pick(const auto& choices) { return *std::next(choices.begin(), below(std::size(choices))); }

private:
    std::mt19937 engine_;
};

/// A flat chart that compiles. It has events, calls and rules with awkward names, and no variables or timers.
std::string randomChart(Dice& dice);
sim::Input randomInput(Dice& dice, const compiler::Program& program);

/// Whether these leaves are a configuration: one child of each active compound state, and all of a parallel's.
bool isLegal(const compiler::Program& program, const std::vector<StateId>& leaves);

/// Where most transitions of a large chart go.
enum class Reach : std::uint8_t { Nearby, Anywhere };

/// A chart laid out on a grid, with three transitions from each state.
std::string largeChart(std::size_t states, Reach reach = Reach::Nearby);

} // namespace tickfsm::test
