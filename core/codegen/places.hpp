#pragma once

#include "core/compile/program.hpp"

#include <vector>

namespace tickfsm::codegen {

/// Where an exported machine keeps each state's facts. States that are never active together share their room.
class Places {
public:
    struct Of {
        /// Its leaves are kept in `width` places from `place` on.
        std::uint32_t place = 0;
        std::uint32_t width = 1;
        /// Its time of entry is kept in `clock`, and its descendants' in those that follow.
        std::uint32_t clock = 0;
        std::uint32_t clocks = 0;
        /// Where a history's record begins.
        std::uint32_t memory = 0;
        /// The nearest parallel above it that has several regions, or `none`.
        StateId fork = none;
        bool isFork = false;
    };

    explicit Places(const compiler::Program& program);

    /// `none` is the root.
    [[nodiscard]] const Of& of(StateId state) const { return states_[std::min<std::size_t>(state, root())]; }
    [[nodiscard]] std::uint32_t recalledCount() const { return recalledCount_; }

private:
    [[nodiscard]] std::size_t root() const { return states_.size() - 1; }
    Of& at(StateId state) { return states_[std::min<std::size_t>(state, root())]; }
    void measure(const compiler::Program& program);
    void allot(const compiler::Program& program);

    std::vector<Of> states_;
    std::uint32_t recalledCount_ = 0;
};

} // namespace tickfsm::codegen
