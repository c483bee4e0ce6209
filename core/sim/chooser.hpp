#pragma once

#include "core/expr/code.hpp"

#include <optional>
#include <span>

namespace tickfsm::sim {

/// Stands in for chance, and for what the host may say, so that each possibility can be played in turn.
class Chooser {
public:
    virtual ~Chooser() = default;

    /// What an expression finds in a variable, a query or a field, which is kept in `stored`.
    virtual expr::Value read(const expr::Node& node, expr::Value& stored) = 0;
    // Where these give nothing, the machine's own generator does.
    /// Which weight wins. Those of transitions that are not enabled are 0.
    virtual std::optional<std::size_t> draw(std::span<const float> weights) = 0;
    virtual std::optional<expr::Value> random(const expr::Node& node) = 0;
};

} // namespace tickfsm::sim
